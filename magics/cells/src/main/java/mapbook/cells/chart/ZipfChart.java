package mapbook.cells.chart;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mapbook.api.UserError;
import mapbook.cells.chart.Drawing.Anchor;
import mapbook.cells.chart.Drawing.Point;
import mapbook.cells.view.Figures;

/** Frequency against rank on logarithmic axes, where Zipf's law is a straight line. */
record ZipfChart(ChartData data, Series series, DoubleList falling) {
  static Chart of(ChartData data) {
    if (data.series().size() > 1) {
      throw new UserError("A zipf chart ranks the rows by one column. Name only that with --y.");
    }
    Series series = data.series().get(0);
    String title =
        data.options().title == null ? Labels.sentence(data.yName() + " by rank") : data.title();
    double[] values =
        Arrays.stream(series.values()).filter(v -> v > 0 && Double.isFinite(v)).sorted().toArray();
    DoubleArrays.reverse(values);
    if (values.length < series.size()) {
      data.notes()
          .add(
              "Not drawn: "
                  + Figures.count(series.size() - values.length, "row")
                  + " without a positive value.");
    }
    if (values.length == 0) {
      return Chart.empty(title, data.notes());
    }
    data.notes().add("The grey line is Zipf's law, 1 / rank.");
    String summary =
        "Rank-frequency chart of %s on log scales, falling from %s to %s."
            .formatted(
                Figures.count(values.length, "row"),
                Labels.number(values[0]),
                Labels.number(values[values.length - 1]));
    return new Chart(
        title,
        summary,
        data.notes(),
        Plot.HEIGHT,
        new ZipfChart(data, series, DoubleList.of(values))::draw);
  }

  private void draw(Drawing drawing, double top, double bottom) {
    int size = falling.size();
    double first = falling.getDouble(0);
    Axis across = Axis.logarithmic("rank", 1, size);
    Axis up =
        Axis.logarithmic(
            data.yName(), falling.getDouble(size - 1), Math.min(first * 1.6, Double.MAX_VALUE));
    Plot plot = Plot.on(drawing, top, bottom, room -> across, up);
    double reach = Math.min(across.high(), first / up.low());
    drawing.add(new Drawing.Rule(plot.at(1, first), plot.at(reach, first / reach), Ink.AXIS));

    List<Point> points = new ArrayList<>();
    Point last = new Point(-10, -10);
    for (int rank = 1; rank <= size; rank++) {
      Point point = plot.at(rank, falling.getDouble(rank - 1));
      if (point.x() - last.x() >= 1.5 || point.y() - last.y() >= 1.5) {
        points.add(point);
        last = point;
      }
    }
    drawing.add(new Drawing.Dots(points, size <= 200 ? 6 : 4, Pen.FIRST));
    for (int rank = 1; rank <= size && data.x().kind() == Positions.Kind.LABEL; rank *= 10) {
      name(drawing, plot, rank);
    }
  }

  /** Names the row of this rank. Of equal ones, the first in the table comes first. */
  private void name(Drawing drawing, Plot plot, int rank) {
    double value = falling.getDouble(rank - 1);
    int index =
        series
            .indexes()
            .filter(i -> series.values()[i] == value)
            .skip(rank - 1 - falling.indexOf(value))
            .findFirst()
            .orElseThrow();
    String label =
        Labels.fit(data.x().label(series.keys()[index]), Math.min(90, plot.x(10) - plot.x(1) - 4));
    Point point = plot.at(rank, value);
    double x = Math.min(point.x() + 4, drawing.width() - Chart.EDGE - Labels.width(label));
    drawing.add(new Drawing.Text(label, x, point.y() - 7, Anchor.START, ""));
  }
}
