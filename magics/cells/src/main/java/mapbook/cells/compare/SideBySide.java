package mapbook.cells.compare;

import static j2html.TagCreator.div;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import j2html.tags.DomContent;
import j2html.tags.specialized.TrTag;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import mapbook.cells.view.Figures;
import mapbook.cells.view.Grid;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;

/** A table of two jobs' figures, in which what changed stands out and has a pair of bars. */
final class SideBySide {
  private static final String LEFT = "padding:3px 5px;text-align:left;";
  private static final String RIGHT = "padding:3px 5px;text-align:right;";
  private static final String FIRST = "#8a94a3";
  private static final int BAR = 140;

  private final List<TrTag> rows = new ArrayList<>();
  private final TrTag head;
  private final Grid plain;

  SideBySide(String first, String second) {
    head =
        tr(
            th(),
            th(first).withStyle(RIGHT + "border-bottom:3px solid " + FIRST),
            th(second).withStyle(RIGHT + "border-bottom:3px solid " + Look.ACCENT),
            th("change").withStyle(LEFT));
    plain = Grid.of("", ">" + first, ">" + second, "change");
  }

  void facts(String label, String a, String b) {
    add(label, Grid.legible(a), Grid.legible(b), div(), "changed");
  }

  void amounts(String label, long a, long b, LongFunction<String> format) {
    double most = (double) Math.max(a, b);
    DomContent bars =
        a == b || a < 0 || b < 0
            ? div()
            : Look.elastic(
                40, BAR, bar((double) a / most, FIRST), bar((double) b / most, Look.ACCENT));
    add(Grid.legible(label), format.apply(a), format.apply(b), bars, change(a, b));
  }

  private static DomContent bar(double share, String colour) {
    long width = share == 0 ? 0 : Math.max(2, Math.round(share * 100));
    return div()
        .withStyle("height:6px;margin:1px 0;width:" + width + "%;background-color:" + colour);
  }

  static String change(long a, long b) {
    if (a == b) {
      return "";
    }
    if (a <= 0 || b < 0) {
      return (b > a ? "+" : "") + Figures.count(b - a);
    }
    if (b / 2 >= a) {
      return String.format(Locale.ROOT, "%,.1f times as much", (double) b / a);
    }
    return Figures.percent(Math.abs(b - a), a) + (b > a ? " more" : " less");
  }

  private void add(String label, String a, String b, DomContent bars, String change) {
    boolean same = change.isEmpty();
    rows.add(
        tr(
                td(label).withStyle(LEFT + breaking(label, 12)),
                td(a).withStyle(RIGHT + breaking(a, 9)),
                td(b).withStyle(RIGHT + breaking(b, 9)),
                td(div(same ? "same" : change), bars)
                    .withStyle(LEFT + (same ? "" : "font-weight:600")))
            .withStyle(same ? Look.MUTED : ""));
    plain.add(List.of(label, a, b, same ? "same" : change));
  }

  /** Paths and words of so many letters break, and figures do not. */
  private static String breaking(String text, int letters) {
    boolean breaks = text.matches("(?s).*([\\p{L}_]{" + letters + "}|/).*");
    return breaks ? "min-width:4.5em;" + Look.BREAKING : "";
  }

  Piece piece() {
    return new Piece(
        div(table(thead(head), tbody().with(rows))
                .withStyle("margin:6px 0 4px;table-layout:auto;width:auto"))
            .withStyle("overflow-x:auto"),
        plain.piece().text());
  }
}
