package mapbook.cells.chart;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mapbook.cells.view.TableView;
import tech.tablesaw.columns.Column;

/** The different values of a column, called keys, and where each lies along an axis. */
final class Positions {
  /** The name of a column of numbers that count time. */
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?i)(?!.*\\b(per|avg|mean|total|sum)\\b)(.*\\W)?(minute|hour|hr|day|week|month|quarter|year|yr)(\\W.*)?");

  enum Kind {
    LABEL,
    NUMBER,
    TIME
  }

  private final Column<?> column;
  private final int[] keyOfRow;
  private final int[] rowOfKey;
  private final Kind kind;
  private final double[] at;
  private boolean inUtc;

  private Positions(Column<?> column, int[] keyOfRow, int keys) {
    this.column = column;
    this.keyOfRow = keyOfRow;
    rowOfKey = new int[keys];
    for (int row = keyOfRow.length - 1; row >= 0; row--) {
      rowOfKey[keyOfRow[row]] = row;
    }
    Column<?> distinct = keys == column.size() ? column : column.subset(rowOfKey);
    boolean blank = IntStream.range(0, keys).allMatch(distinct::isMissing);
    double[] numbers = blank ? null : Columns.numbers(distinct);
    Times times =
        blank
            ? null
            : (numbers == null ? Times.of(distinct) : Times.ofDigits(numbers, name())).orElse(null);
    if (times != null) {
      kind = Kind.TIME;
      at = times.seconds();
      inUtc = times.inUtc();
    } else {
      kind = numbers == null ? Kind.LABEL : Kind.NUMBER;
      at = numbers == null ? IntStream.range(0, keys).asDoubleStream().toArray() : numbers;
    }
  }

  static Positions of(Column<?> column) {
    Object2IntMap<Object> keys = new Object2IntOpenHashMap<>();
    int[] keyOfRow = new int[column.size()];
    for (int row = 0; row < keyOfRow.length; row++) {
      keyOfRow[row] =
          keys.computeIfAbsent(column.isMissing(row) ? "" : column.get(row), absent -> keys.size());
    }
    return new Positions(column, keyOfRow, keys.size());
  }

  /** Equal values stay apart. */
  static Positions perRow(Column<?> column) {
    return new Positions(column, IntStream.range(0, column.size()).toArray(), column.size());
  }

  String name() {
    return Labels.words(column.name());
  }

  Kind kind() {
    return kind;
  }

  /** Times, or whole numbers in a column with a name such as "hour". */
  boolean isTime() {
    return kind == Kind.TIME
        || (kind == Kind.NUMBER && CLOCK.matcher(name()).matches() && Axis.whole(finite()));
  }

  int size() {
    return at.length;
  }

  int key(int row) {
    return keyOfRow[row];
  }

  /** Not finite where a number or a time is missing. */
  double at(int key) {
    return at[key];
  }

  String label(int key) {
    String text = TableView.text(column, rowOfKey[key]);
    return text.isEmpty() ? "(empty)" : text;
  }

  /** The keys from left to right, with a missing one last. */
  int[] inOrder() {
    int[] keys = IntStream.range(0, size()).toArray();
    DoubleArrays.radixSortIndirect(keys, at, true);
    return keys;
  }

  /**
   * Labels keep the table's order, unless that says nothing: it is arbitrary or that of the
   * alphabet, or they are months or days in disorder.
   */
  void orderLabels(boolean arbitrary) {
    boolean alphabetic =
        IntStream.range(1, size()).allMatch(key -> label(key - 1).compareTo(label(key)) <= 0);
    order(labels -> arbitrary || alphabetic || AxisOrder.areShuffledDates(labels));
  }

  /** Only puts months or days in order. */
  void orderDates() {
    order(AxisOrder::areShuffledDates);
  }

  private void order(Predicate<List<String>> wanted) {
    List<String> labels =
        IntStream.range(0, kind == Kind.LABEL ? size() : 0).mapToObj(this::label).toList();
    if (wanted.test(labels)) {
      int[] order = AxisOrder.of(labels);
      for (int place = 0; place < order.length; place++) {
        at[order[place]] = place;
      }
    }
  }

  private double[] finite() {
    return Arrays.stream(at).filter(Double::isFinite).toArray();
  }

  Spacing spacing() {
    return Spacing.of(finite(), kind == Kind.TIME, isTime());
  }

  /** From the first of these places to the last, with as many ticks as suit the room. */
  Axis axis(double low, double high, Spacing spacing, double room) {
    if (kind == Kind.TIME) {
      return TimeAxis.of(
          name() + (inUtc ? " in UTC" : ""), low, high, (int) (room / 70), spacing.grain());
    }
    if (kind == Kind.NUMBER) {
      return Axis.linear(name(), low, high, spacing.grain() >= 1, (int) (room / 50));
    }
    int[] keys = inOrder();
    List<Axis.Tick> ticks = new ArrayList<>();
    for (int place = (int) low; place <= high; place += 1 + (int) (high - low) / 60) {
      ticks.add(new Axis.Tick(place, Labels.fit(label(keys[place]), 100)));
    }
    return new Axis(name(), low, high, false, ticks);
  }
}
