package mapbook.cells.view;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import mapbook.tasks.table.ValueText;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/** Shows a Tablesaw table. */
public final class TableView {
  private static final int WHOLE_ROWS = 60;
  private static final int END_ROWS = 15;
  private static final int COLUMNS = 30;

  private TableView() {}

  /** A long table keeps its head and tail. */
  public static Piece of(Table table) {
    String size =
        Figures.count(table.rowCount(), "row")
            + " × "
            + Figures.count(table.columnCount(), "column");
    if (table.rowCount() <= WHOLE_ROWS) {
      return Piece.of(List.of(rows(table, texts(table, 0, table.rowCount())), Piece.caption(size)));
    }
    List<List<String>> texts = texts(table, 0, END_ROWS);
    texts.add(Collections.nCopies(table.columnCount(), "⋮"));
    texts.addAll(texts(table, table.rowCount() - END_ROWS, table.rowCount()));
    return Piece.of(
        List.of(
            rows(table, texts),
            Piece.caption(size + "; the first and last " + END_ROWS + " rows are shown")));
  }

  /** Rows with the table's columns. Their texts have each digit, which Tablesaw's may not. */
  public static Piece rows(Table table, List<List<String>> texts) {
    List<Grid.Heading> headings = new ArrayList<>();
    List<List<String>> columns = new ArrayList<>();
    for (Column<?> column : table.columns().subList(0, Math.min(COLUMNS, table.columnCount()))) {
      int index = columns.size();
      boolean numeric = column instanceof NumericColumn<?>;
      List<String> cells = texts.stream().map(row -> row.get(index)).toList();
      headings.add(new Grid.Heading(column.name(), numeric));
      columns.add(numeric ? Numbers.column(column.name(), cells) : cells);
    }
    Grid grid = new Grid(headings);
    IntStream.range(0, texts.size())
        .forEach(row -> grid.add(columns.stream().map(cells -> cells.get(row)).toList()));
    return table.columnCount() <= COLUMNS
        ? grid.piece()
        : Piece.of(List.of(grid.piece(), Piece.caption("The first " + COLUMNS + " columns")));
  }

  private static List<List<String>> texts(Table table, int from, int to) {
    List<List<String>> texts = new ArrayList<>();
    IntStream.range(from, to)
        .forEach(row -> texts.add(table.columns().stream().map(c -> text(c, row)).toList()));
    return texts;
  }

  /** A value as a job's result spells it. */
  public static String text(Column<?> column, int row) {
    Object value = column.isMissing(row) ? null : column.get(row);
    return value == null ? "" : ValueText.of(value);
  }
}
