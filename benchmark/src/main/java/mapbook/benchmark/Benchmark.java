package mapbook.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import mapbook.kernel.client.KernelClient;
import org.apache.hadoop.fs.FileUtil;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times whole cells beside other tools. It fails if any answers differ, and never for a time. */
@Command(
    name = "benchmark/run",
    mixinStandardHelpOptions = true,
    description = "Times whole cells of the real kernel beside stock Hadoop, DuckDB and Spark.")
public final class Benchmark implements Callable<Integer> {
  enum Row {
    TINY,
    WORDCOUNT,
    GREP,
    CHAIN,
    SORT,
    INDEX,
    JOIN,
    COMBINER,
    PLAIN,
    OTHERS,
    FILES,
    STREAMING,
    FIRST,
    LARGE,
    KERNEL,
    CLUSTER,
    SQL,
    SCANS,
    TPCH,
    PARQUET
  }

  @Parameters(
      index = "0",
      paramLabel = "CORPUS",
      description = "A file or folder of UTF-8 text, about 300 MB.")
  private Path source = Path.of("");

  @Parameters(
      index = "1..*",
      paramLabel = "MORE",
      description = "More of them, for the row WORDCOUNT.")
  private List<Path> more = List.of();

  @Option(
      names = "--rows",
      split = ",",
      paramLabel = "ROW",
      description = "Runs only these: ${COMPLETION-CANDIDATES}.")
  private List<Row> rows = List.of();

  @Option(
      names = "--peer-kernel",
      paramLabel = "JSON",
      description = "The kernel.json of another Java kernel, for the KERNEL rows.")
  private @Nullable Path peerKernel;

  @Option(names = "--scale", paramLabel = "N", description = "The scale of TPC-H, not 1.")
  private double scale = 1;

  @Option(names = "--kernel", required = true, hidden = true)
  private Path kernel = Path.of("");

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmark()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Set<Row> chosen = rows.isEmpty() ? EnumSet.allOf(Row.class) : EnumSet.copyOf(rows);
    Kernel mapbook = Kernel.read(kernel);
    Path folder = Files.createTempDirectory("mapbook-benchmark");
    try {
      Corpus corpus = Corpus.prepare(source, folder);
      System.out.printf(
          Locale.ROOT,
          "%,d MB of text; %d cores, %s on %s, Java %s%n%n",
          Files.size(corpus.whole()) / 1_000_000,
          Runtime.getRuntime().availableProcessors(),
          System.getProperty("os.name"),
          System.getProperty("os.arch"),
          System.getProperty("java.version"));
      Report report = new Report();
      try (KernelClient client = mapbook.launch(folder)) {
        JobRows jobs = new JobRows(client, corpus, folder, report);
        for (Row row : chosen) {
          run(row, jobs, corpus);
        }
      }
      KernelRows kernels = new KernelRows(mapbook, folder, report);
      if (chosen.contains(Row.FIRST)) {
        kernels.firstJob(corpus.fourLines());
      }
      if (chosen.contains(Row.LARGE)) {
        kernels.firstLargeCount(corpus.whole(), 2);
        kernels.firstLargeCount(corpus.whole(), 6);
        kernels.firstLargeProgram(corpus.whole(), 6);
      }
      if (chosen.contains(Row.KERNEL) && peerKernel != null) {
        kernels.cells(Kernel.read(peerKernel));
      } else if (chosen.contains(Row.KERNEL)) {
        System.out.println("\nThe rows for launch, Java cells and completion need --peer-kernel.");
      }
      try (KernelClient client = mapbook.launch(folder)) {
        SqlRows queries = new SqlRows(client, folder, report);
        if (chosen.contains(Row.SQL)) {
          queries.small();
        }
        if (chosen.contains(Row.SCANS)) {
          queries.scans();
        }
        if (chosen.contains(Row.TPCH)) {
          queries.tpch(scale, false);
        }
        if (chosen.contains(Row.PARQUET)) {
          queries.tpch(scale, true);
        }
      }
      if (chosen.contains(Row.CLUSTER)) {
        try (KernelClient client = mapbook.launch(folder)) {
          ClusterRows yarn = new ClusterRows(client, folder);
          yarn.wordCount("`%wordcount` on YARN, four lines", corpus.fourLines(), 5, report);
          yarn.wordCount("`%wordcount` on YARN", corpus.whole(), 1, report);
          yarn.pasted(corpus.whole(), report);
        }
      }
      return report.agreed() ? 0 : 1;
    } finally {
      FileUtil.fullyDelete(folder.toFile());
    }
  }

  private void run(Row row, JobRows jobs, Corpus corpus) throws Exception {
    switch (row) {
      case TINY -> jobs.fourLines();
      case WORDCOUNT -> {
        jobs.wordCount(String.valueOf(source.getFileName()), corpus.whole());
        for (Path text : more) {
          Path folder = Files.createTempDirectory(corpus.whole().resolveSibling(""), "more");
          jobs.wordCount(String.valueOf(text.getFileName()), Corpus.prepare(text, folder).whole());
          FileUtil.fullyDelete(folder.toFile());
        }
      }
      case GREP -> jobs.grep();
      case CHAIN -> jobs.chain();
      case SORT -> jobs.sort();
      case INDEX -> jobs.index();
      case JOIN -> jobs.join();
      case COMBINER -> jobs.pastedWordCount(true);
      case PLAIN -> jobs.pastedWordCount(false);
      case OTHERS -> jobs.wordCountBesideOthers();
      case FILES -> jobs.smallFiles();
      case STREAMING -> jobs.streaming();
      case FIRST, LARGE, KERNEL, CLUSTER, SQL, SCANS, TPCH, PARQUET -> {}
    }
  }
}
