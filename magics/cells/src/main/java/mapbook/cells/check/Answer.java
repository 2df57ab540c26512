package mapbook.cells.check;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mapbook.api.UserError;
import mapbook.cells.compare.Rounding;
import mapbook.cells.compare.RowDifference;
import mapbook.cells.compare.RowNumbers;
import mapbook.cells.results.TableValues;
import mapbook.cells.view.Figures;
import mapbook.cells.view.Grid;
import mapbook.jobs.JobResult;
import mapbook.tasks.trace.Texts;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.Table;

/** A learner's answer. Each check returns what is wrong with it, if anything. */
final class Answer {
  /** A counter's name, a relation and a number. */
  static final Pattern BOUND = Pattern.compile("(.+?)\\s*(<=|>=|=|<|>)\\s*(-?\\d{1,18})");

  private static final Comparator<Object> ORDER =
      Comparator.comparingDouble(item -> item instanceof Number number ? number.doubleValue() : 0)
          .thenComparing(Answer::text);

  private final String name;
  private final Object value;
  private @Nullable Table table;

  Answer(String name, Object value) {
    this.name = name;
    this.value = value;
  }

  private Table table() {
    if (table == null) {
      table = TableValues.of(value).orElseThrow(() -> notA("a job's result or a Table"));
    }
    return table;
  }

  private UserError notA(String wanted) {
    return new UserError(
        "%s should be %s, but is of type %s."
            .formatted(name, wanted, value.getClass().getSimpleName()));
  }

  /** A scalar is all of the answer, so the message keeps the right one to itself. */
  Optional<String> isEqualTo(String expected) {
    return unless(
        matches(text(), expected),
        name + " is " + Grid.legible(text()) + ", which is not the answer.");
  }

  Optional<String> hasRows(long expected) {
    int rows = table().rowCount();
    return unless(
        rows == expected,
        "%s has %s, and should have %s."
            .formatted(name, Figures.count(rows, "row"), Figures.count(expected)));
  }

  Optional<String> hasRow(String key, String expected) {
    List<String> values = valuesOf(key);
    if (values.isEmpty()) {
      Optional<String> near =
          keys().stream().filter(other -> loosely(other).equals(loosely(key))).findFirst();
      return Optional.of(
          "There is no row for "
              + quoted(key)
              + near.map(other -> ", but one for " + quoted(other)).orElse("")
              + ".");
    }
    return unless(
        values.stream().anyMatch(found -> matches(found, expected))
            || valuesOf(key, rowsAsWritten().stream()).stream()
                .anyMatch(found -> matches(found, expected)),
        "%s has the value %s, and should have %s."
            .formatted(quoted(key), Grid.legible(values.get(0)), Grid.legible(expected)));
  }

  Optional<String> hasNoRow(String key) {
    return unless(valuesOf(key).isEmpty(), "There should be no row for " + quoted(key) + ".");
  }

  Optional<String> hasCounter(String bound) {
    if (!(value instanceof JobResult result)) {
      throw notA("a job's result");
    }
    Matcher parts = BOUND.matcher(bound);
    if (!parts.matches()) {
      throw new IllegalArgumentException(bound);
    }
    String counter = parts.group(1);
    int colon = counter.indexOf(':');
    long found =
        colon < 0
            ? result.counter(counter)
            : result.counter(counter.substring(0, colon), counter.substring(colon + 1));
    long limit = Long.parseLong(parts.group(3));
    String relation = parts.group(2);
    String wanted =
        switch (relation) {
          case "<" -> "below ";
          case ">" -> "above ";
          case "<=" -> "at most ";
          case ">=" -> "at least ";
          default -> "";
        };
    return unless(
        relation.contains(found < limit ? "<" : found > limit ? ">" : "="),
        "The counter %s is %s, and should be %s%s."
            .formatted(counter, Figures.count(found), wanted, Figures.count(limit)));
  }

