package mapbook.cells.chart;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static java.time.temporal.ChronoUnit.MONTHS;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.time.temporal.ChronoUnit.YEARS;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Dates and times along an axis, as seconds since 1970. */
final class TimeAxis {
  private record Step(ChronoUnit unit, int count) {
    double seconds() {
      return (double) unit.getDuration().toSeconds() * count;
    }
  }

  private static final List<Step> STEPS =
      Stream.of(
              steps(SECONDS, 1, 2, 5, 10, 15, 30),
              steps(MINUTES, 1, 2, 5, 10, 15, 30),
              steps(HOURS, 1, 2, 3, 6, 12),
              steps(DAYS, 1, 2, 7, 14),
              steps(MONTHS, 1, 2, 3, 6),
              steps(YEARS, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000))
          .flatMap(steps -> steps)
          .toList();

  private TimeAxis() {}

  private static Stream<Step> steps(ChronoUnit unit, int... counts) {
    return IntStream.of(counts).mapToObj(count -> new Step(unit, count));
  }

  /**
   * @param most ticks that there is room for
   * @param finest the seconds between neighbouring rows: days get no ticks at noon
   */
  static Axis of(String name, double low, double high, int most, double finest) {
    int index = 0;
    while (index < STEPS.size() - 1
        && STEPS.get(index).seconds()
            < Math.max((high - low) / most, Math.min(finest, 366 * 86_400) * 0.99)) {
      index++;
    }
    Step step = STEPS.get(index);
    LocalDateTime start = time(low);
    LocalDateTime end = time(high);
    boolean dated = step.seconds() >= 86_400;
    boolean undated = !dated && end.toLocalDate().equals(LocalDate.EPOCH);
    boolean oneDay = start.toLocalDate().equals(end.toLocalDate());
    List<LocalDateTime> times = new ArrayList<>();
    for (LocalDateTime at = floor(start, step);
        !at.isAfter(end);
        at = at.plus(step.count, step.unit)) {
      if (!at.isBefore(start)) {
        times.add(at);
      }
    }
    List<Axis.Tick> ticks = new ArrayList<>();
    for (LocalDateTime at : times.isEmpty() ? List.of(start) : times) {
      String pattern =
          switch (step.unit) {
            case YEARS -> "uuuu";
            case MONTHS -> "MMM uuuu";
            case DAYS -> "d MMM";
            default ->
                !oneDay && at.toLocalTime().equals(LocalTime.MIDNIGHT)
                    ? "d MMM"
                    : step.unit == SECONDS ? "HH:mm:ss" : "HH:mm";
          };
      ticks.add(new Axis.Tick((double) at.toEpochSecond(ZoneOffset.UTC), format(at, pattern)));
    }
    String from = " (" + (oneDay ? "" : "from ") + format(start, "d MMM uuuu") + ")";
    return new Axis(
        undated || step.seconds() > 20 * 86_400 ? name : name + from, low, high, false, ticks);
  }

  /** The last round time that is not after this one. */
  private static LocalDateTime floor(LocalDateTime time, Step step) {
    LocalDateTime day = time.truncatedTo(DAYS);
    return switch (step.unit) {
      case YEARS -> day.withDayOfYear(1).minusYears(Math.floorMod(day.getYear(), step.count));
      case MONTHS -> day.withDayOfMonth(1).minusMonths((day.getMonthValue() - 1) % step.count);
      case DAYS -> day;
      default -> day.plus(step.unit.between(day, time) / step.count * step.count, step.unit);
    };
  }

  private static String format(LocalDateTime time, String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(time);
  }

  static LocalDateTime time(double seconds) {
    return LocalDateTime.ofEpochSecond((long) Math.floor(seconds), 0, ZoneOffset.UTC);
  }
}
