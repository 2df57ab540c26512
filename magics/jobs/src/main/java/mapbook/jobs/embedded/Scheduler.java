package mapbook.jobs.embedded;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import mapbook.api.UserError;
import mapbook.jobs.model.TaskFailure;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskType;

/** Runs the maps or the reduces of a job as attempts, a few at a time, by the job's settings. */
final class Scheduler {
  private static final int WATCH_MILLIS = 50;

  private final JobConf job;
  private final boolean maps;
  private final JobTasks tasks;
  private final TaskPlan plan;
  private final OutputCommitter committer;
  private final BooleanSupplier killed;
  private final Deque<LocalTask> waiting;
  private final Deque<TaskThread> idle = new ArrayDeque<>();
  private final BlockingQueue<Attempt> ended = new LinkedBlockingQueue<>();
  private final SortedMap<Integer, TaskFailure> failed = new TreeMap<>();
  private final int mostAttempts;
  private final long mostFailedTasks;
  private final long timeout;
  private final Duration silence;

  Scheduler(
      JobConf job,
      TaskType type,
      JobTasks tasks,
      TaskPlan plan,
      OutputCommitter committer,
      BooleanSupplier killed) {
    this.job = job;
    this.tasks = tasks;
    this.plan = plan;
    this.committer = committer;
    this.killed = killed;
    maps = type == TaskType.MAP;
    waiting = new ArrayDeque<>(tasks.of(type));
    mostAttempts =
        job.getInt(maps ? MRJobConfig.MAP_MAX_ATTEMPTS : MRJobConfig.REDUCE_MAX_ATTEMPTS, 1);
    int percent = maps ? job.getMaxMapTaskFailuresPercent() : job.getMaxReduceTaskFailuresPercent();
    mostFailedTasks = (long) percent * waiting.size() / 100;
    timeout = job.getLong(MRJobConfig.TASK_TIMEOUT, MRJobConfig.DEFAULT_TASK_TIMEOUT_MILLIS);
    // A task tells of its progress up to two reports late, counted from when its reporter starts.
    long delay = 2 * job.getLong(MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, timeout / 100);
    silence = Attempt.UNREPORTED.plusMillis(WATCH_MILLIS + delay).plusMillis(timeout);
  }

  /** Returns once no attempt runs, with the tasks that failed for good, by their number. */
  SortedMap<Integer, TaskFailure> run() throws IOException, InterruptedException {
    try {
      runToTheEnd();
      return failed;
    } finally {
      idle.forEach(TaskThread::retire);
      tasks.running().forEach(attempt -> attempt.runner.retire());
    }
  }

  private void runToTheEnd() throws IOException, InterruptedException {
    int slots = slots();
    while (true) {
      if (killed.getAsBoolean() || tooManyFailed()) {
        waiting.clear();
      }
      while (!waiting.isEmpty() && tasks.running().size() < slots) {
        tasks.start(
            waiting.remove(), plan, idle.isEmpty() ? new TaskThread() : idle.pop(), ended::add);
      }
      if (tasks.running().isEmpty()) {
        return;
      }
      Attempt next = ended.poll(WATCH_MILLIS, MILLISECONDS);
      for (Attempt attempt : tasks.running()) {
        if (attempt.equals(next) || attempt.abandoned()) {
          settle(attempt);
        }
      }
      tasks.running().forEach(this::watch);
    }
  }

  boolean tooManyFailed() {
    return failed.size() > mostFailedTasks;
  }

  private int slots() {
    String setting = maps ? LocalJobRunner.LOCAL_MAX_MAPS : LocalJobRunner.LOCAL_MAX_REDUCES;
    int slots = job.getInt(setting, 1);
    if (slots < 1) {
      throw new UserError(setting + " must be at least 1.");
    }
    int limit =
        job.getInt(
            maps ? MRJobConfig.JOB_RUNNING_MAP_LIMIT : MRJobConfig.JOB_RUNNING_REDUCE_LIMIT, 0);
    return limit > 0 ? Math.min(limit, slots) : slots;
  }

  private void watch(Attempt attempt) {
    attempt.startReporter();
    // Earlier tasks go on, so that each run of a job reports the same failure: the first.
    if (killed.getAsBoolean()
        || (tooManyFailed() && attempt.id.getTaskID().getId() > failed.firstKey())) {
      attempt.kill();
    }
    if (timeout > 0) {
      attempt.timeOutAfter(silence, timeout);
    }
  }

  private void settle(Attempt attempt) throws IOException {
    // It has no end only if memory ran out while its failure was being put into words.
    AttemptEnd end =
        attempt
            .end()
            .orElseGet(() -> new AttemptEnd.Failed(TaskFailure.of(new OutOfMemoryError())));
    if (end instanceof AttemptEnd.Succeeded) {
      idle.push(attempt.runner);
    } else {
      attempt.runner.retire();
    }
    tasks.end(attempt, end);
    if (end instanceof AttemptEnd.Succeeded) {
      if (maps) {
        plan.mapSucceeded(attempt);
      }
      return;
    }
    LocalTask task = tasks.taskOf(attempt.id);
    if (end instanceof AttemptEnd.Failed last && task.failures().size() >= mostAttempts) {
      failed.put(task.id.getId(), last.failure());
      if (maps) {
        plan.mapFailed(attempt.id);
      }
    } else {
      waiting.push(task);
    }
    committer.abortTask(new TaskAttemptContextImpl(job, attempt.id));
  }
}
