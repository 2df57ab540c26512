package mapbook.jobs.cluster;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import mapbook.jobs.model.TaskRun.AttemptRun;
import mapbook.jobs.model.TaskRun.Outcome;
import org.apache.hadoop.mapred.TIPStatus;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskReport;
import org.apache.hadoop.mapreduce.v2.api.records.TaskAttemptReport;

/**
 * The attempts of a job on YARN, and their nodes. Each takes a call, so those that ended are kept.
 */
final class AttemptReports {
  private static final int EVENTS_AT_ONCE = 1000;

  private final ClusterClient client;
  private final JobID job;
  private final NodeNames names;
  private final List<TaskCompletionEvent> events = new ArrayList<>();

  /** Those that the present master knows. */
  private final Map<TaskID, Set<TaskAttemptID>> ids = new HashMap<>();

  private final Map<TaskID, Map<TaskAttemptID, AttemptRun>> known = new HashMap<>();

  AttemptReports(ClusterClient client, JobID job, NodeNames names) {
    this.client = client;
    this.job = job;
    this.names = names;
  }

  /** Learns of the attempts that have ended since the last time. */
  void readEvents() throws IOException, InterruptedException {
    TaskCompletionEvent[] more;
    do {
      more = client.getTaskCompletionEvents(job, events.size(), EVENTS_AT_ONCE);
      for (TaskCompletionEvent event : more) {
        events.add(event);
        ids(event.getTaskAttemptId().getTaskID()).add(event.getTaskAttemptId());
      }
    } while (more.length == EVENTS_AT_ONCE);
  }

  /**
   * The next master takes over the tasks that had ended, and never hears of those that were
   * running.
   */
  void loseMaster() {
    events.clear();
    ids.clear();
    known.values().forEach(attempts -> attempts.replaceAll((id, run) -> withoutMaster(run)));
  }

  static AttemptRun withoutMaster(AttemptRun run) {
    return run.outcome() == Outcome.RUNNING ? orphaned(run) : run;
  }

  boolean hasSeveral(TaskReport task) {
    Set<TaskAttemptID> all = ids(task.getTaskID());
    all.addAll(task.getRunningTaskAttemptIds());
    return all.size() > 1 || known(task.getTaskID()).size() > 1;
  }

  /** Those that have started, in that order. */
  List<AttemptRun> of(TaskReport task) throws IOException {
    TaskAttemptID winner =
        task.getCurrentStatus() == TIPStatus.COMPLETE ? task.getSuccessfulTaskAttemptId() : null;
    Set<TaskAttemptID> all = ids(task.getTaskID());
    all.addAll(task.getRunningTaskAttemptIds());
    if (winner != null) {
      all.add(winner);
    }
    Map<TaskAttemptID, AttemptRun> runs = known(task.getTaskID());
    for (TaskAttemptID id : all) {
      AttemptRun last = runs.get(id);
      // A map's success is taken back when its output is lost.
      if (last == null
          || last.outcome() == Outcome.RUNNING
          || (last.outcome() == Outcome.SUCCEEDED && !id.equals(winner))) {
        TaskAttemptReport report = client.attemptReport(id);
        if (report.getStartTime() > 0) {
          runs.put(id, run(report));
        }
      }
    }
    runs.replaceAll(
        (id, run) ->
            run.outcome() == Outcome.SUCCEEDED && !all.contains(id) && !all.isEmpty()
                ? orphaned(run)
                : run);
    return runs.values().stream().sorted(Comparator.comparing(AttemptRun::started)).toList();
  }

  private AttemptRun run(TaskAttemptReport report) {
    Outcome outcome =
        switch (report.getTaskAttemptState()) {
          case SUCCEEDED -> Outcome.SUCCEEDED;
          case FAILED -> Outcome.FAILED;
          case KILLED -> Outcome.KILLED;
          default -> Outcome.RUNNING;
        };
    // A master sets the time a moment after the state.
    if (report.getFinishTime() == 0) {
      outcome = Outcome.RUNNING;
    }
    String host = report.getNodeManagerHost();
    return new AttemptRun(
        Instant.ofEpochMilli(report.getStartTime()),
        outcome == Outcome.RUNNING ? null : Instant.ofEpochMilli(report.getFinishTime()),
        outcome,
        host == null ? "" : names.ofNodeManager(host, report.getNodeManagerPort()),
        outcome == Outcome.FAILED || outcome == Outcome.KILLED
            ? AttemptRun.reasonIn(Objects.toString(report.getDiagnosticInfo(), ""))
            : "");
  }

  private static AttemptRun orphaned(AttemptRun run) {
    return new AttemptRun(
        run.started(),
        Objects.requireNonNullElseGet(run.ended(), Instant::now),
        Outcome.KILLED,
        run.node(),
        "its master was lost");
  }

  /** The attempt that made the job fail, or else the last that failed. */
  Optional<TaskAttemptID> failed() {
    TaskAttemptID last = null;
    for (TaskCompletionEvent event : events) {
      if (event.getStatus() == TaskCompletionEvent.Status.TIPFAILED) {
        return Optional.of(event.getTaskAttemptId());
      }
      if (event.getStatus() == TaskCompletionEvent.Status.FAILED) {
        last = event.getTaskAttemptId();
      }
    }
    return Optional.ofNullable(last);
  }

  private Set<TaskAttemptID> ids(TaskID task) {
    return ids.computeIfAbsent(task, id -> new HashSet<>());
  }

  private Map<TaskAttemptID, AttemptRun> known(TaskID task) {
    return known.computeIfAbsent(task, id -> new HashMap<>());
  }
}
