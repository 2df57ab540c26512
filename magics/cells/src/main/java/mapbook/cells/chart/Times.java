package mapbook.cells.chart;

import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.HOUR_OF_DAY;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tech.tablesaw.api.DateColumn;
import tech.tablesaw.api.InstantColumn;
import tech.tablesaw.api.TimeColumn;
import tech.tablesaw.columns.Column;
import tech.tablesaw.columns.temporal.TemporalColumn;

/**
 * A column of dates or times, or of text that holds them as logs and programs write them.
 *
 * @param seconds since 1970 by the data's own clock; not a number where the value is missing
 * @param inUtc whether they were converted, since the rows have several offsets
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a column may have millions of rows.
record Times(double[] seconds, boolean inUtc) {
  private static final Pattern MINUTES_AND_SECONDS =
      Pattern.compile("(?:^|[T :])\\d\\d?:([0-5]\\d):([0-5]\\d(?:\\.\\d+)?)");
  private static final Pattern BESIDE = Pattern.compile("^\\[|[]:]$");
  private static final List<DateTimeFormatter> FORMATS =
      Stream.of(
              "uuuu-M[-d]",
              "uuuu/M[/d]",
              "[d/]MMM/uuuu",
              "[d-]MMM-uuuu",
              "[d ]MMM uuuu",
              "MMM d[,] uuuu",
              "d.M.uuuu",
              "d/M/uuuu",
              "M/d/uuuu",
              "")
          .map(Times::format)
          .toList();

  private static DateTimeFormatter format(String date) {
    DateTimeFormatterBuilder format = new DateTimeFormatterBuilder().parseCaseInsensitive();
    if (!date.isEmpty()) {
      format
          .appendPattern(date)
          .parseDefaulting(DAY_OF_MONTH, 1)
          .optionalStart()
          .appendPattern("['T'][' '][':']['-']");
    }
    format
        .appendPattern("H[:mm[:ss]]")
        .optionalStart()
        .appendFraction(NANO_OF_SECOND, 1, 9, true)
        .optionalEnd()
        .appendPattern("[' '][XXX][XX]");
    if (!date.isEmpty()) {
      format.optionalEnd().parseDefaulting(HOUR_OF_DAY, 0);
    }
    return format.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
  }

  /**
   * Where 3/4/2025 could be read both ways, the way that keeps the rows closer in time is taken.
   */
  static Optional<Times> of(Column<?> column) {
    if (column instanceof DateColumn
        || column instanceof TemporalColumn<?>
        || column instanceof TimeColumn) {
      return Optional.of(
          new Times(
              IntStream.range(0, column.size())
                  .mapToDouble(row -> column.isMissing(row) ? Double.NaN : seconds(column.get(row)))
                  .toArray(),
              column instanceof InstantColumn));
    }
    if (!column.isEmpty()
        && !column.isMissing(0)
        && column.getString(0).chars().noneMatch(Character::isDigit)) {
      return Optional.empty();
    }
    return FORMATS.stream()
        .flatMap(format -> read(column, format).stream())
        .min(Comparator.comparingDouble(Times::span));
  }

  /** Days such as 20250330, and under a name that says so, months such as 202503. */
  static Optional<Times> ofDigits(double[] numbers, String name) {
    boolean months = name.toLowerCase(Locale.ROOT).contains("month");
    double[] seconds = new double[numbers.length];
    for (int row = 0; row < numbers.length; row++) {
      double digits = months && numbers[row] < 1e6 ? 100 * numbers[row] + 1 : numbers[row];
      if (digits < 19_000_000 || digits > 21_000_000 || digits % 1 > 0) {
        return Optional.empty();
      }
      try {
        seconds[row] =
            Double.isNaN(digits)
                ? digits
                : seconds(
                    LocalDate.parse(
                        String.valueOf((int) digits), DateTimeFormatter.BASIC_ISO_DATE));
      } catch (DateTimeException noDate) {
        return Optional.empty();
      }
    }
    return Optional.of(new Times(seconds, false));
  }

  private static double seconds(Object value) {
    LocalDateTime time;
    if (value instanceof Instant instant) {
      time = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    } else if (value instanceof LocalDate day) {
      time = day.atStartOfDay();
    } else {
      time =
          value instanceof LocalTime clock ? clock.atDate(LocalDate.EPOCH) : (LocalDateTime) value;
    }
    return (double) time.toEpochSecond(ZoneOffset.UTC) + time.get(NANO_OF_SECOND) / 1e9;
  }

  private double span() {
    var range = Arrays.stream(seconds).filter(Double::isFinite).summaryStatistics();
    return range.getMax() - range.getMin();
  }

  private static Optional<Times> read(Column<?> column, DateTimeFormatter format) {
    double[] clock = new double[column.size()];
    double[] utc = new double[column.size()];
    Set<ZoneOffset> offsets = new HashSet<>();
    // Parsing is slow, so it is done once for each hour.
    Map<String, OffsetDateTime> hours = new HashMap<>();
    for (int row = 0; row < clock.length; row++) {
      if (column.isMissing(row)) {
        clock[row] = Double.NaN;
        utc[row] = Double.NaN;
        continue;
      }
      String text = column.getString(row);
      Matcher rest = MINUTES_AND_SECONDS.matcher(text);
      if (rest.find()) {
        clock[row] = 60 * Integer.parseInt(rest.group(1)) + Double.parseDouble(rest.group(2));
        text = text.substring(0, rest.start(1)) + "00:00" + text.substring(rest.end());
      }
      try {
        OffsetDateTime time = hours.computeIfAbsent(text, hour -> parse(hour, format));
        offsets.add(time.getOffset());
        clock[row] += seconds(time.toLocalDateTime());
        utc[row] = clock[row] - time.getOffset().getTotalSeconds();
      } catch (DateTimeException otherFormat) {
        return Optional.empty();
      }
    }
    return Optional.of(offsets.size() > 1 ? new Times(utc, true) : new Times(clock, false));
  }

  private static OffsetDateTime parse(String text, DateTimeFormatter format) {
    // A word or a match of a log often has the bracket or the colon beside it.
    TemporalAccessor parsed = format.parse(BESIDE.matcher(text).replaceAll(""));
    return Objects.requireNonNullElse(parsed.query(TemporalQueries.localDate()), LocalDate.EPOCH)
        .atTime(LocalTime.from(parsed))
        .atOffset(
            Objects.requireNonNullElse(parsed.query(TemporalQueries.offset()), ZoneOffset.UTC));
  }
}
