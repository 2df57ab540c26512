package mapbook.jobs.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.jspecify.annotations.Nullable;

/** What a mapper or reducer emitted and counted under a {@link TaskDriver}. */
public final class Emitted {
  private static final int MOST_SHOWN = 20;

  private final String task;
  private final List<Map.Entry<Object, Object>> records;
  private final Counters counters;

  Emitted(String task, List<Map.Entry<Object, Object>> records, Counters counters) {
    this.task = task;
    this.records = List.copyOf(records);
    this.counters = counters;
  }

  /** Copies of the keys and values, in the order of their writing. */
  public List<Map.Entry<Object, Object>> records() {
    return records;
  }

  /** Each record as a line of text output, with a tab between its key and its value. */
  public List<String> lines() {
    return records.stream()
        .map(
            record ->
                Stream.of(record.getKey(), record.getValue())
                    .filter(part -> !(part instanceof NullWritable))
                    .map(String::valueOf)
                    .collect(Collectors.joining("\t")))
        .toList();
  }

  /** As in Hadoop, a counter that was never counted is 0. */
  public long counter(String group, String name) {
    return sum(
        (ofGroup, ofName) ->
            ofName.equals(name)
                && (ofGroup.equals(group)
                    || ofGroup.endsWith("$" + group)
                    || ofGroup.endsWith("." + group)));
  }

  /** The counter of this name, in whichever group. */
  public long counter(String name) {
    return sum((ofGroup, ofName) -> ofName.equals(name));
  }

  public long counter(Enum<?> name) {
    return counter(name.getDeclaringClass().getName(), name.name());
  }

  private long sum(BiPredicate<String, String> wanted) {
    long sum = 0;
    for (CounterGroup group : counters) {
      for (Counter counter : group) {
        sum += wanted.test(group.getName(), counter.getName()) ? counter.getValue() : 0;
      }
    }
    return sum;
  }

  /**
   * Fails unless exactly these were emitted, in this order: a key, its value, the next key and so
   * on.
   */
  public Emitted assertRecords(@Nullable Object... keysAndValues) {
    List<List<@Nullable Object>> expected = pairs(keysAndValues);
    if (expected.size() != records.size()
        || !IntStream.range(0, records.size())
            .allMatch(i -> matches(expected.get(i), records.get(i)))) {
      throw new AssertionError(
          difference(expected)
              .orElseGet(
                  () ->
                      "%s emitted the right records in another order.\n  expected: %s\n  emitted:  %s"
                          .formatted(task, listed(expected), listed(emitted()))));
    }
    return this;
  }

  public Emitted assertRecordsInAnyOrder(@Nullable Object... keysAndValues) {
    Optional<String> difference = difference(pairs(keysAndValues));
    if (difference.isPresent()) {
      throw new AssertionError(difference.get());
    }
    return this;
  }

  public Emitted assertCounter(String name, long expected) {
    if (counter(name) != expected) {
      throw new AssertionError(
          "%s left the counter %s at %d, and it should be %d."
                  .formatted(task, name, counter(name), expected)
              + (counted().isEmpty() ? "" : "\n  counted: " + counted()));
    }
    return this;
  }

  private static List<List<@Nullable Object>> pairs(@Nullable Object[] keysAndValues) {
    if (keysAndValues.length % 2 != 0) {
      throw new IllegalArgumentException(
          "Give each key with its value, as in assertRecords(\"ant\", 2, \"bee\", 1).");
    }
    return IntStream.range(0, keysAndValues.length / 2)
        .mapToObj(i -> Arrays.asList(keysAndValues[2 * i], keysAndValues[2 * i + 1]))
        .toList();
  }

  private static boolean matches(
      List<@Nullable Object> expected, Map.Entry<Object, Object> record) {
    return Writables.matches(expected.get(0), record.getKey())
        && Writables.matches(expected.get(1), record.getValue());
  }

  /** Whatever their order. */
  private Optional<String> difference(List<List<@Nullable Object>> expected) {
    List<Map.Entry<Object, Object>> extra = new ArrayList<>(records);
    List<List<@Nullable Object>> missing = new ArrayList<>();
    for (List<@Nullable Object> pair : expected) {
      IntStream.range(0, extra.size())
          .filter(i -> matches(pair, extra.get(i)))
          .findFirst()
          .ifPresentOrElse(extra::remove, () -> missing.add(pair));
    }
    if (missing.isEmpty() && extra.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        "%s emitted %s."
                .formatted(
                    task,
                    records.isEmpty()
                        ? "nothing"
                        : extra.isEmpty()
                            ? "too little"
                            : missing.isEmpty() ? "too much" : "other records")
            + (missing.isEmpty() ? "" : "\n  missing:    " + listed(missing))
            + (extra.isEmpty()
                ? ""
                : "\n  unexpected: " + listed(extra.stream().map(Emitted::pair).toList())));
  }

  private List<List<@Nullable Object>> emitted() {
    return records.stream().map(Emitted::pair).toList();
  }

  private static List<@Nullable Object> pair(Map.Entry<Object, Object> record) {
    return Arrays.asList(record.getKey(), record.getValue());
  }

  private static String listed(List<List<@Nullable Object>> pairs) {
    return pairs.stream()
            .limit(MOST_SHOWN)
            .map(
                pair ->
                    "(" + Writables.shown(pair.get(0)) + ", " + Writables.shown(pair.get(1)) + ")")
            .collect(Collectors.joining(" "))
        + (pairs.size() > MOST_SHOWN ? " and " + (pairs.size() - MOST_SHOWN) + " more" : "");
  }

  private String counted() {
    List<String> all = new ArrayList<>();
    counters.forEach(
        group -> group.forEach(counter -> all.add(counter.getName() + " = " + counter.getValue())));
    return String.join(", ", all);
  }

  @Override
  public String toString() {
    return task
        + " emitted "
        + (records.isEmpty() ? "nothing" : listed(emitted()))
        + (counted().isEmpty() ? "" : "\nand counted " + counted());
  }
}