  Optional<String> isSameAs(String otherName, Table other) {
    RowDifference difference = RowDifference.of(table(), other);
    return difference.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The rows differ from those of "
                + otherName
                + ". "
                + difference.example(name, otherName));
  }

  Optional<String> hasFingerprint(String expected) {
    String found =
        isTable()
            ? name + " has " + Figures.count(table().rowCount(), "row") + ", which are"
            : name + " is " + Grid.legible(text()) + ", which is";
    boolean right =
        fingerprint().matches(expected)
            || (value instanceof JobResult && new Fingerprint(rowsAsWritten()).matches(expected))
            || (value instanceof JobResult
                && table().columnCount() == 1
                && withEmptyValues().matches(expected));
    return unless(right, found + " not the answer.");
  }

  Fingerprint fingerprint() {
    return new Fingerprint(
        isTable()
            ? IntStream.range(0, table().rowCount())
                .mapToObj(row -> TableValues.row(table(), row))
                .toList()
            : List.of(List.of(text())));
  }

  /** A script's keys may have been sealed with an empty value after each. */
  private Fingerprint withEmptyValues() {
    return new Fingerprint(
        IntStream.range(0, table().rowCount())
            .mapToObj(row -> List.of(TableValues.row(table(), row).get(0), ""))
            .toList());
  }

  /** A result's rows with 9.50 as that text, which is how checks may know it. */
  private List<List<Object>> rowsAsWritten() {
    List<List<Object>> rows = new ArrayList<>();
    if (value instanceof JobResult result) {
      try {
        result
            .files()
            .rows()
            .forEach(
                fields -> {
                  List<Object> row = new ArrayList<>(TableValues.row(table(), rows.size()));
                  for (int i = 0; i < row.size(); i++) {
                    if (fields.schema().type(i).scale() > 0) {
                      row.set(i, Objects.toString(fields.getString(i), ""));
                    }
                  }
                  rows.add(row);
                });
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return rows;
  }

  private boolean isTable() {
    return value instanceof JobResult || value instanceof Table;
  }

  private String text() {
    return text(value);
  }

  /** Sets and maps are sorted, since their order is no part of an answer. */
  private static String text(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.keySet().stream()
          .sorted(ORDER)
          .map(key -> text(key) + "=" + text(map.get(key)))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value instanceof Collection<?> items) {
      return (items instanceof Set<?> ? items.stream().sorted(ORDER) : items.stream())
          .map(Answer::text)
          .collect(Collectors.joining(", ", "[", "]"));
    }
    return Texts.withElements(value);
  }

  private List<String> keys() {
    return table().column(0).asList().stream().map(String::valueOf).toList();
  }

  /** The rest of each row that has this key, with a space between fields. */
  private List<String> valuesOf(String key) {
    List<String> keys = keys();
    return valuesOf(
        key,
        IntStream.range(0, keys.size())
            .filter(row -> keys.get(row).equals(key))
            .mapToObj(row -> TableValues.row(table(), row)));
  }

  private static List<String> valuesOf(String key, Stream<List<Object>> rows) {
    return rows.filter(row -> String.valueOf(row.get(0)).equals(key))
        .map(RowDifference::texts)
        .map(row -> String.join(" ", row.subList(1, row.size())).replace('\t', ' '))
        .toList();
  }

  /** A number with decimals matches to as many of them as are expected. */
  private static boolean matches(String found, String expected) {
    if (RowNumbers.same(found, expected)) {
      return true;
    }
    if (!Figures.NUMBER.matcher(found).matches() || !Figures.NUMBER.matcher(expected).matches()) {
      return false;
    }
    BigDecimal wanted = new BigDecimal(expected);
    BigDecimal actual = new BigDecimal(found);
    if (wanted.scale() <= 0) {
      return wanted.compareTo(actual) == 0;
    }
    // What should be 0.25 rounds to 0.3, also where it has come out as 0.24999999999999997.
    BigDecimal tidy = actual.setScale(wanted.scale() + 1, RoundingMode.HALF_UP);
    BigDecimal meant = Rounding.same(tidy.doubleValue(), actual.doubleValue()) ? tidy : actual;
    return Stream.of(actual, meant)
        .anyMatch(
            number -> wanted.compareTo(number.setScale(wanted.scale(), RoundingMode.HALF_UP)) == 0);
  }

  private static String loosely(String key) {
    return key.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
  }

  private static String quoted(String key) {
    return "\"" + Grid.legible(key) + "\"";
  }

  private static Optional<String> unless(boolean right, String fault) {
    return right ? Optional.empty() : Optional.of(fault);
  }
}
