package mapbook.cells.chart;

import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * How far apart the places along an axis are.
 *
 * @param step between neighbours with no row missing between them: the room of a bar
 * @param gap a line does not cross a longer stretch without rows
 * @param grain the coarsest unit of which all are whole: 1, or for times a minute to a year; else 0
 */
record Spacing(double step, double gap, double grain) {
  private static final double DAY = 86_400;

  /** Months differ in length, and days do when clocks change. */
  private static final double SLACK = 1.12;

  /**
   * @param seconds whether the places are times
   * @param counted whether they are times or count time, so that each whole step could have a row
   */
  static Spacing of(double[] places, boolean seconds, boolean counted) {
    double[] sorted = places.clone();
    Arrays.sort(sorted);
    double[] steps =
        IntStream.range(1, sorted.length)
            .mapToDouble(i -> sorted[i] - sorted[i - 1])
            .filter(step -> step > 0)
            .sorted()
            .toArray();
    double grain = seconds ? grain(sorted) : Axis.whole(sorted) ? 1 : 0;
    if (steps.length == 0) {
      return new Spacing(grain > 0 ? grain : 1, Double.POSITIVE_INFINITY, grain);
    }
    double least = steps[0];
    double usual = steps[steps.length / 2];
    if (steps.length > 2 && usual <= least * SLACK) {
      return new Spacing(least, 1.5 * usual, grain);
    }
    if (counted && grain >= (seconds ? 60 : 1)) {
      double step =
          grain > DAY || steps.length == 1
              ? grain
              : Arrays.stream(steps).reduce(least, Spacing::commonDivisor);
      return new Spacing(step, 1.5 * step, grain);
    }
    // Events come when they will, so only a long silence is a gap.
    return new Spacing(
        least, counted ? 10 * steps[(steps.length - 1) / 2] : Double.POSITIVE_INFINITY, grain);
  }

  private static double grain(double[] seconds) {
    for (double unit : new double[] {DAY, 3600, 60, 1}) {
      if (Arrays.stream(seconds).allMatch(time -> time % unit == 0)) {
        return unit < DAY || !all(seconds, time -> time.getDayOfMonth() == 1)
            ? unit
            : all(seconds, time -> time.getMonthValue() == 1) ? 365 * DAY : 28 * DAY;
      }
    }
    return 0;
  }

  private static boolean all(double[] seconds, Predicate<LocalDateTime> test) {
    return Arrays.stream(seconds).mapToObj(TimeAxis::time).allMatch(test);
  }

  private static double commonDivisor(double a, double b) {
    return b == 0 ? a : commonDivisor(b, a % b);
  }
}
