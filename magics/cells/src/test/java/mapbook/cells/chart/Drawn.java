package mapbook.cells.chart;

import java.util.Comparator;
import java.util.List;
import mapbook.api.ChartKind;
import picocli.CommandLine;
import tech.tablesaw.api.Table;

/** A chart's marks at its full width. */
record Drawn(Chart chart) {
  /** Takes options as {@code %chart} does. */
  static Drawn of(ChartKind kind, Table table, String... options) {
    return new Drawn(
        Charts.of(kind, table, CommandLine.populateCommand(new ChartOptions(), options)));
  }

  <T> List<T> marks(Class<T> type) {
    return chart.at(Chart.WIDTHS.get(0)).marks().stream()
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }

  List<String> texts() {
    return marks(Drawing.Text.class).stream().map(Drawing.Text::text).toList();
  }

  /** Without the legend's, which come first. */
  <T> List<T> marks(Class<T> type, int legend) {
    List<T> all = marks(type);
    return all.subList(legend, all.size());
  }

  /** The dots of a chart of one series, from left to right. */
  List<Drawing.Point> points() {
    return marks(Drawing.Dots.class).stream()
        .flatMap(dots -> dots.points().stream())
        .sorted(Comparator.comparingDouble(Drawing.Point::x))
        .toList();
  }

  String words() {
    return chart.description();
  }
}
