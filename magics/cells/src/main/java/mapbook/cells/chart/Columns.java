package mapbook.cells.chart;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mapbook.api.UserError;
import mapbook.cells.magic.Spelling;
import mapbook.cells.view.Figures;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/** Finds the columns that a user means. */
final class Columns {
  private Columns() {}

  static Optional<Column<?>> find(Table table, String name) {
    return table.columns().stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst();
  }

  static Column<?> named(Table table, String name) {
    return find(table, name)
        .orElseThrow(
            () ->
                new UserError(
                    "There is no column '%s'.%s The columns are: %s"
                        .formatted(
                            name,
                            Spelling.didYouMean(name, table.columnNames()),
                            String.join(", ", table.columnNames()))));
  }

  /** The columns of a list such as "a,b", unless one has that very name. */
  static List<Column<?>> listed(Table table, String names) {
    return find(table, names).isPresent()
        ? List.of(named(table, names))
        : Stream.of(names.split(",", -1))
            .<Column<?>>map(name -> named(table, name.strip()))
            .toList();
  }

  static Column<?> lastNumeric(List<Column<?>> columns) {
    for (int i = columns.size() - 1; i >= 0; i--) {
      Column<?> column = columns.get(i);
      boolean blankText =
          column instanceof StringColumn
              && !column.isEmpty()
              && column.countMissing() == column.size();
      if (!blankText && (column instanceof NumericColumn<?> || numbers(column) != null)) {
        return column;
      }
    }
    throw new UserError(
        "A chart needs a column of numbers for its values, and there is none among: "
            + String.join(", ", columns.stream().map(Column::name).toList()));
  }

  /** The values of a column that must be numeric. */
  static double[] values(Table table, Column<?> column) {
    double[] values = numbers(column);
    if (values == null) {
      List<String> numeric =
          table.columns().stream()
              .filter(other -> numbers(other) != null)
              .map(Column::name)
              .toList();
      throw new UserError(
          "The column '%s' is not numeric. %s"
              .formatted(
                  column.name(),
                  numeric.isEmpty()
                      ? "Neither is any other."
                      : "Name one that is with --y: " + String.join(", ", numeric)));
    }
    return values;
  }

  /** A numeric column, or a text column of nothing but numbers, such as a job's keys. */
  static double @Nullable [] numbers(Column<?> column) {
    double[] numbers = new double[column.size()];
    for (int row = 0; row < numbers.length; row++) {
      if (column.isMissing(row)) {
        numbers[row] = Double.NaN;
      } else if (column instanceof NumericColumn<?> numeric) {
        numbers[row] = numeric.getDouble(row);
      } else if (Figures.NUMBER.matcher(column.getString(row).strip()).matches()) {
        numbers[row] = Double.parseDouble(column.getString(row));
      } else {
        return null;
      }
    }
    return numbers;
  }

  /** Whether no two rows have the same keys in both. */
  static boolean tellRowsApart(Positions one, Positions other, int rows) {
    LongSet seen = new LongOpenHashSet();
    return IntStream.range(0, rows)
        .allMatch(row -> seen.add((long) one.key(row) * other.size() + other.key(row)));
  }
}
