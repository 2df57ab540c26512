package mapbook.cells.chart;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mapbook.api.ChartKind;
import mapbook.cells.chart.Positions.Kind;
import mapbook.cells.view.Figures;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/** A table as series along one axis, and the notes on what a chart of them leaves out. */
final class ChartData {
  static final String NO_ROWS = "The table has no rows.";

  private final ChartOptions options;
  private final int rows;
  private final List<String> measures;
  private final Positions x;
  private final @Nullable Positions by;
  private final List<String> notes = new ArrayList<>();
  private final Map<String, Positions> known = new HashMap<>();
  private List<Series> series = new ArrayList<>();
  private boolean summed;

  ChartData(ChartKind kind, Table table, ChartOptions options) {
    this.options = options;
    rows = table.rowCount();
    List<Column<?>> free = new ArrayList<>(table.columns());
    Column<?> across = options.x == null ? null : take(free, Columns.named(table, options.x));
    Column<?> groups = options.by == null ? null : take(free, Columns.named(table, options.by));
    List<Column<?>> ys =
        options.y == null
            ? List.of(Columns.lastNumeric(free.isEmpty() ? table.columns() : free))
            : Columns.listed(table, options.y);
    ys.forEach(column -> take(free, column));
    measures = ys.stream().map(column -> Labels.words(column.name())).toList();

    boolean mayGroup = groups == null && ys.size() == 1 && kind != ChartKind.ZIPF;
    if (across == null) {
      across =
          free.isEmpty()
              ? IntColumn.indexColumn("row", rows, 1)
              : take(free, firstAcross(kind, free, mayGroup));
    }
    Positions places = positions(across);
    by = mayGroup ? grouping(kind, places, free) : groups == null ? null : positions(groups);
    boolean barPerRow =
        kind == ChartKind.BAR && by == null && (!places.isTime() || options.top != null);
    x = barPerRow && places.size() < rows ? Positions.perRow(across) : places;
    for (Column<?> y : ys) {
      divide(y, Columns.values(table, y));
    }
    if (rows == 0) {
      notes.add(NO_ROWS);
    }
  }

  private Positions positions(Column<?> column) {
    return known.computeIfAbsent(column.name(), name -> Positions.of(column));
  }

  private static Column<?> take(List<Column<?>> free, Column<?> column) {
    free.removeIf(other -> other.name().equals(column.name()));
    return column;
  }

  /**
   * The first column, except that of a category and a time or number, the category makes the
   * series.
   */
  private Column<?> firstAcross(ChartKind kind, List<Column<?>> free, boolean mayGroup) {
    if (mayGroup && free.size() == 2) {
      Positions first = positions(free.get(0));
      Positions second = positions(free.get(1));
      boolean along =
          second.isTime()
              || (kind != ChartKind.BAR
                  && second.kind() == Kind.NUMBER
                  && (first.kind() == Kind.LABEL || first.size() < second.size()));
      if (along && !first.isTime() && first.size() < rows) {
        return free.get(1);
      }
    }
    return free.get(0);
  }

  /** Where x repeats, the column that tells its rows apart, and is no measure. */
  private @Nullable Positions grouping(ChartKind kind, Positions across, List<Column<?>> free) {
    for (Column<?> column : free) {
      boolean heatmap = kind == ChartKind.HEATMAP;
      if (!(column instanceof DoubleColumn)
          && (heatmap || across.size() < rows || free.size() == 1)) {
        Positions groups = positions(column);
        boolean category = groups.size() > 1 && groups.size() < rows;
        boolean label = groups.kind() == Kind.LABEL;
        boolean fits =
            across.size() < rows
                ? Columns.tellRowsApart(across, groups, rows)
                    && (label || groups.size() <= Pen.ALL.size())
                : label && groups.size() <= Pen.ALL.size() && across.kind() != Kind.LABEL;
        boolean cloud =
            kind == ChartKind.SCATTER
                && label
                && free.size() == 1
                && groups.size() <= Pen.ALL.size();
        if ((category && (fits || cloud)) || (heatmap && free.size() == 1)) {
          return groups;
        }
      }
    }
    return null;
  }

  private void divide(Column<?> y, double[] values) {
    String measure = Labels.words(y.name());
    Positions by = this.by;
    if (by == null) {
      series.add(series(measure, y, values, IntStream.range(0, rows).toArray()));
      return;
    }
    List<IntList> members = Stream.<IntList>generate(IntArrayList::new).limit(by.size()).toList();
    for (int row = 0; row < rows; row++) {
      members.get(by.key(row)).add(row);
    }
    // Rows that come group by group were put in that order on purpose.
    by.orderLabels(IntStream.range(1, rows).anyMatch(row -> by.key(row) < by.key(row - 1)));
    for (int group : by.inOrder()) {
      String name = by.label(group) + (measures.size() > 1 ? ": " + measure : "");
      series.add(series(name, y, values, members.get(group).toIntArray()));
    }
  }

  private Series series(String name, Column<?> y, double[] values, int[] members) {
    return new Series(
        name,
        IntStream.of(members).map(x::key).toArray(),
        IntStream.of(members).mapToDouble(row -> values[row]).toArray(),
        i ->
            y instanceof LongColumn && !y.isMissing(members[i])
                ? y.getString(members[i])
                : Series.spell(values[members[i]]));
  }

