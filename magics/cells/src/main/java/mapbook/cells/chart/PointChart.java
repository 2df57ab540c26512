package mapbook.cells.chart;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mapbook.api.UserError;
import mapbook.cells.chart.Drawing.Point;

/** Line and scatter charts. Along x go numbers, times, or else labels in their order. */
final class PointChart {
  /** Up to here every point is drawn; beyond, only those that the eye could tell apart. */
  private static final int FEW = 1000;

  private static final int SHADES = 4;

  private final ChartData data;
  private final Spacing spacing;
  private final DoubleSummaryStatistics span;
  private final int points;
  private final Axis up;

  /** For each series, the indexes of each stretch that a line joins, from left to right. */
  private final List<List<int[]>> stretches = new ArrayList<>();

  private PointChart(ChartData data, double[] values) {
    this.data = data;
    spacing = data.x().spacing();
    span = data.span();
    points = values.length;
    up = Axis.ofHeights(data.yName(), values, data.options().log);
  }

  static Chart of(ChartData data, boolean line) {
    if (data.options().logX && data.x().kind() != Positions.Kind.NUMBER && data.x().size() > 0) {
      throw new UserError(
          "--log-x needs numbers along x, and '%s' has none. Leave it out, or name another column with --x."
              .formatted(data.x().name()));
    }
    data.orderLabels();
    data.keepSeries(Pen.ALL.size(), "series");
    data.noteLeftOut();
    double[] values = data.drawnValues();
    if (values.length == 0) {
      return Chart.empty(data.title(), data.notes());
    }
    PointChart chart = new PointChart(data, values);
    boolean joined = line && !data.repeats();
    if (joined) {
      chart.findStretches();
    } else if (line) {
      data.notes()
          .add("No line is drawn, since several rows have the same " + data.keyNames() + ".");
    }
    if (!joined && chart.points > FEW) {
      data.notes().add("Stronger dots stand for more rows.");
    }
    return new Chart(
            data.title(),
            data.summary(joined ? "Line chart" : "Scatter chart"),
            data.notes(),
            Plot.HEIGHT,
            joined ? chart::lines : chart::dots)
        .withLegend(data.byName(), data.series(), joined ? Chart.Key.LINE : Chart.Key.DOT);
  }

  private Plot plot(Drawing drawing, double top, double bottom) {
    double low = span.getMin();
    double high = span.getMax();
    return Plot.on(
        drawing,
        top,
        bottom,
        room ->
            data.options().logX
                ? Axis.logarithmic(data.x().name(), low, high)
                : data.x().axis(low, high, spacing, room).widened(high / 100 - low / 100),
        up);
  }

  /**
   * A line ends at a value that is not drawn, and where rows are missing, since nothing is known
   * there.
   */
  private void findStretches() {
    double gap = data.options().logX ? Double.POSITIVE_INFINITY : spacing.gap();
    boolean gaps = false;
    for (Series one : data.series()) {
      double[] at = IntStream.of(one.keys()).mapToDouble(data.x()::at).toArray();
      int[] order = one.indexes().filter(i -> data.onAxis(one.keys()[i])).toArray();
      IntArrays.mergeSort(order, (a, b) -> Double.compare(at[a], at[b]));
      List<int[]> found = new ArrayList<>();
      int start = 0;
      for (int i = 0; i <= order.length; i++) {
        boolean ends = i == order.length || !data.onScale(one.values()[order[i]]);
        boolean apart = !ends && i > start && at[order[i]] - at[order[i - 1]] > gap;
        if (ends || apart) {
          if (i > start) {
            found.add(Arrays.copyOfRange(order, start, i));
          }
          start = ends ? i + 1 : i;
          gaps |= apart;
        }
      }
      stretches.add(found);
    }
    if (gaps) {
      data.notes().add("A line breaks where there are no rows.");
    }
  }

  private Point point(Plot plot, Series one, int index) {
    return plot.at(data.x().at(one.keys()[index]), one.values()[index]);
  }

  private void lines(Drawing drawing, double top, double bottom) {
    Plot plot = plot(drawing, top, bottom);
    for (int s = 0; s < stretches.size(); s++) {
      Series one = data.series().get(s);
      List<List<Point>> curves = curves(plot, one, stretches.get(s));
      boolean roomy = curves.stream().mapToInt(List::size).sum() * 11 <= plot.right() - plot.left();
      List<Point> marked = new ArrayList<>();
      for (List<Point> curve : curves) {
        if (curve.size() > 1) {
          drawing.add(new Drawing.Curve(curve, one.size() > 150 ? 1.3 : 2, Pen.ALL.get(s)));
        }
        // Symbols name a series where its line is too rough for dashes to show.
        int stride = roomy ? 1 : Math.max(1, curve.size() / 6);
        if (roomy || curve.size() == 1 || (stretches.size() > 1 && curves.size() < 6)) {
          IntStream.range(0, curve.size())
              .filter(i -> i % stride == 0)
              .forEach(i -> marked.add(curve.get(i)));
        }
      }
      drawing.add(new Drawing.Dots(marked, roomy || stretches.size() > 1 ? 6 : 4, Pen.ALL.get(s)));
    }
  }

