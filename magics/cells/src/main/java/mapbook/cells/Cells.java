package mapbook.cells;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import mapbook.api.Argument;
import mapbook.api.JobOptions;
import mapbook.api.Notebook;
import mapbook.api.Output;
import mapbook.cells.chart.ChartMagic;
import mapbook.cells.check.CheckMagic;
import mapbook.cells.cluster.BlocksMagic;
import mapbook.cells.cluster.ClusterMagic;
import mapbook.cells.compare.CompareMagic;
import mapbook.cells.export.ExportMagic;
import mapbook.cells.grep.GrepMagic;
import mapbook.cells.hadoop.HadoopMagic;
import mapbook.cells.hadoop.ShellCommands;
import mapbook.cells.history.CountersMagic;
import mapbook.cells.history.JobsMagic;
import mapbook.cells.history.KillMagic;
import mapbook.cells.history.LogsMagic;
import mapbook.cells.job.JobRunner;
import mapbook.cells.job.JobView;
import mapbook.cells.junit.JUnitMagic;
import mapbook.cells.kv.KvCellMagic;
import mapbook.cells.kv.KvCountMagic;
import mapbook.cells.kv.KvMagic;
import mapbook.cells.magic.Magics;
import mapbook.cells.markdown.MarkdownMagic;
import mapbook.cells.program.IdlePrograms;
import mapbook.cells.program.MapReduceCellMagic;
import mapbook.cells.program.MapReduceMagic;
import mapbook.cells.program.SourceMagic;
import mapbook.cells.program.Workbench;
import mapbook.cells.rerun.RerunMagic;
import mapbook.cells.results.Results;
import mapbook.cells.sql.SqlMagic;
import mapbook.cells.streaming.StreamingMagic;
import mapbook.cells.table.FileTable;
import mapbook.cells.table.HeadMagic;
import mapbook.cells.table.TableMagic;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;
import mapbook.cells.view.TableView;
import mapbook.cells.wordcount.CellWordCountMagic;
import mapbook.cells.wordcount.WordCountMagic;
import mapbook.jobs.JobResult;
import mapbook.jobs.Wiring;
import mapbook.jobs.cluster.Clusters;
import mapbook.jobs.engine.Workspace;
import mapbook.jobs.files.NotebookFolder;
import mapbook.jobs.program.Jars;
import mapbook.jobs.table.TablesawFixes;
import mapbook.usercode.source.Javac;
import mapbook.usercode.source.KeptClasses;
import mapbook.usercode.source.KeptSources;
import mapbook.usercode.source.Origin;
import tech.tablesaw.api.Table;

/** What this module adds to a kernel: the job magics, and the views of jobs and tables. */
public final class Cells {
  private final Workspace workspace = Wiring.workspace();
  private final KeptSources kept = new KeptSources();
  private final Javac javac = new Javac();
  private final KeptClasses keptClasses = new KeptClasses(kept, javac);
  private final Clusters clusters = new Clusters(workspace);

  /** The job and cluster magics. They are lambdas so that no class loads before its first use. */
  public Magics magics() {
    Magics magics = new Magics(new JobRunner(workspace));
    Results results = new Results(workspace);
    Workbench bench = new Workbench(javac, kept, new Jars(workspace.scratch()));
    magics.add("%wordcount", () -> new WordCountMagic(results));
    magics.add("%%wordcount", () -> new CellWordCountMagic());
    magics.add("%grep", () -> new GrepMagic());
    magics.add("%table", () -> new TableMagic());
    magics.add("%head", () -> new HeadMagic());
    magics.add("%%sql", () -> new SqlMagic());
    magics.add("%%mapreduce", () -> new MapReduceCellMagic(bench));
    magics.add("%mapreduce", () -> new MapReduceMagic(bench));
    magics.add("%%source", () -> new SourceMagic(bench));
    magics.add("%%streaming", () -> new StreamingMagic());
    magics.add("%hadoop", () -> new HadoopMagic.Hadoop());
    magics.add("%hdfs", () -> new HadoopMagic.Hdfs());
    magics.add("%mapred", () -> new HadoopMagic.Mapred());
    magics.add("%yarn", () -> new HadoopMagic.Yarn());
    magics.add("%kvcount", () -> new KvCountMagic());
    magics.add("%kv", () -> new KvMagic());
    magics.add("%%kv", () -> new KvCellMagic());
    magics.add("%cluster", () -> new ClusterMagic(clusters));
    Map<String, Set<String>> drawnBlocks = new HashMap<>();
    magics.add("%blocks", () -> new BlocksMagic(clusters, drawnBlocks));
    magics.add("%jobs", () -> new JobsMagic(results));
    magics.add("%kill", () -> new KillMagic(results));
    magics.add("%logs", () -> new LogsMagic(results));
    magics.add("%counters", () -> new CountersMagic(results));
    magics.add("%compare", () -> new CompareMagic(results));
    magics.add("%chart", () -> new ChartMagic(results));
    magics.add("%%markdown", () -> new MarkdownMagic());
    magics.add("%export", () -> new ExportMagic(results));
    magics.add("%rerun", () -> new RerunMagic(new JobRunner(workspace)));
    magics.add("%%junit", () -> new JUnitMagic(bench));
    magics.add("%check", () -> new CheckMagic(results));
    return magics;
  }