  /**
   * Keeps the largest series, in their order. In a stack the rest are one, so that totals stay
   * true.
   */
  void keepSeries(int most, String noun) {
    if (series.size() <= most) {
      return;
    }
    int kept = options.stacked ? most - 1 : most;
    BitSet largest = new BitSet();
    IntStream.of(largest(series.stream().mapToDouble(Series::weight).toArray(), kept))
        .forEach(largest::set);
    List<Series> rest =
        IntStream.range(0, series.size())
            .filter(i -> !largest.get(i))
            .mapToObj(series::get)
            .toList();
    String all = Figures.count(series.size());
    series = new ArrayList<>(largest.stream().mapToObj(series::get).toList());
    if (options.stacked) {
      series.add(Series.sum(Figures.count(rest.size()) + " others", rest));
    } else {
      notes.add("The " + kept + " largest of " + all + " " + noun + ".");
    }
  }

  /** The indexes of the largest values, the largest and then the first of equal ones first. */
  static int[] largest(double[] values, int count) {
    int[] order = IntStream.range(0, values.length).toArray();
    double[] negated = Arrays.stream(values).map(value -> 0 - value).toArray();
    DoubleArrays.radixSortIndirect(order, negated, true);
    return Arrays.copyOf(order, Math.min(count, order.length));
  }

  /** A bar or a cell has one value. */
  void addUpRepeats() {
    if (repeats()) {
      summed = true;
      series = series.stream().map(one -> Series.sum(one.name(), List.of(one))).toList();
      notes.add("Rows with the same " + keyNames() + " are added up.");
    }
  }

  /** Whether a series has several values at one place. */
  boolean repeats() {
    return series.stream().anyMatch(one -> new IntOpenHashSet(one.keys()).size() < one.size());
  }

  String keyNames() {
    return x.name() + (by == null ? "" : " and " + by.name());
  }

  /** Counts come with the largest first, and a line through them in that order only falls. */
  void orderLabels() {
    double[] first = series.isEmpty() ? new double[0] : series.get(0).values();
    x.orderLabels(
        measures.equals(List.of("count"))
            && IntStream.range(1, first.length).allMatch(i -> first[i] <= first[i - 1]));
  }

  /** Whether a value has a place on its scale. */
  boolean onScale(double value) {
    return Double.isFinite(value) && (!options.log || value > 0);
  }

  boolean onAxis(int key) {
    return Double.isFinite(x.at(key)) && (!options.logX || x.at(key) > 0);
  }

  /** The indexes of a series' values that have a place along both axes. */
  IntStream drawn(Series one) {
    return one.indexes().filter(i -> onScale(one.values()[i]) && onAxis(one.keys()[i]));
  }

  double[] drawnValues() {
    return series.stream()
        .flatMapToDouble(one -> drawn(one).mapToDouble(i -> one.values()[i]))
        .toArray();
  }

  /** The first and last place along x that has a row. */
  DoubleSummaryStatistics span() {
    return series.stream()
        .flatMapToInt(one -> IntStream.of(one.keys()))
        .filter(this::onAxis)
        .mapToDouble(x::at)
        .summaryStatistics();
  }

  /** Whether rows are missing between the first place and the last. */
  boolean hasGaps() {
    int[] keys = x.inOrder();
    double gap = x.spacing().gap();
    return IntStream.range(1, keys.length).anyMatch(i -> x.at(keys[i]) - x.at(keys[i - 1]) > gap);
  }

  /** Counts the values that have no place. */
  void noteLeftOut() {
    long missing = 0;
    long offScale = 0;
    for (Series one : series) {
      long finite =
          one.indexes()
              .filter(i -> Double.isFinite(one.values()[i]) && Double.isFinite(x.at(one.keys()[i])))
              .count();
      missing += one.size() - finite;
      offScale += finite - drawn(one).count();
    }
    String noun = measures.size() > 1 || summed ? "point" : "row";
    if (missing > 0) {
      notes.add(missing(missing, noun));
    }
    if (offScale > 0) {
      notes.add(
          "Not drawn: "
              + Figures.count(offScale, noun)
              + " at or below zero, which a log scale lacks.");
    }
  }

  static String missing(long count, String noun) {
    return "Not drawn: " + Figures.count(count, noun) + " with a missing or infinite value.";
  }

  /** The kind of chart and its extremes, in words. */
  String summary(String kind) {
    String start = kind + " of " + Figures.count(rows, "row");
    return extreme(-1)
            .map(least -> start + ": lowest " + least + ", highest " + extreme(1).orElseThrow())
            .orElse(start)
        + ".";
  }

  private Optional<String> extreme(int sign) {
    Series holder = null;
    int index = 0;
    for (Series one : series) {
      int best =
          drawn(one)
              .reduce((a, b) -> sign * one.values()[b] > sign * one.values()[a] ? b : a)
              .orElse(-1);
      if (best >= 0
          && (holder == null || sign * one.values()[best] > sign * holder.values()[index])) {
        holder = one;
        index = best;
      }
    }
    if (holder == null) {
      return Optional.empty();
    }
    String of = series.size() > 1 ? " for " + Labels.fit(holder.name(), 200) : "";
    return Optional.of(
        holder.label(index) + " at " + Labels.fit(x.label(holder.keys()[index]), 200) + of);
  }

  String title() {
    return options.title != null ? options.title : Labels.sentence(yName() + " by " + keyNames());
  }

  String yName() {
    int last = measures.size() - 1;
    String names =
        last == 0
            ? measures.get(0)
            : String.join(", ", measures.subList(0, last)) + " and " + measures.get(last);
    return summed ? "sum of " + names : names;
  }

  /** Empty if no column divides the rows. */
  String byName() {
    return by == null ? "" : by.name();
  }

  Positions x() {
    return x;
  }

  List<Series> series() {
    return series;
  }

  /** A chart adds its own. */
  List<String> notes() {
    return notes;
  }

  ChartOptions options() {
    return options;
  }
}
