package mapbook.jobs;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import mapbook.api.Result;
import mapbook.api.UserError;
import mapbook.jobs.engine.WatchedJob;
import mapbook.jobs.files.Places;
import mapbook.jobs.model.JobCounters;
import mapbook.jobs.model.JobSnapshot;
import mapbook.jobs.rerun.Recipe;
import mapbook.jobs.result.JobOutput;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** A job's output and counters. For a program with several jobs it is the last one's. */
public final class JobResult implements Result {
  private final Supplier<List<WatchedJob>> jobs;
  private final Future<?> end;
  private final Supplier<Optional<Recipe>> recipe;

  public JobResult(Supplier<List<WatchedJob>> jobs, Future<?> end) {
    this(jobs, end, Optional::empty);
  }

  private JobResult(
      Supplier<List<WatchedJob>> jobs, Future<?> end, Supplier<Optional<Recipe>> recipe) {
    this.jobs = jobs;
    this.end = end;
    this.recipe = recipe;
  }

  /** This result with the code behind it, which is asked for once the run has ended. */
  public JobResult madeBy(Supplier<Optional<Recipe>> code) {
    return new JobResult(jobs, end, code);
  }

  /** The code behind a result that --as has bound, for Mapbook's own use. */
  public Optional<Recipe> recipe() {
    snapshot();
    return recipe.get();
  }

  public static JobResult of(WatchedJob job) {
    return new JobResult(() -> List.of(job), CompletableFuture.completedFuture(job));
  }

  @Override
  public Table table() {
    return files().table();
  }

  @Override
  public long counter(String name) {
    return snapshot().counters().named(name);
  }

  /** A counter by its group and name; as in Hadoop, one that was never counted is 0. */
  public long counter(String group, String name) {
    return snapshot().counters().named(group, name);
  }

  /** All counters, with the columns {@code group}, {@code name} and {@code value}. */
  public Table counters() {
    StringColumn groups = StringColumn.create("group");
    StringColumn names = StringColumn.create("name");
    LongColumn values = LongColumn.create("value");
    for (JobCounters.Count count : snapshot().counters().all()) {
      groups.append(count.groupLabel());
      names.append(count.name());
      values.append(count.value());
    }
    return Table.create("counters", groups, names, values);
  }

  @Override
  public String id() {
    return job().id();
  }

  @Override
  public String output() {
    job().keepOutput();
    return Places.text(files().folder());
  }

  /** One result per job, in the order of their submission. */
  public List<JobResult> jobs() {
    awaitEnd();
    return jobs.get().stream().map(JobResult::of).toList();
  }

  /** The ended job, with its tasks and settings. */
  public JobSnapshot snapshot() {
    awaitEnd();
    try {
      return job().await();
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  /** The latest job, which may still run. */
  public WatchedJob job() {
    List<WatchedJob> all = jobs.get();
    return all.get(all.size() - 1);
  }

  /** Whether this is its latest job. Never waits, and is false for the result of a failed cell. */
  public boolean endsWith(String id) {
    try {
      return job().id().equals(id);
    } catch (UserError e) {
      return false;
    }
  }

  /** The output folder, so that {@code {name}} in a magic chains jobs. */
  @Override
  public String toString() {
    snapshot();
    return job().output().isPresent() ? Places.text(files().folder()) : id();
  }

  /** The output, for Mapbook's own use. */
  public JobOutput files() {
    JobSnapshot ended = snapshot();
    if (ended.state() != JobSnapshot.State.SUCCEEDED) {
      throw new UserError(
          (id() + " did not succeed, so it has no output.\n" + ended.failure()).strip());
    }
    if (job().lostOutput()) {
      throw new UserError(
          "The output of "
              + id()
              + " was temporary, and no variable held it. Run the job again with --as NAME.");
    }
    return job().output().orElseThrow(() -> new UserError(id() + " has no output folder."));
  }

  private void awaitEnd() {
    try {
      end.get();
    } catch (InterruptedException e) {
      throw interrupted();
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new UserError("The background run failed.\n" + cause.getMessage(), cause);
    }
  }

  private static CancellationException interrupted() {
    Thread.currentThread().interrupt();
    return new CancellationException("Interrupted while waiting for the job");
  }
}
