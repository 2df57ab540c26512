package mapbook.cells.chart;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mapbook.api.UserError;
import mapbook.cells.chart.Drawing.Anchor;
import mapbook.cells.chart.Drawing.Point;
import mapbook.cells.chart.Drawing.Setting;
import mapbook.cells.view.Figures;

/**
 * A row for each series, and a cell for each of its values, which is stronger the larger that is.
 */
final class Heatmap {
  private static final int ROW = 24;
  private static final int SCALE = 44;
  private static final int LEVELS = 16;
  private static final int MOST_LABELS = 40;
  private static final int MOST_CELLS = 2400;

  /** The weakest and the strongest ink of gains, and of losses. */
  private static final List<Ink> GAINS =
      List.of(new Ink(0xdfebf8, 0x1d2b3d), new Ink(0x0b3f85, 0x9ccbff));

  private static final List<Ink> LOSSES =
      List.of(new Ink(0xfae8d8, 0x382619), new Ink(0x9c4200, 0xffb672));

  private final ChartData data;
  private final Axis scale;
  private final Spacing spacing;
  private final DoubleSummaryStatistics span;

  /** The keys of the columns where these are categories, or else none. */
  private final int[] categories;

  private final List<String> headings;

  private Heatmap(ChartData data, double[] values) {
    this.data = data;
    Positions x = data.x();
    spacing = x.spacing();
    span = data.span();
    DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
    boolean offZero =
        !data.options().log
            && range.getMin() > range.getMax() / 2
            && range.getMin() < range.getMax();
    scale =
        offZero
            ? Axis.linear(data.yName(), range.getMin(), range.getMax(), Axis.whole(values), 4)
            : data.options().log
                ? Axis.logarithmic(data.yName(), range.getMin(), range.getMax())
                : Axis.ofLengths(data.yName(), values, false, 4);
    boolean sparse =
        (span.getMax() - span.getMin()) / spacing.step() > 3.0 * x.size()
            && x.size() <= MOST_LABELS;
    categories =
        x.kind() == Positions.Kind.LABEL || (sparse && !x.isTime()) ? categories(data) : new int[0];
    headings = Labels.fitAll(IntStream.of(categories).mapToObj(x::label).toList(), 110);
  }

  static Chart of(ChartData data) {
    if (data.byName().isEmpty() && data.series().size() == 1 && data.x().size() > 0) {
      throw new UserError(
          "A heatmap needs a row for each value of a column. Name that with --by COL, or several columns of values with --y A,B.");
    }
    data.orderLabels();
    data.addUpRepeats();
    data.keepSeries(
        data.options().top(), "by " + (data.byName().isEmpty() ? "column" : data.byName()));
    data.noteLeftOut();
    double[] values = data.drawnValues();
    if (values.length == 0) {
      return Chart.empty(data.title(), data.notes());
    }
    Heatmap map = new Heatmap(data, values);
    if (map.categories.length == 0 && map.columns() < map.slots()) {
      data.notes().add("Of values that share a cell, the furthest from zero is drawn.");
    }
    String rows =
        data.series().stream()
            .limit(8)
            .map(one -> Labels.fit(one.name(), 200))
            .collect(
                Collectors.joining(", ", " Rows: ", data.series().size() > 8 ? " and more." : "."));
    return new Chart(
        data.title(),
        data.summary("Heatmap") + rows,
        data.notes(),
        SCALE + data.series().size() * ROW + map.below(Chart.NARROWEST),
        map::draw);
  }

  private static int[] categories(ChartData data) {
    int[] keys = IntStream.of(data.x().inOrder()).filter(data::onAxis).toArray();
    if (keys.length <= MOST_LABELS) {
      return keys;
    }
    double[] sizes = new double[data.x().size()];
    data.series()
        .forEach(
            one -> data.drawn(one).forEach(i -> sizes[one.keys()[i]] += Math.abs(one.values()[i])));
    IntSet largest = new IntOpenHashSet(ChartData.largest(sizes, MOST_LABELS));
    data.notes()
        .add(
            "The "
                + MOST_LABELS
                + " largest of "
                + Figures.count(keys.length)
                + " by "
                + data.x().name()
                + ".");
    return IntStream.of(keys).filter(largest::contains).toArray();
  }

  /** How many steps the axis has, with or without rows. */
  private double slots() {
    return Math.floor((span.getMax() / 2 - span.getMin() / 2) / spacing.step() * 2 + 1.001);
  }

  private int columns() {
    return categories.length > 0
        ? categories.length
        : (int) Math.min(slots(), Math.max(100, Math.min(400, MOST_CELLS / data.series().size())));
  }

  private double left(int width) {
    return Math.min(Labels.widest(data.series().stream().map(Series::name).toList()), width * 0.38)
        + 10;
  }

  private boolean turned(int width) {
    return (Labels.widest(headings) + 5) * headings.size() > width - left(width);
  }

  private int below(int width) {
    return Plot.BELOW + (turned(width) ? (int) Labels.widest(headings) - 10 : 0);
  }

  /** How much of the axis a cell covers. */
  private double step() {
    if (categories.length > 0) {
      return 1;
    }
    return columns() < slots() ? (span.getMax() - span.getMin()) / (columns() - 1) : spacing.step();
  }

  private Axis across(double room) {
    if (categories.length == 0) {
      return data.x().axis(span.getMin(), span.getMax(), spacing, room);
    }
    List<Axis.Tick> ticks =
        IntStream.range(0, categories.length)
            .mapToObj(i -> new Axis.Tick(i, headings.get(i)))
            .toList();
    return new Axis(data.x().name(), 0, categories.length - 1, false, ticks);
  }