  /**
   * Runs a cell, shows the jobs that it submits and waits for them. Throws if one fails, and kills
   * them if the thread is interrupted.
   */
  public void run(Notebook notebook, Callable<?> cell) throws Exception {
    new JobRunner(workspace).runCell(notebook, cell);
  }

  /** The classes of programs, for plain cells. */
  public KeptClasses keptClasses() {
    return keptClasses;
  }

  /** How to run a program that a plain cell has only declared. */
  public Optional<Output> adviceOnDeclaring(Origin cell) {
    return IdlePrograms.declared(cell).map(advice -> Piece.note(Look.ACCENT, advice).output());
  }

  /** Drops the source that a cell has kept, since it is about to run again or was deleted. */
  public void forget(String cellId) {
    kept.forget(cellId);
  }

  /** Keeps an earlier result from passing for that of a magic which failed, or was not reached. */
  public void failed(Notebook notebook, String magic, List<Argument> arguments) {
    Optional<String> variable =
        magic.equals("%table")
            ? arguments.stream()
                .map(Argument::text)
                .findFirst()
                .filter(name -> notebook.variable(name).orElse(null) instanceof FileTable)
            : JobOptions.variableIn(arguments);
    variable
        .filter(name -> notebook.variable(name).isPresent())
        .ifPresent(name -> notebook.bind(name, failedResult(name)));
  }

  private static JobResult failedResult(String name) {
    return new JobResult(
        () -> {
          throw Notebook.outdated(name);
        },
        CompletableFuture.completedFuture(name));
  }

  /** The view of a table or a job's result. */
  public Optional<Output> render(Object value) {
    if (value instanceof Table table) {
      return Optional.of(TableView.of(table).asResult().output());
    }
    if (value instanceof FileTable files) {
      return Optional.of(Piece.caption(files.options().command() + "\n" + files.schema()).output());
    }
    return value instanceof JobResult result ? Optional.of(JobView.of(result)) : Optional.empty();
  }

  /** What a shell command needs in its environment to find {@code hadoop} and its siblings. */
  public Map<String, String> shellEnvironment() {
    return ShellCommands.environment(workspace.scratch(), clusters);
  }

  /** Tells Hadoop of the kernel's new working folder. */
  public void workIn(Path folder) {
    NotebookFolder.workIn(folder);
  }

  public Path workingFolder() {
    return NotebookFolder.working();
  }

  /** A path that nothing uses yet, in a private folder that goes with the kernel. */
  public Path scratchPath(String kind) {
    return workspace.scratch().newPath(kind);
  }

  /** Lets Tablesaw use the readers and writers among new libraries. */
  public void librariesAdded(List<Path> paths, ClassLoader loader) {
    if (paths.stream().anyMatch(path -> path.toString().contains("tablesaw"))) {
      TablesawFixes.findModules(loader);
    }
  }

  /** Waits for background jobs and their drivers. Calls {@code waiting} first, if there are any. */
  public void awaitIdle(Runnable waiting) throws InterruptedException {
    workspace.awaitIdle(waiting);
  }

  /** Run them on a background thread, when the kernel is idle. */
  public WarmUpJobs warmUpJobs() {
    return new WarmUpJobs(Wiring.aside(), javac);
  }

  /** Kills jobs, stops a started cluster and removes scratch files. */
  public void close() {
    workspace.close();
  }
}
