package mapbook.benchmark;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import mapbook.kernel.client.KernelClient;
import mapbook.tpch.Tpch;

/** The rows that time queries. */
record SqlRows(KernelClient kernel, Path folder, Report report) {
  private static final int QUERIES = 22;
  private static final String SAVE_ROWS =
      """
      { var lines = new ArrayList<String>(); var all = q.table();
        for (var row : all) {
          lines.add(String.join("\\t", all.columns().stream().map(c -> "" + c.get(row.getRowNumber())).toList()));
        }
        java.nio.file.Files.write(java.nio.file.Path.of("rows.tsv"), lines); }""";

  /** Runs a query, and gives a way to its rows that is not timed. */
  interface Tool {
    Callable<List<String>> run(String sql) throws Exception;
  }

  void small() throws Exception {
    Files.writeString(folder.resolve("small.csv"), "word\nto\nbe\nor\nnot\nto\nbe\n");
    String query =
        "%%sql --as q\nselect word, count(*) n from 'small.csv' group by word order by n desc, word";
    Files.writeString(folder.resolve("small.txt"), "to be or not to be\n");
    double words = Timing.median(20, 15, () -> Kernel.run(kernel, "%wordcount small.txt --as q"));
    Timing peer = new Timing("`%wordcount`", words, digest(rows()));
    double ours = Timing.median(20, 15, () -> Kernel.run(kernel, query));
    report.row(
        "`%%sql` with GROUP BY and ORDER BY, six rows",
        new Timing("Mapbook", ours, digest(rows())), peer);
  }

  void scans() throws Exception {
    String query =
        "select method, status, count(*) n, sum(bytes) sent from %s where path like '/shop/%%' and bytes > 100 group by method, status";
    Traffic files = Traffic.write(folder);
    for (Path file : List.of(files.csv(), files.json(), files.log())) {
      String table = DuckDb.literal(file);
      double ours =
          Timing.median(2, 5, () -> Kernel.run(kernel, "%%sql --as q\n" + query.formatted(table)));
      report.row(
          "Filter and group `%s`, %d MB"
              .formatted(file.getFileName(), Files.size(file) / 1_000_000),
          new Timing("Mapbook", ours, digest(rows())),
          DuckDb.time(query.formatted(file.equals(files.log()) ? DuckDb.accessLog(file) : table)));
    }
  }

  void tpch(double scale, boolean parquet) throws Exception {
    if (Files.notExists(folder.resolve("lineitem.csv"))) {
      Tpch.write(folder, scale);
    }
    if (parquet) {
      DuckDb.writeParquet(folder);
    }
    for (String table : Tpch.tables()) {
      Kernel.run(kernel, "%table " + table + " " + table + (parquet ? ".parquet" : ".csv"));
    }
    List<Timing> ours =
        each(
            "Mapbook",
            sql -> {
              Kernel.run(kernel, "%%sql --as q\n" + sql);
              return this::rows;
            });
    String work = "TPC-H from " + (parquet ? "Parquet" : "CSV");
    for (List<Timing> peer : List.of(DuckDb.tpch(folder, parquet), Spark.tpch(folder, parquet))) {
      for (int i = 0; i < QUERIES; i++) {
        report.row(work + ", query " + (i + 1), ours.get(i), peer.get(i));
      }
      report.row(work + ", geometric mean", mean(ours), mean(peer));
    }
  }

  private List<String> rows() throws IOException {
    Kernel.run(kernel, SAVE_ROWS);
    return Files.readAllLines(folder.resolve("rows.tsv"));
  }

  /** Each query once, after three of them have warmed the tool up. */
  static List<Timing> each(String name, Tool tool) throws Exception {
    for (int number : List.of(1, 3, 13)) {
      tool.run(Tpch.query(number));
    }
    List<Timing> timings = new ArrayList<>();
    for (int number = 1; number <= QUERIES; number++) {
      String sql = Tpch.query(number);
      long start = System.nanoTime();
      Callable<List<String>> rows = tool.run(sql);
      double millis = (System.nanoTime() - start) / 1e6;
      timings.add(new Timing(name, millis, digest(rows.call())));
    }
    return timings;
  }

  private static Timing mean(List<Timing> timings) {
    Digest all = new Digest(true);
    timings.forEach(timing -> all.add(timing.answer()));
    return new Timing(
        timings.get(0).tool(),
        Math.exp(
            timings.stream()
                .mapToDouble(timing -> Math.log(timing.millis()))
                .average()
                .orElseThrow()),
        all.toString());
  }

  static String digest(List<String> rows) {
    Digest digest = new Digest(false);
    rows.forEach(
        row ->
            digest.add(
                Arrays.stream(row.split("\t", -1))
                    .map(SqlRows::rounded)
                    .collect(Collectors.joining("\t"))));
    return digest.toString();
  }

  /**
   * The peers add doubles, so eight digits count. The nudge keeps an exact half from going either
   * way.
   */
  private static String rounded(String field) {
    return field.matches("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?")
        ? new BigDecimal(field)
            .multiply(new BigDecimal("1.00000000003"))
            .round(new MathContext(8))
            .stripTrailingZeros()
            .toPlainString()
        : field;
  }
}
