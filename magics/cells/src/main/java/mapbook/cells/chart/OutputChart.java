package mapbook.cells.chart;

import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import mapbook.api.ChartKind;
import mapbook.api.Output;
import mapbook.cells.view.Figures;
import mapbook.jobs.result.Preview;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.Table;

/**
 * The chart under a job: the one that {@code --chart} names, or the one that its columns call for.
 */
public final class OutputChart {
  /** Up to here, an output is read whole for a chart that nobody asked for. */
  private static final int MOST_ROWS = 20_000;

  private static final int MOST_GROUPED_BARS = 40;
  private static final int MOST_COLUMNS = 16;

  private final Preview preview;
  private final Supplier<Table> all;

  /** The table of all rows is only read if the preview will not do. */
  public OutputChart(Preview preview, Supplier<Table> all) {
    this.preview = preview;
    this.all = preview.rows().rowCount() == preview.total() ? preview::rows : all;
  }

  /** Throws a {@link mapbook.api.UserError} if the columns do not suit the kind. */
  public Output of(ChartKind kind) {
    if (kind != ChartKind.BAR || preview.rows().isEmpty() || overTime()) {
      return Charts.output(Charts.of(kind, all.get(), new ChartOptions()));
    }
    ChartData data = mayHaveSeries() ? new ChartData(kind, all.get(), new ChartOptions()) : null;
    return Charts.output(
        data == null || data.byName().isEmpty() ? barsOfShownRows() : Charts.of(kind, data));
  }

  /** Only keys with numbers have an obvious chart, and one bar compares nothing. */
  public Optional<Output> fitting() {
    Table rows = preview.rows();
    int columns = rows.columnCount();
    if (columns < 2 || preview.total() < 2 || rows.isEmpty() || !isNumeric(columns - 1)) {
      return Optional.empty();
    }
    Optional<Chart> chart =
        mayHaveSeries() && preview.total() <= MOST_ROWS ? ofSeries() : Optional.empty();
    boolean oneKey =
        IntStream.range(1, columns).allMatch(this::isNumeric)
            && (columns == 2 || rows.column(0).countUnique() == rows.rowCount());
    return chart.or(() -> oneKey ? ofOneKey() : Optional.empty()).map(Charts::output);
  }

  private boolean isNumeric(int column) {
    return preview.rows().column(column) instanceof NumericColumn<?>;
  }

  private boolean overTime() {
    return Positions.of(preview.rows().column(0)).isTime();
  }

  /** Two keys and a measure, unless the second is a measure too. */
  private boolean mayHaveSeries() {
    Table rows = preview.rows();
    return rows.columnCount() == 3
        && (!isNumeric(1)
            || rows.column(0).countUnique() < rows.rowCount()
            || rows.column(1).countUnique() < rows.rowCount());
  }

  private Optional<Chart> ofSeries() {
    Table table = all.get();
    ChartData data = new ChartData(ChartKind.LINE, table, new ChartOptions());
    if (data.byName().isEmpty()) {
      data = new ChartData(ChartKind.SCATTER, table, new ChartOptions());
      boolean cloud = !data.byName().isEmpty() && data.x().kind() != Positions.Kind.LABEL;
      return cloud ? Optional.of(Charts.of(ChartKind.SCATTER, data)) : Optional.empty();
    }
    Positions x = data.x();
    int series = data.series().size();
    boolean few = series <= Pen.ALL.size();
    if (x.isTime() || (x.kind() == Positions.Kind.NUMBER && x.size() > Pen.ALL.size())) {
      boolean shared = x.isTime() || x.size() * 1.5 <= table.rowCount();
      return Optional.of(
          Charts.of(!few ? ChartKind.HEATMAP : shared ? ChartKind.LINE : ChartKind.SCATTER, data));
    }
    if (few && x.size() * series <= MOST_GROUPED_BARS) {
      return Optional.of(Charts.of(ChartKind.BAR, data));
    }
    ChartOptions options = new ChartOptions();
    if (x.size() > series) {
      // Long lists of labels read better down the side.
      options.x = table.column(1).name();
      options.by = table.column(0).name();
    }
    return Math.min(x.size(), series) <= MOST_COLUMNS
        ? Optional.of(Charts.of(ChartKind.HEATMAP, table, options))
        : Optional.empty();
  }

  private Optional<Chart> ofOneKey() {
    boolean part = preview.rows().rowCount() < preview.total();
    double[] last =
        Columns.values(preview.rows(), preview.rows().column(preview.rows().columnCount() - 1));
    boolean falling = IntStream.range(1, last.length).allMatch(row -> last[row] <= last[row - 1]);
    boolean rising =
        IntStream.range(1, last.length).allMatch(row -> isNumeric(0) && key(row) > key(row - 1));
    if (!overTime() && !(isNumeric(0) && part && (rising || !falling))) {
      return Optional.of(barsOfShownRows());
    }
    if (preview.total() > MOST_ROWS) {
      return preview.ranked() ? Optional.of(barsOfShownRows()) : Optional.empty();
    }
    Table table = all.get();
    Table ends = table.selectColumns(0, table.columnCount() - 1);
    ChartData data = new ChartData(ChartKind.LINE, ends, new ChartOptions());
    if (data.x().kind() == Positions.Kind.LABEL) {
      return Optional.of(barsOfShownRows());
    }
    if (data.repeats()) {
      return Optional.of(Charts.of(ChartKind.SCATTER, data));
    }
    // A line would fall apart where counts leave out the times that had none.
    boolean counts = data.x().isTime() && Axis.whole(data.drawnValues()) && data.hasGaps();
    return Optional.of(Charts.of(counts ? ChartKind.BAR : ChartKind.LINE, data));
  }

  private double key(int row) {
    return ((NumericColumn<?>) preview.rows().column(0)).getDouble(row);
  }

  private Chart barsOfShownRows() {
    Table rows = preview.rows();
    int bars = Math.min(rows.rowCount(), BarChart.MOST_BARS);
    ChartOptions options = new ChartOptions();
    options.top = bars;
    ChartData data = new ChartData(ChartKind.BAR, rows.first(bars), options);
    if (bars < preview.total()) {
      options.title =
          data.title() + (preview.ranked() ? ": top " : ": first ") + Figures.count(bars);
    }
    return BarChart.of(data);
  }
}
