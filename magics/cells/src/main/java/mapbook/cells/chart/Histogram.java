package mapbook.cells.chart;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mapbook.api.UserError;
import mapbook.cells.view.Figures;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/** How many rows fall into each of some ranges of a column. */
final class Histogram {
  private Histogram() {}

  /**
   * Ranges that include their lower edge.
   *
   * @param shift how far left of its edges a bin stands
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  private record Bins(double[] edges, Axis axis, double shift) {}

  static Chart of(Table table, ChartOptions options) {
    String chosen = options.x == null ? options.y : options.x;
    List<Column<?>> columns =
        chosen == null
            ? List.of(Columns.lastNumeric(table.columns()))
            : Columns.listed(table, chosen);
    if (columns.size() > 1 || (options.x != null && options.y != null)) {
      throw new UserError("A histogram counts the rows by one column. Name only that, with --x.");
    }
    String name = Labels.words(columns.get(0).name());
    String title = options.title == null ? "Distribution of " + name : options.title;
    double[] values =
        Arrays.stream(Columns.values(table, columns.get(0)))
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    int missing = table.rowCount() - values.length;
    List<String> notes = missing == 0 ? List.of() : List.of(ChartData.missing(missing, "row"));
    if (values.length == 0) {
      return Chart.empty(title, missing == 0 ? List.of(ChartData.NO_ROWS) : notes);
    }
    Bins bins = hasLongTail(values) ? doubling(name, values) : equal(name, values);
    int[] counts = new int[bins.edges.length - 1];
    int bin = 0;
    for (double value : values) {
      while (bin + 1 < counts.length && value >= bins.edges[bin + 1]) {
        bin++;
      }
      counts[bin]++;
    }
    Axis up =
        Axis.ofLengths(
            "rows",
            Arrays.stream(counts).filter(count -> count > 0).asDoubleStream().toArray(),
            options.log,
            7);
    return new Chart(
        title,
        describe(values),
        notes,
        Plot.HEIGHT,
        (drawing, top, bottom) ->
            draw(drawing, Plot.on(drawing, top, bottom, room -> bins.axis, up), bins, counts));
  }

  private static void draw(Drawing drawing, Plot plot, Bins bins, int[] counts) {
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] > 0) {
        double left = plot.x(bins.edges[i] - bins.shift);
        double width = Math.max(1, plot.x(bins.edges[i + 1] - bins.shift) - left - 1);
        double height = Math.max(1.5, plot.bottom() - plot.y(counts[i]));
        drawing.add(new Drawing.Bar(left + 0.5, plot.bottom() - height, width, height, Pen.FIRST));
      }
    }
  }

  private static String describe(double[] sorted) {
    int size = sorted.length;
    return "Histogram of %s from %s to %s, with the median at %s."
        .formatted(
            Figures.count(size, "row"),
            Labels.number(sorted[0]),
            Labels.number(sorted[size - 1]),
            Labels.number(sorted[(size - 1) / 2] / 2 + sorted[size / 2] / 2));
  }

  /** With equal bins, nine tenths of such values, as counts of words are, would share one bar. */
  private static boolean hasLongTail(double[] sorted) {
    double most = sorted[sorted.length - 1];
    return sorted[0] >= 1e-5 && most < 1e15 && sorted[(int) (sorted.length * 0.9)] < most / 50;
  }

  private static Bins doubling(String name, double[] sorted) {
    double first = Math.scalb(1.0, Math.getExponent(sorted[0]));
    double last = 2 * sorted[sorted.length - 1];
    double[] edges = DoubleStream.iterate(first, edge -> edge <= last, edge -> 2 * edge).toArray();
    Axis axis =
        new Axis(
            name + " (each bin twice as wide as the last)",
            first,
            edges[edges.length - 1],
            true,
            Arrays.stream(edges)
                .mapToObj(edge -> new Axis.Tick(edge, Labels.number(edge)))
                .toList());
    return new Bins(edges, axis, 0);
  }

  /** In decimal arithmetic, so that 0.3 falls into the bin that starts at 0.3. */
  private static Bins equal(String name, double[] sorted) {
    double least = sorted[0];
    double most = sorted[sorted.length - 1];
    boolean whole = Axis.whole(sorted);
    int wanted = (int) Math.min(50, 12 + 2 * Math.sqrt(sorted.length));
    BigDecimal width = Axis.step(least, most, wanted, whole || least == most);
    BigDecimal first = BigDecimal.valueOf(least).divide(width, 0, RoundingMode.FLOOR);
    BigDecimal last = BigDecimal.valueOf(most).divide(width, 0, RoundingMode.FLOOR);
    double[] edges =
        IntStream.rangeClosed(0, last.subtract(first).intValue() + 1)
            .mapToDouble(i -> first.add(BigDecimal.valueOf(i)).multiply(width).doubleValue())
            .map(edge -> Math.max(-Double.MAX_VALUE, Math.min(edge, Double.MAX_VALUE)))
            .toArray();
    // A bar that holds one whole number stands over it, not beside it.
    double shift = whole && width.doubleValue() == 1 ? 0.5 : 0;
    String label = shift > 0 ? name : name + " (bins of " + Labels.decimal(width, 16) + ")";
    Axis axis = Axis.linear(label, edges[0] - shift, edges[edges.length - 1] - shift, whole, 8);
    return new Bins(edges, axis, shift);
  }
}
