package mapbook.jobs.embedded;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mapbook.jobs.log.JobLog;
import mapbook.jobs.model.JobSnapshot;
import mapbook.jobs.model.TaskRun;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.TaskCompletionEvent;
import org.apache.hadoop.mapred.TaskID;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.counters.LimitExceededException;

/** The state of a job's tasks: what the scheduler has told it, for whoever asks. */
final class JobTasks {
  private final List<LocalTask> maps;
  private final List<LocalTask> reduces;
  private final JobLog log;
  private final Set<Attempt> running = new LinkedHashSet<>();
  private final List<LocalTask.Ended> ended = new ArrayList<>();

  /** Of the attempts that have succeeded, and of the job itself. */
  private final org.apache.hadoop.mapred.Counters totals = new org.apache.hadoop.mapred.Counters();

  JobTasks(JobID job, int maps, int reduces, JobLog log) {
    this.maps = tasks(job, TaskType.MAP, maps);
    this.reduces = tasks(job, TaskType.REDUCE, reduces);
    this.log = log;
  }

  private static List<LocalTask> tasks(JobID job, TaskType type, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> new LocalTask(new TaskID(job, type, i)))
        .toList();
  }

  List<LocalTask> of(TaskType type) {
    return type == TaskType.MAP ? maps : type == TaskType.REDUCE ? reduces : List.of();
  }

  LocalTask taskOf(TaskAttemptID attempt) {
    return of(attempt.getTaskType()).get(attempt.getTaskID().getId());
  }

  synchronized void start(
      LocalTask task, TaskPlan plan, TaskThread runner, Consumer<Attempt> onEnd) {
    count(task.isMap() ? JobCounter.TOTAL_LAUNCHED_MAPS : JobCounter.TOTAL_LAUNCHED_REDUCES);
    Attempt attempt = task.start(plan, runner, onEnd);
    running.add(attempt);
    log.add("Starting task: " + attempt.id);
  }

  synchronized void end(Attempt attempt, AttemptEnd how) {
    running.remove(attempt);
    LocalTask task = taskOf(attempt.id);
    ended.add(task.end(attempt, how));
    if (how instanceof AttemptEnd.Failed failed) {
      log.add(attempt.id + " failed: " + failed.failure().trace() + failed.failure().stderr());
      count(task.isMap() ? JobCounter.NUM_FAILED_MAPS : JobCounter.NUM_FAILED_REDUCES);
    } else if (how instanceof AttemptEnd.Killed) {
      log.add(attempt.id + " was killed");
      count(task.isMap() ? JobCounter.NUM_KILLED_MAPS : JobCounter.NUM_KILLED_REDUCES);
    } else {
      log.add(attempt.id + " succeeded");
      totals.incrAllCounters(attempt.counters());
    }
  }

  private void count(JobCounter counter) {
    totals.findCounter(counter).increment(1);
  }

  synchronized List<Attempt> running() {
    return List.copyOf(running);
  }

  synchronized Counters counters() {
    Counters all = new Counters();
    try {
      all.incrAllCounters(new Counters(totals));
      running.forEach(attempt -> all.incrAllCounters(new Counters(attempt.counters())));
      return all;
    } catch (LimitExceededException tooMany) {
      // That fails the job when the attempt ends.
      return new Counters();
    }
  }

  JobSnapshot.Progress progress(String note) {
    List<TaskRun> started =
        Stream.concat(maps.stream(), reduces.stream())
            .flatMap(task -> task.snapshot().stream())
            .toList();
    return new JobSnapshot.Progress(mean(maps), mean(reduces), started, "", note);
  }

  private static float mean(List<LocalTask> tasks) {
    return (float) tasks.stream().mapToDouble(LocalTask::progress).average().orElse(0);
  }

  synchronized TaskCompletionEvent[] events(int from, int most) {
    return IntStream.range(from, ended.size())
        .limit(most)
        .mapToObj(this::event)
        .toArray(TaskCompletionEvent[]::new);
  }

  private TaskCompletionEvent event(int number) {
    LocalTask.Ended attempt = ended.get(number);
    TaskCompletionEvent.Status status =
        attempt.how() instanceof AttemptEnd.Succeeded
            ? TaskCompletionEvent.Status.SUCCEEDED
            : attempt.failure().isPresent()
                ? TaskCompletionEvent.Status.FAILED
                : TaskCompletionEvent.Status.KILLED;
    LocalTask task = taskOf(attempt.id());
    return new TaskCompletionEvent(number, attempt.id(), task.id.getId(), task.isMap(), status, "");
  }
}
