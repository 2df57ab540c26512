package mapbook.cells.chart;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Upright bars over time, each in its true place. */
final class ColumnChart {
  private final ChartData data;
  private final Spacing spacing;
  private final DoubleSummaryStatistics span;
  private final boolean stacked;

  /** Of each series at each key; not a number where it has none to draw. */
  private final double[][] values;

  private final Axis up;

  private ColumnChart(ChartData data) {
    this.data = data;
    spacing = data.x().spacing();
    span = data.span();
    stacked = data.options().stacked;
    values = new double[data.x().size()][data.series().size()];
    Stream.of(values).forEach(row -> Arrays.fill(row, Double.NaN));
    for (int s = 0; s < data.series().size(); s++) {
      int index = s;
      Series one = data.series().get(s);
      data.drawn(one).forEach(i -> values[one.keys()[i]][index] = one.values()[i]);
    }
    double[] ends =
        stacked ? Stream.of(values).flatMapToDouble(Stacks::ends).toArray() : data.drawnValues();
    up = Axis.ofLengths(data.yName(), ends, data.options().log, 7);
  }

  static Chart of(ChartData data) {
    data.addUpRepeats();
    data.keepSeries(Pen.ALL.size(), "series");
    data.noteLeftOut();
    if (data.drawnValues().length == 0) {
      return Chart.empty(data.title(), data.notes());
    }
    ColumnChart columns = new ColumnChart(data);
    String kind = columns.stacked ? "Stacked bar chart" : "Bar chart";
    return new Chart(data.title(), data.summary(kind), data.notes(), Plot.HEIGHT, columns::draw)
        .withLegend(data.byName(), data.series(), Chart.Key.BAR);
  }

  private void draw(Drawing drawing, double top, double bottom) {
    // A few bars would otherwise be as wide as the chart.
    double margin =
        Math.max(spacing.step() * 0.6, (6 * spacing.step() - (span.getMax() - span.getMin())) / 2);
    Plot plot =
        Plot.on(
            drawing,
            top,
            bottom,
            room -> data.x().axis(span.getMin(), span.getMax(), spacing, room).widened(margin),
            up);
    int side = stacked ? 1 : data.series().size();
    double slot = plot.x(span.getMin() + spacing.step()) - plot.x(span.getMin());
    double width = Math.max(1, slot * 0.82 / side);
    for (int key : visible(plot, data.series().size())) {
      Stacks stacks = new Stacks(up.base(), stacked);
      for (int s = 0; s < values[key].length; s++) {
        double value = values[key][s];
        if (!Double.isNaN(value) && value != 0) {
          double from = plot.y(stacks.start(value));
          double to = plot.y(stacks.add(value));
          double height = Math.max(1, Math.abs(to - from));
          double x = plot.x(data.x().at(key)) + width * ((stacked ? 0 : s) - side / 2.0);
          drawing.add(
              new Drawing.Bar(x, value < 0 ? from : from - height, width, height, Pen.ALL.get(s)));
        }
      }
    }
  }

  /** Of the keys that share so many pixels, those with the highest and the lowest bars. */
  private int[] visible(Plot plot, int pixels) {
    IntStream keys = IntStream.range(0, values.length).filter(data::onAxis);
    if (values.length * pixels <= 1000) {
      return keys.toArray();
    }
    int[] extremes = new int[2 * (int) plot.right() + 2];
    double[] sizes = new double[extremes.length];
    Arrays.fill(extremes, -1);
    keys.forEach(
        key -> {
          int column = 2 * (int) (plot.x(data.x().at(key)) / pixels);
          for (double end : stacked ? Stacks.ends(values[key]).toArray() : values[key]) {
            int at = column + (end < 0 ? 1 : 0);
            if (Math.abs(end) > sizes[at]) {
              sizes[at] = Math.abs(end);
              extremes[at] = key;
            }
          }
        });
    return IntStream.of(extremes).filter(key -> key >= 0).distinct().toArray();
  }
}
