package mapbook.sql.query;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mapbook.api.RunOptions;
import mapbook.api.UserError;
import mapbook.jobs.Wiring;
import mapbook.jobs.model.JobSnapshot;
import mapbook.jobs.run.Run;
import mapbook.sql.parse.Catalog;
import mapbook.sql.table.TableOptions;
import mapbook.sql.table.Tables;
import mapbook.tasks.sql.JobPlan;
import mapbook.tasks.table.Schema;
import mapbook.tasks.table.StoredTable;
import mapbook.tasks.table.TableReader;
import mapbook.tasks.text.Source;
import org.apache.hadoop.conf.Configuration;

/** The same tables in Mapbook and in DuckDB, to put the same query to both. */
final class TwoEngines implements Catalog, AutoCloseable {
  /** How a query is run. */
  record Mode(Map<String, String> settings, Integer reducers, boolean textbook) {
    static final Mode USUAL = new Mode(Map.of(), null, false);

    /**
     * As if all were large: several splits and reducers, no broadcast, and every buffer on disk.
     */
    static final Mode CRAMPED =
        new Mode(
            Map.of(
                Query.BROADCAST,
                "0",
                JobPlan.MEMORY,
                "200",
                "mapreduce.input.fileinputformat.split.maxsize",
                "400"),
            3,
            false);

    static final Mode TEXTBOOK = new Mode(Map.of(), null, true);
  }

  final Map<String, Object> variables = new HashMap<>();

  /** Those of the latest query. */
  List<JobSnapshot> jobs = List.of();

  Schema schema;

  private final Path folder;
  private final Connection duck = DriverManager.getConnection("jdbc:duckdb:");
  private final Map<String, StoredTable> tables = new HashMap<>();

  TwoEngines(Path folder) throws SQLException {
    this.folder = folder;
    execute("set threads = 1");
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = duck.createStatement()) {
      statement.execute(sql);
    }
  }

  /** The columns are as --columns takes them, and the lines have no header. */
  void add(String name, String columns, String lines) throws IOException, SQLException {
    List<String> each = List.of(columns.split(", "));
    Path file =
        Files.writeString(
            folder.resolve(name + ".csv"),
            each.stream()
                    .map(column -> column.split(" ")[0])
                    .collect(Collectors.joining(",", "", "\n"))
                + lines);
    TableOptions usual = TableOptions.DEFAULTS;
    open(
        name,
        file,
        new TableOptions(
            null,
            each,
            null,
            new TableOptions.Csv(',', true, true),
            usual.values(),
            usual.encoding(),
            false,
            false,
            ""));
  }

  /** DuckDB takes the types that Mapbook finds. */
  void open(String name, Path file, TableOptions options) throws IOException, SQLException {
    StoredTable table = stored(name, file, options);
    tables.put(name, table);
    Schema found = table.schema();
    String types =
        IntStream.range(0, found.size())
            .mapToObj(
                i ->
                    "'"
                        + found.name(i)
                        + "': '"
                        + found
                            .type(i)
                            .toString()
                            .replace("integer", "bigint")
                            .replace("(38,", "(15,")
                        + "'")
            .collect(Collectors.joining(", "));
    execute(
        "create or replace table \""
            + name
            + "\" as from read_csv('"
            + file
            + "', header = true, auto_detect = false, delim = ',', columns = {"
            + types
            + "})");
  }

  /** The rows of DuckDB's query become a table, which Mapbook reads from Parquet. */
  void addParquet(String name, String query) throws IOException, SQLException {
    Path file = folder.resolve(name + ".parquet");
    execute("create or replace table " + name + " as " + query);
    execute("copy " + name + " to '" + file + "' (row_group_size 4096)");
    tables.put(name, stored(name, file, TableOptions.DEFAULTS));
  }

  private static StoredTable stored(String name, Path file, TableOptions options)
      throws IOException {
    return Tables.open(
        new Configuration(),
        List.of(new Source(new org.apache.hadoop.fs.Path(file.toUri()), name)),
        options);
  }

  void add(String name, StoredTable table) {
    tables.put(name, table);
  }

  @Override
  public Entry table(String name, Quotes quotes) {
    return Optional.ofNullable(tables.get(name.toLowerCase(Locale.ROOT)))
        .map(table -> new Entry(table, name))
        .orElseThrow(() -> new UserError("There is no table " + name + "."));
  }

  @Override
  public Object value(String name) {
    return variables.get(name);
  }

  @Override
  public String didYouMean(String typed, Collection<String> names) {
    return "";
  }

  List<List<Object>> ours(String sql, Mode mode) throws Exception {
    Query query = Query.of(sql, this);
    List<List<Object>> rows = new ArrayList<>();
    try (Run run =
        new Run(
            Wiring.workspace(),
            new RunOptions(null, false, mode.reducers(), mode.settings(), false, false))) {
      run.execute(
          () -> {
            try (TableReader reader = query.run(run, mode.textbook()).open(new Configuration())) {
              schema = reader.row().schema();
              while (reader.next()) {
                rows.add(IntStream.range(0, schema.size()).mapToObj(reader.row()::get).toList());
              }
            }
            return rows;
          });
      jobs = run.jobs().stream().map(job -> job.snapshot()).toList();
    }
    return rows;
  }

  List<List<Object>> theirs(String sql) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (Statement statement = duck.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(
              result.getObject(i) instanceof Timestamp
                  ? result.getObject(i, LocalDateTime.class)
                  : result.getObject(i));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  /** The rows must come in the same order if the query ends in ORDER BY. */
  void assertAgree(String sql, Mode mode) throws Exception {
    boolean ordered = sql.replaceAll("\\([^()]*\\)", "").matches("(?is).*order\\s+by[^()]*");
    List<List<Object>> expected = theirs(sql);
    List<List<Object>> actual = assertDoesNotThrow(() -> ours(sql, mode), sql);
    if (!ordered) {
      expected.sort(Comparator.comparing(TwoEngines::roughly));
      actual.sort(Comparator.comparing(TwoEngines::roughly));
    }
    for (int i = 0; i < Math.max(expected.size(), actual.size()); i++) {
      List<Object> theirs = i < expected.size() ? expected.get(i) : List.of();
      List<Object> ours = i < actual.size() ? actual.get(i) : List.of();
      if (ours.size() != theirs.size()
          || !IntStream.range(0, ours.size()).allMatch(at -> same(ours.get(at), theirs.get(at)))) {
        throw new AssertionError(
            "Row %d is %s, and in DuckDB %s; %d rows against %d, for%n%s"
                .formatted(i + 1, ours, theirs, actual.size(), expected.size(), sql));
      }
    }
  }

  private static String roughly(List<Object> row) {
    return row.stream()
        .map(
            value ->
                value instanceof Number number
                    ? String.format(Locale.ROOT, "%.5f", number.doubleValue() + 1e-8)
                    : String.valueOf(value))
        .toList()
        .toString();
  }

  private static boolean same(Object ours, Object theirs) {
    if (!(ours instanceof Number a) || !(theirs instanceof Number b)) {
      return String.valueOf(ours).equals(String.valueOf(theirs));
    }
    if (a instanceof Double || b instanceof Double || b instanceof Float) {
      return Double.compare(a.doubleValue(), b.doubleValue()) == 0
          || Math.abs(a.doubleValue() - b.doubleValue())
              <= 1e-9 * Math.max(1, Math.min(Math.abs(a.doubleValue()), Math.abs(b.doubleValue())));
    }
    return new BigDecimal(a.toString()).compareTo(new BigDecimal(b.toString())) == 0;
  }

  @Override
  public void close() throws SQLException {
    duck.close();
  }
}
