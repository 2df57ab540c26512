package mapbook.jobs.run;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import mapbook.api.Jobs;
import mapbook.api.RunOptions;
import mapbook.api.UserError;
import mapbook.jobs.engine.Engine;
import mapbook.jobs.engine.WatchedJob;
import mapbook.jobs.engine.Workspace;
import mapbook.jobs.files.PathSettings;
import mapbook.jobs.files.Scratch;
import mapbook.jobs.model.Explainer;
import mapbook.jobs.model.JobSnapshot;
import mapbook.jobs.model.Notices;
import mapbook.jobs.model.TaskFailure;
import mapbook.jobs.patches.HadoopStatics;
import mapbook.jobs.patches.Patches;
import mapbook.usercode.scope.Scope;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.security.Credentials;
import org.jspecify.annotations.Nullable;

/**
 * One cell's or magic's use of Hadoop: the jobs that the threads of its scope submit. Every cell
 * has one, so making one loads nothing of Hadoop.
 */
public final class Run implements Jobs, Closeable {
  private final Workspace workspace;
  private final RunOptions options;
  private final Scope scope = new Scope();
  private final Notices notices = new Notices();
  private final JobSetup setup = new JobSetup();
  private final Sources sources = new Sources();
  private final List<Submission> submitting = new CopyOnWriteArrayList<>();
  private final List<WatchedJob> jobs = new CopyOnWriteArrayList<>();
  private volatile Runnable listener = () -> {};
  private volatile boolean wasKilled;
  private volatile @Nullable Engine engine;

  public Run(Workspace workspace, RunOptions options) {
    this.workspace = workspace;
    this.options = options;
    scope.put(Run.class, this);
    scope.put(Notices.class, notices);
  }

  /** For our own magics, which need more of it than the API has. */
  public static Run of(Jobs jobs) {
    return (Run) jobs;
  }

  public Workspace workspace() {
    return workspace;
  }

  @Override
  public RunOptions options() {
    return options;
  }

  public Scope scope() {
    return scope;
  }

  public Notices notices() {
    return notices;
  }

  public JobSetup setup() {
    return setup;
  }

  public Sources sources() {
    return sources;
  }

  /** Where jobs run now; the same from the run's first job on. */
  public Engine engine() {
    return Objects.requireNonNullElseGet(engine, workspace::engine);
  }

  public JobPaths paths() {
    return new JobPaths(engine(), options, notices, sources);
  }

  /** As {@code new JobConf()}, but sooner. */
  public static JobConf configuration() {
    return Scope.find(Run.class)
        .map(run -> ParsedSite.copy(Site.settings(run.engine(), run.options())))
        .orElseGet(JobConf::new);
  }

  @Override
  public Job newJob(String name) throws IOException {
    Job job = Job.getInstance(configuration());
    job.setJobName(name);
    PathSettings.setOutput(job.getConfiguration(), paths().output(job.getConfiguration()));
    return job;
  }

  @Override
  public void setInputs(Job job, List<String> typed) throws IOException {
    paths().setInputs(typed, job.getConfiguration());
  }

  @Override
  public void ship(Path jar) {
    setup.ship(jar);
  }

  @Override
  public void note(String sentence) {
    notices.note(sentence);
  }

  /** A folder that lasts until the run is closed. */
  public Path temporaryFolder(String kind) throws IOException {
    Path folder = workspace.scratch().newFolder(kind);
    scope.onClose(() -> Scratch.remove(folder));
    return folder;
  }

  /** The listener is called, from any thread, whenever a job starts, moves on or ends. */
  public void onChange(Runnable newListener) {
    listener = newListener;
  }

  /** The jobs so far, in the order of their submission. */
  public List<WatchedJob> jobs() {
    return List.copyOf(jobs);
  }

  public boolean submittedNothing() {
    return jobs.isEmpty() && submitting.isEmpty() && notices.failure().isEmpty();
  }

  /** Whether it failed because a job was killed from outside, as by {@code %kill}. */
  public boolean wasKilled() {
    return wasKilled;
  }

