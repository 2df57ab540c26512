package mapbook.jobs.embedded;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import mapbook.jobs.model.JobCounters;
import mapbook.jobs.model.TaskFailure;
import mapbook.jobs.model.TaskRun;
import mapbook.jobs.model.TaskRun.AttemptRun;
import mapbook.jobs.model.TaskRun.Outcome;
import org.apache.hadoop.mapred.TIPStatus;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskID;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskReport;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/** A task's attempts so far, and its reports. The job's thread changes it, and any may read it. */
final class LocalTask {
  final TaskID id;
  private final List<Ended> ended = new ArrayList<>();
  private @Nullable Attempt running;

  /** Holds nothing of the job's classes, as it stays in the history. */
  record Ended(TaskAttemptID id, Instant started, Instant ended, AttemptEnd how) {
    Optional<TaskFailure> failure() {
      return how instanceof AttemptEnd.Failed failed
          ? Optional.of(failed.failure())
          : Optional.empty();
    }
  }

  LocalTask(TaskID id) {
    this.id = id;
  }

  boolean isMap() {
    return id.getTaskType() == TaskType.MAP;
  }

  synchronized Attempt start(TaskPlan plan, TaskThread runner, Consumer<Attempt> onEnd) {
    running = new Attempt(new TaskAttemptID(id, ended.size()), plan, runner, onEnd);
    return running;
  }

  synchronized Ended end(Attempt attempt, AttemptEnd how) {
    running = null;
    ended.add(new Ended(attempt.id, attempt.started, Instant.now(), how));
    return ended.get(ended.size() - 1);
  }

  synchronized List<TaskFailure> failures() {
    return ended.stream().flatMap(attempt -> attempt.failure().stream()).toList();
  }

  synchronized String[] diagnostics(int attempt) {
    return ended.stream()
        .filter(each -> each.id.getId() == attempt)
        .flatMap(each -> each.failure().stream())
        .map(TaskFailure::trace)
        .toArray(String[]::new);
  }

  synchronized float progress() {
    return running != null ? running.progress() : ended.isEmpty() ? 0 : 1;
  }

  /** Empty until an attempt has started. */
  synchronized Optional<TaskRun> snapshot() {
    if (running == null && ended.isEmpty()) {
      return Optional.empty();
    }
    JobCounters counters = JobCounters.NONE;
    List<AttemptRun> attempts = new ArrayList<>();
    for (Ended attempt : ended) {
      Outcome outcome = attempt.failure().isPresent() ? Outcome.FAILED : Outcome.KILLED;
      if (attempt.how instanceof AttemptEnd.Succeeded success) {
        outcome = Outcome.SUCCEEDED;
        counters = success.counters();
      }
      attempts.add(
          new AttemptRun(
              attempt.started,
              attempt.ended,
              outcome,
              "",
              attempt.failure().map(failure -> AttemptRun.reasonIn(failure.trace())).orElse("")));
    }
    if (running != null) {
      attempts.add(new AttemptRun(running.started, null, Outcome.RUNNING, "", ""));
    }
    return Optional.of(
        new TaskRun(
            isMap() ? TaskRun.Phase.MAP : TaskRun.Phase.REDUCE,
            id.getId(),
            counters,
            List.copyOf(attempts)));
  }

  /** In the form that Hadoop's clients ask for. */
  synchronized TaskReport report() {
    String[] diagnostics = failures().stream().map(TaskFailure::trace).toArray(String[]::new);
    if (running != null) {
      long start = (ended.isEmpty() ? running.started : ended.get(0).started).toEpochMilli();
      Counters counters = new Counters(running.counters());
      List<org.apache.hadoop.mapreduce.TaskAttemptID> attempts = List.of(running.id);
      return new TaskReport(
          id, progress(), running.status(), diagnostics, TIPStatus.RUNNING, start, 0, counters) {
        @Override
        public Collection<org.apache.hadoop.mapreduce.TaskAttemptID> getRunningTaskAttemptIds() {
          return attempts;
        }
      };
    }
    if (ended.isEmpty()) {
      return new TaskReport(id, 0, "", diagnostics, TIPStatus.PENDING, 0, 0, new Counters());
    }
    Ended last = ended.get(ended.size() - 1);
    Counters counters = new Counters();
    TIPStatus status = last.failure().isPresent() ? TIPStatus.FAILED : TIPStatus.KILLED;
    if (last.how instanceof AttemptEnd.Succeeded success) {
      status = TIPStatus.COMPLETE;
      for (JobCounters.Count count : success.counters().all()) {
        counters.findCounter(count.group(), count.name()).setValue(count.value());
      }
    }
    long start = ended.get(0).started.toEpochMilli();
    return new TaskReport(
        id, 1, status.name(), diagnostics, status, start, last.ended.toEpochMilli(), counters) {
      @Override
      public org.apache.hadoop.mapreduce.TaskAttemptID getSuccessfulTaskAttemptId() {
        return last.how instanceof AttemptEnd.Succeeded
            ? last.id
            : super.getSuccessfulTaskAttemptId();
      }
    };
  }
}
