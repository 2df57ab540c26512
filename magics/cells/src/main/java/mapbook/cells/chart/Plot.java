package mapbook.cells.chart;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import mapbook.cells.chart.Drawing.Anchor;
import mapbook.cells.chart.Drawing.Point;

/** The area of a drawing that lies between two axes. */
record Plot(Axis x, Axis y, double left, double right, double top, double bottom) {
  static final int HEIGHT = 300;

  /** The room of the labels and the name below a horizontal axis. */
  static final int BELOW = 42;

  /**
   * Draws the grid and both axes.
   *
   * @param across the horizontal axis for so much room
   */
  static Plot on(Drawing drawing, double top, double bottom, DoubleFunction<Axis> across, Axis y) {
    double left = y.widestLabel() + 12;
    double right = drawing.width() - 8;
    Plot plot = new Plot(across.apply(right - left), y, left, right, top + 28, bottom - BELOW);
    for (Axis.Tick tick : y.ticks()) {
      double at = plot.y(tick.value());
      drawing.rule(left - 4, at, right, at, tick.value() == 0 ? Ink.AXIS : Ink.GRID);
      drawing.text(tick.label(), left - 8, at + 4, Anchor.END);
    }
    drawing.text(
        Labels.fit(y.name(), drawing.width() - 2 * Chart.EDGE), Chart.EDGE, top + 13, Anchor.START);
    drawing.rule(left - 4, plot.bottom, right, plot.bottom, Ink.AXIS);
    drawBelow(drawing, plot.x, left, right, plot.bottom);
    return plot;
  }

  /** Draws a horizontal axis, with as many of its labels as fit. */
  static void drawBelow(Drawing drawing, Axis axis, double left, double right, double top) {
    List<Axis.Tick> ticks = axis.ticks();
    double[] at =
        ticks.stream()
            .mapToDouble(tick -> left + axis.fraction(tick.value()) * (right - left))
            .toArray();
    // A label at an end moves inwards, so that it is not cut off.
    double[] half = ticks.stream().mapToDouble(tick -> Labels.width(tick.label()) / 2).toArray();
    double[] middle =
        IntStream.range(0, at.length)
            .mapToDouble(i -> Math.max(half[i], Math.min(at[i], drawing.width() - half[i])))
            .toArray();
    IntPredicate crowded =
        stride ->
            IntStream.iterate(stride, i -> i < at.length, i -> i + stride)
                .anyMatch(i -> middle[i] - half[i] - middle[i - stride] - half[i - stride] < 5);
    int stride = 1;
    while (crowded.test(stride)) {
      stride++;
    }
    for (int i = 0; i < at.length; i += stride) {
      drawing.rule(at[i], top, at[i], top + 4, Ink.AXIS);
      drawing.text(ticks.get(i).label(), middle[i], top + 18, Anchor.MIDDLE);
    }
    drawName(drawing, axis.name(), (left + right) / 2, top + 37);
  }

  /** Centred as far as the edges allow. */
  static void drawName(Drawing drawing, String name, double x, double y) {
    String shown = Labels.fit(name, drawing.width() - 2 * Chart.EDGE);
    double half = Labels.width(shown) / 2;
    drawing.text(shown, Math.max(half, Math.min(x, drawing.width() - half)), y, Anchor.MIDDLE);
  }

  double x(double value) {
    return left + x.fraction(value) * (right - left);
  }

  double y(double value) {
    return bottom - y.fraction(value) * (bottom - top);
  }

  Point at(double xValue, double yValue) {
    return new Point(x(xValue), y(yValue));
  }
}
