package mapbook.cells.counters;

import static j2html.TagCreator.div;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.tr;

import j2html.tags.specialized.DivTag;
import j2html.tags.specialized.TrTag;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import mapbook.cells.view.Grid;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;

/** A small table with a bar in each row. Being HTML, it takes the page's own text colour. */
final class Bars {
  private static final int WIDTH = 200;
  private static final String CELL = "padding:1px 10px 1px 0;border:0;text-align:";

  private final String title;
  private final List<TrTag> rows = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();

  Bars(String title) {
    this.title = Grid.legible(title);
  }

  /** The bar runs between two fractions of the full width. */
  void add(String label, double from, double to, String colour, String figure, String remark) {
    String name = Grid.legible(label);
    rows.add(
        tr(
                td(name).withStyle(CELL + "left;min-width:70px;" + Grid.breaking(name)),
                td(figure).withStyle(CELL + "right;white-space:nowrap"),
                td(Look.elastic(60, WIDTH, bar(from, to, colour))).withStyle(CELL + "left"),
                td(remark).withStyle(CELL + "left;" + Look.MUTED))
            .withStyle("background-color:transparent"));
    text.append(("\n  " + name + ": " + figure + "  " + remark).stripTrailing());
  }

  /** What is more than nothing stays visible. */
  static DivTag bar(double from, double to, String colour) {
    double width = to > from ? Math.max(1.5, 100 * (to - from)) : 0;

    return div(div()
            .withStyle(
                String.format(
                    Locale.ROOT,
                    "height:10px;border-radius:2px;margin-left:%.1f%%;width:%.1f%%;background-color:%s",
                    Math.min(100 * from, 100 - width),
                    width,
                    colour)))
        .withStyle("border-radius:2px;background-color:" + Look.WASH);
  }

  Piece piece() {
    return new Piece(
        div(
                div(title).withStyle("font-weight:600;font-size:13px"),
                table(tbody().with(rows))
                    .withStyle("margin:2px 0;width:auto;table-layout:auto;font-size:13px"))
            .withStyle("margin:10px 0;overflow-x:auto"),
        title + text);
  }
}
