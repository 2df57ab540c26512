package mapbook.benchmark;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import mapbook.tpch.Tpch;

/** The same questions in DuckDB, on all cores. */
final class DuckDb {
  private static final String NAME = "DuckDB";

  private DuckDb() {}

  /** Only the top rows are timed, though Mapbook also writes all the others. */
  static Timing wordCount(Path file) throws Exception {
    String counts =
        "SELECT word, count(*) AS n FROM (SELECT unnest(string_split(line, ' ')) AS word FROM %s) WHERE word <> '' GROUP BY word"
            .formatted(lines(file));
    try (Connection db = connect()) {
      double millis =
          Timing.median(1, 3, () -> query(db, counts + " ORDER BY n DESC LIMIT 20", row -> {}));
      Digest digest = new Digest(false);
      query(db, "SELECT word || chr(9) || n FROM (" + counts + ")", digest::add);
      return new Timing(NAME, millis, digest.toString());
    }
  }

  static Timing grep(Path file, String pattern, boolean ignoreCase) throws Exception {
    String sql =
        "SELECT count(*) FROM %s WHERE regexp_matches(line, '%s'%s)"
            .formatted(lines(file), pattern, ignoreCase ? ", 'i'" : "");
    try (Connection db = connect()) {
      double millis = Timing.median(2, 5, () -> query(db, sql, row -> {}));
      return new Timing(NAME, millis, query(db, sql, row -> {}));
    }
  }

  /** A table of the fields in an access log's lines, as far as the last one that queries use. */
  static String accessLog(Path file) {
    return """
        (SELECT f.method, f.path, f.status::BIGINT AS status, try_cast(f.bytes AS BIGINT) AS bytes FROM (SELECT regexp_extract(line,
          '^\\S+ \\S+ \\S+ \\[[^]]+\\] "(\\S+) (\\S+) [^"]*" (\\d+) (\\S+)', ['method', 'path', 'status', 'bytes']) AS f FROM %s))"""
        .formatted(lines(file));
  }

  static Timing time(String sql) throws Exception {
    try (Connection db = connect()) {
      return new Timing(
          NAME, Timing.median(2, 5, () -> rows(db, sql)), SqlRows.digest(rows(db, sql)));
    }
  }

  /** It is told the columns' types, and reads the files anew for each query. */
  static List<Timing> tpch(Path folder, boolean parquet) throws Exception {
    try (Connection db = connect();
        Statement statement = db.createStatement()) {
      for (String table : Tpch.tables()) {
        statement.execute(
            "CREATE VIEW %s AS FROM %s"
                .formatted(
                    table,
                    parquet ? literal(folder.resolve(table + ".parquet")) : csv(folder, table)));
      }
      return SqlRows.each(
          NAME,
          sql -> {
            List<String> rows = rows(db, sql);
            return () -> rows;
          });
    }
  }

  /** Writes each of TPC-H's tables as Parquet, with DuckDB's defaults. */
  static void writeParquet(Path folder) throws SQLException {
    try (Connection db = connect();
        Statement statement = db.createStatement()) {
      for (String table : Tpch.tables()) {
        statement.execute(
            "COPY (FROM %s) TO %s"
                .formatted(csv(folder, table), literal(folder.resolve(table + ".parquet"))));
      }
    }
  }

  private static String csv(Path folder, String table) {
    String columns =
        Tpch.columns(table).entrySet().stream()
            .map(column -> column.getKey() + ": '" + column.getValue() + "'")
            .collect(Collectors.joining(", "));
    return "read_csv(%s, header = true, auto_detect = false, columns = {%s})"
        .formatted(literal(folder.resolve(table + ".csv")), columns);
  }

  static String literal(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }

  private static List<String> rows(Connection db, String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = db.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      for (int width = result.getMetaData().getColumnCount(); result.next(); ) {
        StringJoiner row = new StringJoiner("\t");
        for (int i = 1; i <= width; i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }

  private static Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:duckdb:");
  }

  private static String lines(Path file) {
    return ("read_csv(%s, columns = {line: 'VARCHAR'}, delim = chr(1), quote = '', escape = '',"
            + " header = false, auto_detect = false)")
        .formatted(literal(file));
  }

  /** Passes on the first column of each row, and returns the last row's. */
  private static String query(Connection db, String sql, Consumer<String> rows)
      throws SQLException {
    String last = "";
    try (Statement statement = db.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        last = result.getString(1);
        rows.accept(last);
      }
    }
    return last;
  }
}
