package mapbook.cells.chart;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * Where the bars at one key start and end. Stacked, gains pile up on one side of zero and losses on
 * the other.
 */
final class Stacks {
  private final boolean stacked;
  private double gains;
  private double losses;

  Stacks(double base, boolean stacked) {
    this.stacked = stacked;
    gains = base;
    losses = base;
  }

  /** The two ends of a stack of these values. */
  static DoubleStream ends(double[] values) {
    Stacks stacks = new Stacks(0, true);
    Arrays.stream(values).filter(Double::isFinite).forEach(stacks::add);
    return DoubleStream.of(stacks.gains, stacks.losses);
  }

  double start(double value) {
    return value < 0 ? losses : gains;
  }

  /** Returns where its bar ends. */
  double add(double value) {
    if (!stacked) {
      return value;
    }
    if (value < 0) {
      losses = Math.max(losses + value, -Double.MAX_VALUE);
    } else {
      gains = Math.min(gains + value, Double.MAX_VALUE);
    }
    return start(value);
  }
}
