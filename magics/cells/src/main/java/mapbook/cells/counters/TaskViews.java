package mapbook.cells.counters;

import static org.apache.hadoop.mapreduce.TaskCounter.MAP_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_INPUT_GROUPS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_INPUT_RECORDS;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import mapbook.cells.view.Figures;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;
import mapbook.jobs.model.JobSnapshot;
import mapbook.jobs.model.TaskRun;
import mapbook.jobs.model.TaskRun.AttemptRun;
import mapbook.jobs.model.TaskRun.Phase;

/** Pictures of a job's tasks. Of many, they show those that hold the job up. */
final class TaskViews {
  private static final int TIMED_PER_PHASE = 16;
  private static final int LOADS = 12;

  private TaskViews() {}

  static Optional<Piece> timeline(JobSnapshot job) {
    List<TaskRun> tasks = job.progress().tasks();
    if (tasks.isEmpty()) {
      return Optional.empty();
    }
    // A cluster's clock is not ours, so its tasks are measured against each other.
    List<AttemptRun> all = tasks.stream().flatMap(task -> task.attempts().stream()).toList();
    Instant start = all.stream().map(AttemptRun::started).min(Instant::compareTo).orElseThrow();
    Instant end =
        all.stream().map(attempt -> end(job, attempt)).max(Instant::compareTo).orElseThrow();
    double span = (double) Math.max(1, Duration.between(start, end).toNanos());
    // Tasks that had to try again come first.
    ToLongFunction<TaskRun> trouble =
        task ->
            task.attempts().size() == 1 && task.failures().isEmpty()
                ? Duration.between(task.started(), end(job, task.decisive())).toNanos()
                : Long.MAX_VALUE;
    List<TaskRun> shown = new ArrayList<>(largest(job, Phase.MAP, trouble, TIMED_PER_PHASE));
    shown.addAll(largest(job, Phase.REDUCE, trouble, TIMED_PER_PHASE));
    String which =
        shown.size() < tasks.size()
            ? ": the " + shown.size() + " slowest of " + Figures.count(tasks.size())
            : "";
    Bars bars = new Bars("Tasks over " + Figures.time(Duration.between(start, end)) + which);
    for (TaskRun task : shown) {
      int number = 0;
      for (AttemptRun attempt : task.attempts()) {
        number++;
        double left = (double) Duration.between(start, attempt.started()).toNanos() / span;
        Duration time = Duration.between(attempt.started(), end(job, attempt));
        bars.add(
            task.phase().label()
                + " "
                + task.index()
                + (task.attempts().size() > 1 ? ", attempt " + number : ""),
            left,
            left + (double) Math.max(1, time.toNanos()) / span,
            colour(task, attempt),
            Figures.time(time),
            (attempt.node().isEmpty() ? "" : attempt.node() + " · ") + outcome(job, task, attempt));
      }
    }
    return Optional.of(bars.piece());
  }

  private static String colour(TaskRun task, AttemptRun attempt) {
    return switch (attempt.outcome()) {
      case FAILED -> Look.BAD;
      case KILLED -> Look.WARM;
      case RUNNING, SUCCEEDED -> task.phase() == Phase.MAP ? Look.ACCENT : Look.GOOD;
    };
  }

  private static String outcome(JobSnapshot job, TaskRun task, AttemptRun attempt) {
    String reason = attempt.reason().isEmpty() ? "" : ": " + attempt.reason();
    return switch (attempt.outcome()) {
      case RUNNING -> job.state().ended() ? "not finished" : "running";
      case FAILED -> "failed" + reason;
      case KILLED -> "killed" + reason;
      case SUCCEEDED ->
          Figures.count(
              task.counters()
                  .get(task.phase() == Phase.MAP ? MAP_INPUT_RECORDS : REDUCE_INPUT_RECORDS),
              "record");
    };
  }

  private static Instant end(JobSnapshot job, AttemptRun attempt) {
    Instant ended = attempt.ended();
    Instant now = job.plan().started().plus(job.elapsed());
    return ended != null ? ended : now.isAfter(attempt.started()) ? now : attempt.started();
  }

  /** Empty unless there are reducers to compare. */
  static Optional<Piece> load(JobSnapshot job) {
    ToLongFunction<TaskRun> records = task -> task.counters().get(REDUCE_INPUT_RECORDS);
    List<TaskRun> shown = largest(job, Phase.REDUCE, records, LOADS);
    long most = shown.stream().mapToLong(records).max().orElse(0);
    // Until the last reducer has ended, there are no shares to tell.
    if (shown.size() < 2 || most == 0 || job.state() != JobSnapshot.State.SUCCEEDED) {
      return Optional.empty();
    }
    int all = job.plan().reduces();
    String which = all > LOADS ? ": the " + LOADS + " busiest of " + Figures.count(all) : "";
    Bars bars = new Bars("Records per reducer" + which);
    for (TaskRun task : shown) {
      long own = records.applyAsLong(task);
      String share = Figures.percent(own, job.counters().get(REDUCE_INPUT_RECORDS));
      String keys = Figures.count(task.counters().get(REDUCE_INPUT_GROUPS), "key");
      bars.add(
          "reducer " + task.index(),
          0,
          (double) own / most,
          Look.GOOD,
          Figures.count(own),
          share + " · " + keys);
    }
    return Optional.of(bars.piece());
  }

  /** In the order of their numbers. */
  private static List<TaskRun> largest(
      JobSnapshot job, Phase phase, ToLongFunction<TaskRun> size, int count) {
    return job.progress().tasks().stream()
        .filter(task -> task.phase() == phase)
        .sorted(Comparator.comparingLong(size).reversed())
        .limit(count)
        .sorted(Comparator.comparingInt(TaskRun::index))
        .toList();
  }
}