  /**
   * Runs code on the calling thread and waits for the jobs that it submits. Throws if one fails; if
   * the code throws or is interrupted, they are killed.
   */
  public void execute(Callable<?> code) throws Exception {
    if (options.stock()) {
      scope.onClose(Patches.suspendShortcuts());
    }
    try {
      scope.runInForeground(
          () -> {
            code.call();
            awaitJobs();
            TableJobs.report(jobs, notices);
          });
    } catch (Exception | Error thrown) {
      // What went wrong with a job says more than what its driver made of it.
      Optional<UserError> cause =
          failure().or(() -> engine == null ? Optional.empty() : explain(thrown));
      if (!jobs.isEmpty()) {
        WatchedJob.killAll(jobs);
      }
      if (cause.isPresent()) {
        throw cause.get();
      }
      throw thrown;
    } finally {
      notices.trash().ifPresent(System.out::println);
      submitting.forEach(Submission::abandon);
    }
    Optional<UserError> failure =
        failure().or(() -> submitting.stream().findFirst().map(job -> job.notStarted()));
    if (failure.isPresent()) {
      throw failure.get();
    }
  }

  /** Also for those that are submitted meanwhile. */
  public void awaitJobs() throws InterruptedException {
    for (int i = 0; i < jobs.size(); i++) {
      jobs.get(i).await();
    }
  }

  /** Words what Hadoop's client threw, where its cause is known. */
  public Optional<UserError> explain(Throwable thrown) {
    if (thrown instanceof UserError) {
      return Optional.empty();
    }
    String trace = TaskFailure.of(thrown).trace();
    return engine()
        .explain(trace)
        .or(() -> Explainer.diskFull(trace))
        .map(text -> new UserError(text, thrown));
  }

  private Optional<UserError> failure() {
    if (notices.failure().isPresent()) {
      return notices.failure();
    }
    for (WatchedJob job : jobs) {
      JobSnapshot now = job.snapshot();
      if (now.state() == JobSnapshot.State.FAILED) {
        return Optional.of(new UserError(now.failure()));
      }
      if (job.killedFromOutside()) {
        wasKilled = true;
        return Optional.of(new UserError(now.id() + " was killed."));
      }
    }
    return submitting.stream().flatMap(job -> job.obstacle().stream()).findFirst();
  }

  /** Readies a job that a driver is submitting. */
  public Submission prepare(JobConf job) throws IOException {
    if (jobs.stream().anyMatch(WatchedJob::killedFromOutside)) {
      // A driver that ignores its jobs' results would go on to the next.
      throw failure().orElseThrow();
    }
    engine = engine();
    try {
      sources.submitting(job);
      Submission submission = new Submission(job, engine(), options, setup, notices);
      submitting.add(submission);
      if (!workspace.isAside()) {
        limitCounters(job);
      }
      return submission;
    } catch (UserError e) {
      notices.fail(e);
      throw e;
    } catch (IOException | RuntimeException e) {
      if (!Thread.currentThread().isInterrupted()) {
        notices.fail(
            explain(e).orElseGet(() -> new UserError("The job could not be submitted: " + e, e)));
      }
      throw e;
    }
  }

  /**
   * Hadoop has one limit for the process, and a job that is still running may have asked for more.
   */
  private void limitCounters(JobConf job) {
    HadoopStatics.limitCounters(
        Stream.concat(
                Stream.of(job),
                workspace.jobs().stream().filter(other -> !other.ended()).map(WatchedJob::conf))
            .max(Comparator.comparingInt(conf -> conf.getInt(MRJobConfig.COUNTERS_MAX_KEY, 0)))
            .orElseThrow());
  }

  /** Starts a prepared job, once Hadoop's client has written its splits. */
  public WatchedJob start(
      Submission submission,
      ClientProtocol client,
      JobID id,
      String stagingFolder,
      Credentials credentials)
      throws IOException, InterruptedException {
    WatchedJob job = submission.start(client, id, stagingFolder, credentials);
    submitting.remove(submission);
    List<Submission> earlierTries = submitting.stream().filter(submission::sameAs).toList();
    earlierTries.forEach(Submission::abandon);
    submitting.removeAll(earlierTries);
    workspace.remember(job);
    jobs.add(job);
    listener.run();
    submission.watch(job, () -> listener.run());
    return job;
  }

  /**
   * Call it once the jobs have been shown. Their results still point here, so all else is let go.
   */
  @Override
  public void close() throws IOException {
    listener = () -> {};
    setup.clear();
    submitting.clear();
    scope.close();
  }
}