  /**
   * Of many points, the highest and lowest in each column of pixels. A gap under two pixels would
   * not show.
   */
  private List<List<Point>> curves(Plot plot, Series one, List<int[]> parts) {
    double pixels = points <= FEW || one.size() <= 400 ? 0 : Math.max(1, stretches.size() * 0.75);
    List<List<Point>> curves = new ArrayList<>();
    List<Point> curve = new ArrayList<>();
    double edge = Double.NEGATIVE_INFINITY;
    double last = Double.NEGATIVE_INFINITY;
    int inColumn = 0;
    for (int[] part : parts) {
      if (pixels == 0 || point(plot, one, part[0]).x() >= last + 2) {
        edge = Double.NEGATIVE_INFINITY;
        curve = new ArrayList<>();
        curves.add(curve);
      }
      for (int index : part) {
        Point point = point(plot, one, index);
        last = point.x();
        if (point.x() >= edge) {
          edge = point.x() + pixels;
          inColumn = 0;
        }
        if (++inColumn <= 2) {
          curve.add(point);
        } else {
          widen(curve, point);
        }
      }
    }
    return curves;
  }

  /** Keeps the highest and the lowest of the last two points and a later one, in their order. */
  private static void widen(List<Point> curve, Point point) {
    int last = curve.size() - 1;
    double first = curve.get(last - 1).y();
    double second = curve.get(last).y();
    if (point.y() < Math.min(first, second) || point.y() > Math.max(first, second)) {
      curve.remove(Math.abs(point.y() - first) < Math.abs(point.y() - second) ? last - 1 : last);
      curve.add(point);
    }
  }

  private void dots(Drawing drawing, double top, double bottom) {
    Plot plot = plot(drawing, top, bottom);
    if (points > FEW) {
      cloud(drawing, plot);
      return;
    }
    for (int s = 0; s < data.series().size(); s++) {
      Series one = data.series().get(s);
      drawing.add(
          new Drawing.Dots(
              data.drawn(one).mapToObj(i -> point(plot, one, i)).toList(),
              points <= 200 ? 7 : 5,
              Pen.ALL.get(s)));
    }
  }

  /**
   * One dot for each square of a grid, so a dense cloud packs into a small file. It is that of the
   * series with the largest part of its rows there, or a large one would hide a small one.
   */
  private void cloud(Drawing drawing, Plot plot) {
    List<Series> series = data.series();
    int size = series.size() == 1 ? 5 : 8;
    int columns = drawing.width() / size + 2;
    int[][] counts = new int[series.size()][columns * (drawing.height() / size + 2)];
    for (int s = 0; s < counts.length; s++) {
      Series one = series.get(s);
      int[] count = counts[s];
      data.drawn(one)
          .mapToObj(i -> point(plot, one, i))
          .forEach(
              point ->
                  count[
                      (int) Math.round(point.y() / size) * columns
                          + (int) Math.round(point.x() / size)]++);
    }
    double most = Stream.of(counts).flatMapToInt(IntStream::of).max().orElse(1);
    Map<Integer, List<Point>> layers = new TreeMap<>();
    for (int square = 0; square < counts[0].length; square++) {
      int best = 0;
      for (int s = 1; s < counts.length; s++) {
        best =
            (double) counts[s][square] / series.get(s).size()
                    > (double) counts[best][square] / series.get(best).size()
                ? s
                : best;
      }
      if (counts[best][square] > 0) {
        int shade =
            most == 1
                ? SHADES - 1
                : (int) Math.round((SHADES - 1) * Math.log(counts[best][square]) / Math.log(most));
        int line = square / columns;
        layers
            .computeIfAbsent(best * SHADES + shade, absent -> new ArrayList<>())
            .add(new Point(square % columns * size, line * size));
      }
    }
    layers.forEach(
        (layer, dots) -> {
          Pen pen = Pen.ALL.get(layer / SHADES);
          Ink ink = pen.ink().towards(Ink.GROUND, 0.18 * (SHADES - 1 - layer % SHADES));
          drawing.add(new Drawing.Dots(dots, Math.min(size, 6), pen.with(ink)));
        });
  }
}
