package mapbook.sql.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import mapbook.api.UserError;
import mapbook.jobs.files.PathSettings;
import mapbook.jobs.model.JobSnapshot;
import mapbook.jobs.run.Run;
import mapbook.sql.plan.Relation;
import mapbook.sql.plan.Size;
import mapbook.sql.plan.Stage;
import mapbook.sql.plan.StageRunner;
import mapbook.tasks.table.RowOutput;
import mapbook.tasks.table.StoredTable;
import mapbook.tasks.table.TableInput;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Runs each stage as soon as those that it reads have ended, so independent ones run side by side.
 */
final class HadoopStages implements StageRunner, AutoCloseable {
  /** Carries a job's failure, or an interrupt, out through the planner. */
  static final class Stopped extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Stopped(@Nullable Throwable cause) {
      super(cause);
    }
  }

  private record Output(StoredTable table, long rows) {}

  private final Run run;
  private final boolean rowByRow;
  private final Map<Stage, CompletableFuture<Output>> outputs = new ConcurrentHashMap<>();
  private final CompletableFuture<Output> failure = new CompletableFuture<>();
  private final List<Relation> submitted = new ArrayList<>();
  private final List<Thread> threads = new ArrayList<>();

  HadoopStages(Run run, boolean rowByRow) {
    this.run = run;
    this.rowByRow = rowByRow;
  }

  @Override
  public void start(Stage stage, boolean last) {
    CompletableFuture<Output> output = new CompletableFuture<>();
    List<Stage> earlier = List.copyOf(outputs.keySet());
    outputs.put(stage, output);
    Thread thread =
        new Thread(
            () -> {
              try {
                if (last) {
                  // The last job to start is the one whose result the user gets.
                  earlier.forEach(this::await);
                }
                output.complete(run(stage, last));
              } catch (Exception | Error e) {
                failure.completeExceptionally(e instanceof Stopped ? e.getCause() : e);
              }
            },
            "mapbook query " + stage.label());
    thread.setDaemon(true);
    threads.add(thread);
    thread.start();
  }

  private Output run(Stage stage, boolean last) throws Exception {
    List<StoredTable> mapped = stage.inputs.stream().map(input -> read(input.read())).toList();
    List<StoredTable> broadcast = stage.broadcasts.stream().map(this::read).toList();
    Job job;
    Path folder;
    // One at a time, since the run takes the inputs that it was last told of for the next job's.
    synchronized (this) {
      job = last ? run.newJob(stage.name) : Job.getInstance(Run.configuration());
      if (!last) {
        job.setJobName(stage.name);
        PathSettings.setOutput(
            job.getConfiguration(), run.engine().temporaryOutput(job.getConfiguration()));
      }
      folder = FileOutputFormat.getOutputPath(job);
      Stream.concat(stage.inputs.stream().map(Stage.Input::read), stage.broadcasts.stream())
          .map(
              read ->
                  read.from() instanceof Relation.Stored stored
                      ? stored.source()
                      : "job " + (submitted.indexOf(read.from()) + 1))
          .distinct()
          .forEach(run.notices()::reads);
      TableInput.setTables(job, mapped, broadcast);
      job.setInputFormatClass(rowByRow ? TableInput.EachRow.class : TableInput.Scans.class);
      job.setOutputFormatClass(RowOutput.class);
      RowOutput.setSchema(job, stage.output);
      stage.plan.configure(job, stage.reducers);
      job.submit();
      submitted.add(stage);
    }
    String id = job.getJobID().toString();
    JobSnapshot ended =
        run.jobs().stream().filter(each -> each.id().equals(id)).findFirst().orElseThrow().await();
    if (ended.state() != JobSnapshot.State.SUCCEEDED) {
      throw new UserError(id + " did not succeed. " + ended.failure());
    }
    long rows = ended.recordsOut();
    return new Output(RowOutput.table(job.getConfiguration(), folder, stage.output), rows);
  }

  /** Ends as soon as any job fails. */
  private Output await(Stage stage) {
    try {
      return Objects.requireNonNull(outputs.get(stage))
          .applyToEither(failure, output -> output)
          .get();
    } catch (ExecutionException e) {
      throw new Stopped(e.getCause());
    } catch (InterruptedException e) {
      throw new Stopped(e);
    }
  }

  StoredTable output(Stage stage) {
    return await(stage).table();
  }

  private StoredTable read(Stage.Read read) {
    StoredTable table =
        read.from() instanceof Relation.Stored stored
            ? stored.table()
            : output((Stage) read.from());
    return table.select(read.columns().stream().mapToInt(index -> index).toArray());
  }

  @Override
  public Optional<Size> size(Stage stage) {
    Output output = await(stage);
    return Optional.of(new Size((double) output.rows(), (double) output.table().bytes()));
  }

  @Override
  public Optional<StoredTable> table(Stage.Read read) {
    return Optional.of(read(read));
  }

  /** Afterwards no job is submitted. Those that still run are the caller's to kill. */
  @Override
  public void close() {
    failure.cancel(false);
    threads.forEach(Thread::interrupt);
    threads.forEach(com.google.common.util.concurrent.Uninterruptibles::joinUninterruptibly);
  }
}
