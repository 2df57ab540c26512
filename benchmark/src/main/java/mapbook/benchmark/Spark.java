package mapbook.benchmark;

import static org.apache.spark.sql.functions.desc;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import mapbook.tpch.Tpch;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The same questions in Spark SQL, on all cores. */
final class Spark {
  private Spark() {}

  /** Only the top rows are timed, though Mapbook also writes all the others. */
  static Timing wordCount(Path file, Path scratch) throws Exception {
    SparkSession spark = start(scratch);
    try {
      Digest digest = new Digest(false);
      counts(spark, file)
          .toLocalIterator()
          .forEachRemaining(row -> digest.add(row.getString(0) + "\t" + row.getLong(1)));
      double millis =
          Timing.median(0, 3, () -> counts(spark, file).orderBy(desc("count")).takeAsList(20));
      return new Timing("Spark", millis, digest.toString());
    } finally {
      spark.stop();
    }
  }

  /** It is told the columns' types, so that it reads no file twice. */
  static List<Timing> tpch(Path folder, boolean parquet) throws Exception {
    SparkSession spark = start(folder);
    try {
      for (String table : Tpch.tables()) {
        String columns =
            Tpch.columns(table).entrySet().stream()
                .map(column -> column.getKey() + " " + column.getValue())
                .collect(Collectors.joining(", "));
        Dataset<Row> rows =
            parquet
                ? spark.read().parquet(folder.resolve(table + ".parquet").toString())
                : spark
                    .read()
                    .option("header", true)
                    .schema(columns)
                    .csv(folder.resolve(table + ".csv").toString());
        rows.createTempView(table);
      }
      return SqlRows.each(
          "Spark",
          sql -> {
            List<Row> rows = spark.sql(sql).collectAsList();
            return () -> rows.stream().map(row -> row.mkString("\t")).toList();
          });
    } finally {
      spark.stop();
    }
  }

  private static SparkSession start(Path scratch) {
    return SparkSession.builder()
        .master("local[*]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.local.dir", scratch.toString())
        .config("spark.sql.warehouse.dir", scratch.resolve("warehouse").toString())
        .config("spark.sql.shuffle.partitions", Runtime.getRuntime().availableProcessors())
        .getOrCreate();
  }

  private static Dataset<Row> counts(SparkSession spark, Path file) {
    return spark
        .read()
        .text(file.toString())
        .selectExpr("explode(split(value, ' ')) AS word")
        .where("word <> ''")
        .groupBy("word")
        .count();
  }
}