  private void draw(Drawing drawing, double top, double bottom) {
    double left = left(drawing.width());
    double right =
        Math.min(
            drawing.width() - Chart.EDGE,
            left + Math.max(90, Labels.widest(headings) + 10) * columns());
    double floor = bottom - below(drawing.width());
    double height = (floor - top - SCALE) / data.series().size();
    double step = step();
    Axis across = across(Math.max(210, right - left)).widened(step / 2);
    double width =
        (across.fraction(across.low() + step) - across.fraction(across.low())) * (right - left);
    List<Cell> cells = new ArrayList<>();
    List<String> names = Labels.fitAll(data.series().stream().map(Series::name).toList(), left - 9);
    for (int row = 0; row < data.series().size(); row++) {
      Series one = data.series().get(row);
      double y = top + SCALE + row * height;
      drawing.add(
          new Drawing.Text(
              names.get(row), left - 7, y + height / 2 + 4.5, Anchor.END, "#" + (row + 1)));
      cells(one, step)
          .forEach(
              (place, index) ->
                  cells.add(
                      new Cell(left + across.fraction(place) * (right - left), y, one, index)));
    }
    drawCells(drawing, cells, width, height);
    drawScale(drawing, top);
    drawHeadings(drawing, across, left, right, floor);
  }

  /** With their figures, if all of those fit. */
  private void drawCells(Drawing drawing, List<Cell> cells, double width, double height) {
    List<String> figures =
        width < 20
            ? List.of()
            : Series.labels(
                cells.stream().map(cell -> cell.series.text().apply(cell.index)).toList());
    boolean written = !figures.isEmpty() && Labels.widest(figures) + 3 <= width;
    Map<Ink, List<Point>> tiles = new LinkedHashMap<>();
    cells.forEach(
        cell ->
            tiles
                .computeIfAbsent(ink(cell.value()), absent -> new ArrayList<>())
                .add(new Point(cell.x, cell.y)));
    // A seam parts wide cells, and an overlap hides the joints of narrow ones.
    tiles.forEach(
        (ink, points) ->
            drawing.add(
                new Drawing.Tiles(points, width + (width > 6 ? -1 : 0.4), height - 1, ink)));
    for (int i = 0; written && i < cells.size(); i++) {
      Cell cell = cells.get(i);
      drawing.add(
          new Drawing.Text(
              figures.get(i),
              cell.x,
              cell.y + height / 2 + 4,
              Anchor.MIDDLE,
              Setting.LEVEL,
              ink(cell.value()).opposite(),
              ""));
    }
  }

  private void drawHeadings(Drawing drawing, Axis across, double left, double right, double floor) {
    if (turned(drawing.width())) {
      double width = (right - left) / headings.size();
      for (int i = 0; i < headings.size(); i += (int) Math.ceil(12.5 / width)) {
        drawing.add(
            new Drawing.Text(
                headings.get(i),
                left + (i + 0.5) * width + 4,
                floor + 5,
                Anchor.END,
                Setting.TURNED,
                Ink.TEXT,
                "#" + (i + 1)));
      }
      Plot.drawName(drawing, across.name(), (left + right) / 2, floor + below(drawing.width()) - 5);
    } else {
      Plot.drawBelow(drawing, across, left, right, floor);
    }
  }

  /** A value by its index in a series, and the middle of its cell's upper edge. */
  private record Cell(double x, double y, Series series, int index) {
    double value() {
      return series.values()[index];
    }
  }

  /** The index of the value that is drawn at each place. */
  private Map<Double, Integer> cells(Series one, double step) {
    Int2IntMap places =
        new Int2IntOpenHashMap(categories, IntStream.range(0, categories.length).toArray());
    boolean shared = columns() < slots();
    Map<Double, Integer> cells = new LinkedHashMap<>();
    for (int i :
        data.drawn(one)
            .filter(i -> places.isEmpty() || places.containsKey(one.keys()[i]))
            .toArray()) {
      double at = data.x().at(one.keys()[i]);
      double place =
          !places.isEmpty()
              ? places.get(one.keys()[i])
              : shared ? span.getMin() + Math.rint((at - span.getMin()) / step) * step : at;
      cells.merge(
          place, i, (a, b) -> Math.abs(one.values()[b]) > Math.abs(one.values()[a]) ? b : a);
    }
    return cells;
  }

  /** Gains and losses of one size are equally strong. */
  private Ink ink(double value) {
    double strength =
        scale.low() < 0
            ? Math.abs(value) / Math.max(-scale.low(), scale.high())
            : scale.fraction(value);
    List<Ink> ends = value < 0 ? LOSSES : GAINS;
    return ends.get(0)
        .towards(ends.get(1), Math.rint(Math.max(0, Math.min(1, strength)) * LEVELS) / LEVELS);
  }

  private void drawScale(Drawing drawing, double top) {
    String name = Labels.fit(scale.name(), drawing.width() * 0.4);
    double left = Chart.EDGE + Labels.width(name) + 10;
    double right = Math.min(left + 240, drawing.width() - 10);
    drawing.text(name, Chart.EDGE, top + 13, Anchor.START);
    int pieces = 2 * LEVELS;
    for (int i = 0; i < pieces; i++) {
      double width = (right - left) / pieces;
      drawing.add(
          new Drawing.Bar(
              left + i * width,
              top + 3,
              width + 0.5,
              11,
              Pen.plain(ink(scale.valueAt((i + 0.5) / pieces)))));
    }
    Plot.drawBelow(
        drawing,
        new Axis("", scale.low(), scale.high(), scale.log(), scale.ticks()),
        left,
        right,
        top + 14);
  }
}
