package mapbook.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mapbook.benchmark.programs.InvertedIndex;
import mapbook.benchmark.programs.Join;
import mapbook.benchmark.programs.Sort;
import mapbook.benchmark.programs.WordCount;
import mapbook.kernel.client.KernelClient;
import org.jspecify.annotations.Nullable;

/** The rows that time jobs in one warm kernel. */
final class JobRows {
  private static final String STOCK = "stock Hadoop";

  private final KernelClient kernel;
  private final Corpus corpus;
  private final Path folder;
  private final Report report;
  private final Map<Program, StockRun> stockRuns = new HashMap<>();
  private @Nullable Timing spark;
  private int outputs;

  private record StockRun(double millis, Path output) {}

  JobRows(KernelClient kernel, Corpus corpus, Path folder, Report report) {
    this.kernel = kernel;
    this.corpus = corpus;
    this.folder = folder;
    this.report = report;
  }

  void fourLines() throws Exception {
    Program program = Program.of(WordCount.class, corpus.fourLines(), true, 1);
    Timing ours = wordCount(corpus.fourLines(), 20, 15);
    report.row("`%wordcount`, four lines", ours, stock(program, 3, false));
  }

  void wordCount(String name, Path text) throws Exception {
    report.row("`%wordcount`, " + name, wordCount(text, 2, 5), DuckDb.wordCount(text));
  }

  void wordCountBesideOthers() throws Exception {
    Timing ours = wordCount(corpus.whole(), 1, 3);
    Program program = Program.of(WordCount.class, corpus.whole(), true, 1);
    report.row("`%wordcount`", ours, stock(program, 1, false));
    report.row("`%wordcount`", ours, spark());
  }

  void grep() throws Exception {
    for (String pattern :
        List.of(
            "whale",
            "whal(e|ing)",
            "Berlin|London|Paris",
            "[0-9]{4}",
            "[A-Z][a-z]+ing",
            "[a-z]+@[a-z]+",
            " +$",
            "e",
            "^[A-Z]",
            "^.{120,}$")) {
      grep(pattern, false);
    }
    grep("system", true);
  }

  private void grep(String pattern, boolean ignoreCase) throws Exception {
    String line = "%grep " + (ignoreCase ? "-i '" : "'") + pattern + "'";
    String cell = line + " '" + corpus.whole() + "' --as r";
    double millis = Timing.median(2, 5, () -> Kernel.run(kernel, cell));
    String rows = Files.readString(Kernel.result(kernel).resolve("part-r-00000")).strip();
    String count = rows.isEmpty() ? "0" : rows.substring(rows.lastIndexOf('\t') + 1);
    Timing peer = DuckDb.grep(corpus.whole(), pattern, ignoreCase);
    report.row("`" + line + "`", new Timing("Mapbook", millis, count), peer);
  }

  void pastedWordCount(boolean combine) throws Exception {
    String work = "Pasted WordCount " + (combine ? "with" : "without") + " combiner";
    Program program = Program.of(WordCount.class, corpus.whole(), combine, 1);
    Timing ours = pasted(program, 1, 3, false);
    report.row(work, ours, stock(program, 1, false));
    if (combine) {
      report.row(work, ours, spark());
    }
  }

  void sort() throws Exception {
    distinctKeys("Pasted sort", Program.of(Sort.class, corpus.sample()));
  }

  void index() throws Exception {
    distinctKeys("Pasted inverted index", Program.of(InvertedIndex.class, corpus.sample()));
  }

  void join() throws Exception {
    distinctKeys("Pasted join", Program.of(Join.class, corpus.left(), corpus.right()));
  }

  private void distinctKeys(String work, Program program) throws Exception {
    report.row(work, pasted(program, 1, 3, true), stock(program, 1, true));
  }

  void smallFiles() throws Exception {
    Program program = Program.of(WordCount.class, corpus.smallFiles(), true, 1);
    report.row(
        "Pasted WordCount, 2,000 small files",
        pasted(program, 1, 3, false),
        stock(program, 1, false));
  }

  void streaming() throws Exception {
    for (Scripts scripts : Scripts.values()) {
      double ours =
          Timing.median(1, 3, () -> Kernel.run(kernel, scripts.cell(corpus.sample(), newOutput())));
      Timing mapbook = new Timing("Mapbook", ours, Digest.ofParts(lastOutput(), true));
      warmStock();
      double theirs = Timing.median(0, 1, () -> scripts.runOnStock(corpus.sample(), newOutput()));
      report.row(
          "Streaming word count in " + scripts.language,
          mapbook,
          new Timing(STOCK, theirs, Digest.ofParts(lastOutput(), true)));
    }
  }

  void chain() throws Exception {
    Program program = Program.of(WordCount.class, corpus.fourLines(), true, 10);
    report.row("Ten chained tiny jobs", pasted(program, 3, 5, true), stock(program, 1, true));
  }

  private Timing wordCount(Path file, int warmUps, int runs) throws Exception {
    String cell = "%wordcount '" + file + "' --as r";
    double millis = Timing.median(warmUps, runs, () -> Kernel.run(kernel, cell));
    return new Timing("Mapbook", millis, Digest.ofParts(Kernel.result(kernel), false));
  }

  private Timing pasted(Program program, int warmUps, int runs, boolean ordered) throws Exception {
    double millis =
        Timing.median(warmUps, runs, () -> Kernel.run(kernel, program.cell(newOutput())));
    return new Timing("Mapbook", millis, Digest.ofParts(lastOutput(), ordered));
  }

  /** Stock Hadoop is too slow to repeat on large input, so it warms up on a part of it. */
  private void warmStock() throws Exception {
    if (stockRuns.isEmpty()) {
      Program.of(WordCount.class, corpus.right(), true, 1).runOnStock(newOutput());
    }
  }

  private Timing stock(Program program, int runs, boolean ordered) throws Exception {
    warmStock();
    StockRun run = stockRuns.get(program);
    if (run == null) {
      double millis = Timing.median(0, runs, () -> program.runOnStock(newOutput()));
      run = new StockRun(millis, lastOutput());
      stockRuns.put(program, run);
    }
    return new Timing(STOCK, run.millis, Digest.ofParts(run.output, ordered));
  }

  private Timing spark() throws Exception {
    if (spark == null) {
      spark = Spark.wordCount(corpus.whole(), newOutput());
    }
    return spark;
  }

  private Path newOutput() {
    outputs++;
    return lastOutput();
  }

  private Path lastOutput() {
    return folder.resolve("out" + outputs);
  }
}
