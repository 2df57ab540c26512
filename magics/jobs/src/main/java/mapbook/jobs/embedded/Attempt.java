package mapbook.jobs.embedded;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import mapbook.jobs.files.GuardedFiles;
import mapbook.jobs.model.JobCounters;
import mapbook.jobs.model.TaskFailure;
import mapbook.jobs.patches.ScriptProcesses;
import mapbook.jobs.patches.TaskShortcuts;
import mapbook.jobs.patches.TaskStatistics;
import mapbook.usercode.scope.Halt;
import mapbook.usercode.scope.Scope;
import org.apache.hadoop.mapred.AMFeedback;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.MapTaskCompletionEventsUpdate;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskStatus;
import org.apache.hadoop.mapred.TaskUmbilicalProtocol;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/** One try at a task. It answers the task as an application master does. */
final class Attempt {
  /** How long stopped code gets to end. After that it is abandoned, and can commit nothing. */
  static final Duration PATIENCE = Duration.ofSeconds(3);

  static final Duration UNREPORTED = Duration.ofMillis(20);

  /** With this, a task that hears that it is unwanted ends its reporter and not the JVM. */
  private static final String SHARES_JVM = "mapreduce.task.uberized";

  final TaskAttemptID id;
  final Instant started = Instant.now();
  final TaskThread runner;

  private final Scope scope = new Scope();
  private final TaskPlan plan;
  private final Path folder;
  private final LocalScripts scripts;
  private final AtomicReference<@Nullable Thread> reporter = new AtomicReference<>();
  private volatile Counters counters = new Counters();
  private volatile @Nullable MapOutputFile output;
  private volatile float progress;
  private volatile String status = "";
  private volatile long lastProgress = System.nanoTime();
  private @Nullable AttemptEnd end;
  private long endedAt;
  private boolean committing;

  /** Starts at once, inside the calling thread's scope. */
  Attempt(TaskAttemptID id, TaskPlan plan, TaskThread runner, Consumer<Attempt> onEnd) {
    this.id = id;
    this.runner = runner;
    this.plan = plan;
    folder = plan.folderOf(id);
    scripts = new LocalScripts(plan.cacheFolder(), folder.resolve("work"));
    scope.put(ScriptProcesses.Launcher.class, scripts);
    scope.put(TaskShortcuts.Reporting.class, reporter::set);
    runner.run(
        () -> {
          try {
            scope.run(this::work);
          } finally {
            onEnd.accept(this);
          }
        });
  }

  private boolean isMap() {
    return id.getTaskType() == TaskType.MAP;
  }

  private void work() {
    // An interrupt may be left from the attempt before. One that is meant for this follows its end.
    Thread.interrupted();
    if (end().isPresent()) {
      return;
    }
    try {
      runner.thread.setName((isMap() ? "Map Task " : "Reduce Task ") + id);
      TaskStatistics.taskStarts(GuardedFiles.class);
      JobConf conf = plan.configure(id);
      Task task = plan.task(id, () -> end().isPresent());
      task.localizeConfiguration(conf);
      conf.setBoolean(SHARES_JVM, true);
      task.setConf(conf);
      conf.unset(SHARES_JVM);
      try {
        task.run(conf, umbilical());
      } finally {
        scripts.printRest();
      }
      output = task.getMapOutputFile();
      end(new AttemptEnd.Succeeded(JobCounters.of(counters)));
    } catch (Throwable thrown) {
      if (end().isEmpty()) {
        fail(scripts.failure(thrown, plan.failsJob(id)));
      }
    }
  }

  /** The interface names classes that only Hadoop's own package can see. */
  private TaskUmbilicalProtocol umbilical() {
    return (TaskUmbilicalProtocol)
        Proxy.newProxyInstance(
            Attempt.class.getClassLoader(),
            new Class<?>[] {TaskUmbilicalProtocol.class},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "statusUpdate", "commitPending" -> update((TaskStatus) arguments[1]);
                  case "canCommit" -> mayCommit();
                  case "fatalError", "fsError", "shuffleError" -> fatal((String) arguments[1]);
                  case "getMapCompletionEvents" ->
                      new MapTaskCompletionEventsUpdate(plan.failedMaps((int) arguments[1]), false);
                  default -> null;
                });
  }

  /** A null status is a ping, which shows life but no progress. */
  private AMFeedback update(@Nullable TaskStatus reported) {
    if (reported != null) {
      counters = reported.getCounters();
      progress = reported.getProgress();
      status = reported.getStateString();
      lastProgress = System.nanoTime();
    }
    AMFeedback feedback = new AMFeedback();
    feedback.setTaskFound(end().isEmpty());
    return feedback;
  }

  /** A task that is told no would ask again for ever. */
  private synchronized boolean mayCommit() {
    if (end != null) {
      throw new CancellationException(id + " has been stopped");
    }
    committing = true;
    return true;
  }

  /** Never returns, since the task's next step may be to end the JVM. */
  private Object fatal(String trace) {
    fail(new TaskFailure(trace, ""));
    Thread.currentThread().setUncaughtExceptionHandler((reporter, expected) -> {});
    throw new CancellationException(id + " has failed");
  }

  /** Most small tasks end before they have anything to report, and need no thread for it. */
  void startReporter() {
    Thread unstarted =
        started.plus(UNREPORTED).isBefore(Instant.now()) ? reporter.getAndSet(null) : null;
    if (unstarted != null) {
      unstarted.start();
    }
  }

  void fail(TaskFailure failure) {
    end(new AttemptEnd.Failed(failure));
  }

  void kill() {
    end(new AttemptEnd.Killed());
  }

  /** Fails an attempt that has been silent for too long, at the line where it is. */
  synchronized void timeOutAfter(Duration limit, long setting) {
    if (end == null && !committing && System.nanoTime() - lastProgress > limit.toNanos()) {
      TimeoutException silence =
          new TimeoutException(
              String.format(
                  Locale.ROOT,
                  "The task made no progress for %,d ms. If it needs longer, call progress() on its context, or set %s higher; 0 is no limit.",
                  setting,
                  MRJobConfig.TASK_TIMEOUT));
      silence.setStackTrace(runner.thread.getStackTrace());
      fail(TaskFailure.of(silence));
    }
  }

  /** The first end counts: Streaming swallows an interrupt, and succeeds with half its output. */
  private synchronized void end(AttemptEnd how) {
    if (end != null) {
      return;
    }
    end = how;
    endedAt = System.nanoTime();
    if (!(how instanceof AttemptEnd.Succeeded)) {
      long given = endedAt;
      Thread stopped = runner.thread;
      scope.stop(() -> !stopped.isAlive() && System.nanoTime() - given > 2 * Halt.GRACE.toNanos());
      stopped.interrupt();
    }
  }

  synchronized Optional<AttemptEnd> end() {
    return Optional.ofNullable(end);
  }

  synchronized boolean abandoned() {
    return end != null && System.nanoTime() - endedAt > PATIENCE.toNanos();
  }

  /** The task's own object, so its figures are never behind. */
  Counters counters() {
    return counters;
  }

  /** Of an attempt that has succeeded. */
  MapOutputFile output() {
    return Objects.requireNonNull(output);
  }

  float progress() {
    return progress;
  }

  String status() {
    return status;
  }
}
