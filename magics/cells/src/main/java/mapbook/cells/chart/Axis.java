package mapbook.cells.chart;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;

/** A range of values with labelled ticks. */
record Axis(String name, double low, double high, boolean log, List<Tick> ticks) {
  record Tick(double value, String label) {}

  /** From 0 at the low end to 1 at the high end. Halving keeps the widest ranges finite. */
  double fraction(double value) {
    if (high == low) {
      return 0.5;
    }
    return log
        ? (Math.log(value) - Math.log(low)) / (Math.log(high) - Math.log(low))
        : (value / 2 - low / 2) / Math.max(Double.MIN_VALUE, high / 2 - low / 2);
  }

  double valueAt(double fraction) {
    return log
        ? Math.exp(Math.log(low) * (1 - fraction) + Math.log(high) * fraction)
        : low * (1 - fraction) + high * fraction;
  }

  double widestLabel() {
    return Labels.widest(ticks.stream().map(Tick::label).toList());
  }

  /** The same with room at both ends. */
  Axis widened(double by) {
    return new Axis(
        name,
        Math.max(low - by, -Double.MAX_VALUE),
        Math.min(high + by, Double.MAX_VALUE),
        log,
        ticks);
  }

  /** The nearest of 1, 2, 5, 10, 20 ... that divides a range into at most so many steps. */
  static BigDecimal step(double low, double high, int steps, boolean whole) {
    double finest = Math.max(Math.ulp(Math.max(-low, high)), whole ? 1 : Double.MIN_NORMAL);
    double rough = Math.max(high / steps - low / steps, finest);
    int exponent = (int) Math.floor(Math.log10(rough));
    double lead = rough / Math.pow(10, exponent);
    return BigDecimal.valueOf(lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10, -exponent);
  }

  /** Ticks at round numbers within the range, at most so many steps apart from end to end. */
  static Axis linear(String name, double low, double high, boolean whole, int steps) {
    BigDecimal step = step(low, high, steps, whole);
    List<BigDecimal> values = new ArrayList<>();
    BigDecimal at = BigDecimal.valueOf(low).divide(step, 0, RoundingMode.CEILING).multiply(step);
    for (; at.compareTo(BigDecimal.valueOf(high)) <= 0; at = at.add(step)) {
      values.add(at);
    }
    if (values.size() < 2 && low < high && steps < 12) {
      return linear(name, low, high, whole, 2 * steps);
    }
    boolean years = whole && low >= 1000 && high < 3000;
    if (values.isEmpty() || (low == high && !years)) {
      return new Axis(name, low, high, false, List.of(new Tick(low, Labels.number(low))));
    }
    return new Axis(
        name,
        low,
        high,
        false,
        ticks(values, v -> years ? v.toPlainString() : label(v, step, Math.max(-low, high))));
  }

  /** If one label needs an exponent, all but zero get one. */
  private static List<Tick> ticks(List<BigDecimal> values, Function<BigDecimal, String> plain) {
    boolean exponents = values.stream().anyMatch(v -> Labels.needsExponent(v.doubleValue()));
    return values.stream()
        .map(
            v ->
                new Tick(
                    v.doubleValue(),
                    exponents && v.signum() != 0 ? Labels.withExponent(v) : plain.apply(v)))
        .toList();
  }

  private static String label(BigDecimal value, BigDecimal step, double largest) {
    double size = step.doubleValue();
    if (value.signum() == 0 || size < 1e5 || size >= 1e14) {
      return Labels.decimal(value, 16);
    }
    int thousands = largest >= 1e12 ? 4 : largest >= 1e9 ? 3 : 2;
    return Labels.decimal(value.movePointLeft(3 * thousands), 16) + "MBT".charAt(thousands - 2);
  }

  /** Starts at a power of ten, and spans one at least. Takes positive values. */
  static Axis logarithmic(String name, double low, double high) {
    int first = Math.max(-323, Math.min(307, (int) Math.floor(Math.log10(low))));
    double end = Math.max(power(first + 1).doubleValue(), high);
    double powers = Math.log10(end) - first;
    List<BigDecimal> values = new ArrayList<>();
    for (int exponent = first;
        exponent <= first + powers + 1e-9;
        exponent += 1 + (int) powers / 8) {
      for (int lead : powers < 2.5 ? List.of(1, 2, 5) : List.of(1)) {
        BigDecimal value = power(exponent).multiply(BigDecimal.valueOf(lead));
        if (value.doubleValue() <= end) {
          values.add(value);
        }
      }
    }
    List<Tick> ticks = ticks(values, v -> label(v, power(-v.scale() - 1), v.doubleValue()));
    return new Axis(
        name + " (log scale)", Math.min(low, power(first).doubleValue()), end, true, ticks);
  }

  private static BigDecimal power(int exponent) {
    return BigDecimal.ONE.scaleByPowerOfTen(exponent);
  }

  /** For the lengths of bars, which start at zero, or on a log scale below the least. */
  static Axis ofLengths(String name, double[] values, boolean log, int steps) {
    DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
    if (log && values.length > 0) {
      Axis axis = logarithmic(name, range.getMin(), range.getMax());
      double low = Math.max(Double.MIN_VALUE, Math.min(axis.low, range.getMin() / 2));
      return new Axis(axis.name, low, axis.high, true, axis.ticks);
    }
    double low = Math.min(0, range.getMin());
    double high = Math.max(0, range.getMax());
    return linear(name, low, low == high ? 1 : high, whole(values), steps);
  }

  /** For the heights of points. It starts at zero unless that would flatten them. */
  static Axis ofHeights(String name, double[] values, boolean log) {
    DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
    if (log) {
      return logarithmic(name, range.getMin(), Math.min(range.getMax() * 1.2, Double.MAX_VALUE));
    }
    double margin = range.getMax() / 25 - range.getMin() / 25;
    if (margin == 0) {
      return ofLengths(name, values, false, 6);
    }
    boolean fromZero = range.getMin() >= 0 && range.getMin() <= range.getMax() / 2;
    double low = fromZero ? 0 : Math.max(range.getMin() - margin, -Double.MAX_VALUE);
    return linear(name, low, Math.min(range.getMax() + margin, Double.MAX_VALUE), whole(values), 7);
  }

  /** Where a bar starts. */
  double base() {
    return log ? low : 0;
  }

  static boolean whole(double[] values) {
    return Arrays.stream(values).allMatch(value -> value == Math.rint(value));
  }
}
