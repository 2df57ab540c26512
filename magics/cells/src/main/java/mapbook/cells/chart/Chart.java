package mapbook.cells.chart;

import java.util.List;
import mapbook.cells.chart.Drawing.Anchor;
import mapbook.cells.chart.Drawing.Point;
import mapbook.cells.chart.Drawing.Setting;

/**
 * A chart for any width: a title and a legend, the body, and notes on what that leaves out. Its
 * height is the same at each width, so the body takes the room that wrapped text does not need.
 */
final class Chart {
  /** Each is shown down to 11/13 of its size, so that no label is under 11 px. */
  static final List<Integer> WIDTHS = List.of(720, 520, 340);

  static final int NARROWEST = WIDTHS.get(WIDTHS.size() - 1);
  static final int EDGE = 2;

  /** How much wider the title's font is than the labels'. */
  static final double TITLE_SCALE = 1.27;

  private static final int TITLE_LINE = 21;
  private static final int KEY = 30;

  interface Body {
    void draw(Drawing drawing, double top, double bottom);
  }

  /** What stands for a series in the legend. */
  enum Key {
    BAR,
    LINE,
    DOT
  }

  private final String title;
  private final String summary;
  private final List<String> notes;
  private final int bodyHeight;
  private final Body body;
  private List<String> legend = List.of();
  private String legendName = "";
  private Key key = Key.BAR;

  /** The summary says in words what the body shows. */
  Chart(String title, String summary, List<String> notes, int bodyHeight, Body body) {
    this.title = title;
    this.summary = summary;
    this.notes = List.copyOf(notes);
    this.bodyHeight = bodyHeight;
    this.body = body;
  }

  static Chart empty(String title, List<String> notes) {
    return new Chart(title, "Nothing to draw.", notes, 0, (drawing, top, bottom) -> {});
  }

  /**
   * Names the series, which have the pens in their order. One that nothing divides needs no name.
   */
  Chart withLegend(String name, List<Series> series, Key kind) {
    if (series.size() > 1 || !name.isEmpty()) {
      legend = series.stream().map(Series::name).toList();
      legendName = name;
      key = kind;
    }
    return this;
  }

  String description() {
    String series =
        legend.isEmpty()
            ? ""
            : "Series: "
                + String.join(", ", legend.stream().map(name -> Labels.fit(name, 300)).toList())
                + ". ";
    return Labels.printable(title + ". " + summary + " " + series + String.join(" ", notes))
        .strip();
  }

  Drawing at(int width) {
    int height =
        (int) head(new Drawing(NARROWEST, 0))
            + bodyHeight
            + foot(NARROWEST).size() * Drawing.LINE
            + 6;
    Drawing drawing = new Drawing(width, height);
    List<String> foot = foot(width);
    double bottom = height - 6 - foot.size() * Drawing.LINE;
    body.draw(drawing, head(drawing), bottom);
    for (int i = 0; i < foot.size(); i++) {
      drawing.text(foot.get(i), EDGE, bottom + (i + 1) * Drawing.LINE, Anchor.START);
    }
    return drawing;
  }

  private List<String> foot(int width) {
    return Labels.wrap(String.join(" ", notes), width - 2 * EDGE, 12);
  }

  /** Draws the title and the legend, and returns where they end. */
  private double head(Drawing drawing) {
    double y = 0;
    for (String line : Labels.wrap(title, (drawing.width() - 2 * EDGE) / TITLE_SCALE, 4)) {
      y += TITLE_LINE;
      drawing.add(
          new Drawing.Text(line, EDGE, y - 3, Anchor.START, Setting.TITLE, Ink.TITLE, "Chart"));
    }
    if (legend.isEmpty()) {
      return y + 6;
    }
    y += 22;
    double x = EDGE;
    if (!legendName.isEmpty()) {
      String name = Labels.fit(legendName, 150) + ":";
      drawing.text(name, x, y - 4, Anchor.START);
      x += Labels.width(name) + 6;
    }
    int sample = key == Key.LINE ? KEY : 14;
    List<String> names = Labels.fitAll(legend, drawing.width() - 2 * EDGE - sample - 6);
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      double room = sample + 5 + Labels.width(name);
      if (x + room > drawing.width() - EDGE) {
        x = EDGE;
        y += 20;
      }
      sample(drawing, Pen.ALL.get(i), x, y - 8.5);
      drawing.add(new Drawing.Text(name, x + sample + 5, y - 4, Anchor.START, "#" + (i + 1)));
      x += room + 12;
    }
    return y + 6;
  }

  private void sample(Drawing drawing, Pen pen, double x, double y) {
    if (key == Key.BAR) {
      drawing.add(new Drawing.Bar(x, y - 6.5, 14, 13, pen));
      return;
    }
    if (key == Key.LINE) {
      drawing.add(new Drawing.Curve(List.of(new Point(x, y), new Point(x + KEY, y)), 2, pen));
    }
    drawing.add(
        new Drawing.Dots(List.of(new Point(x + (key == Key.LINE ? KEY - 4 : 8), y)), 7, pen));
  }
}
