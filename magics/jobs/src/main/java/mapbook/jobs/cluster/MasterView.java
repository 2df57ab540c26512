package mapbook.jobs.cluster;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mapbook.jobs.model.JobCounters;
import mapbook.jobs.model.TaskRun;
import mapbook.jobs.model.TaskRun.AttemptRun;
import mapbook.jobs.model.TaskRun.Outcome;
import org.apache.hadoop.mapred.TIPStatus;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskReport;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.v2.LogParams;

/**
 * What a job's application master last said. A master stays for five seconds after its job, which
 * is when all is fetched, so no history server is needed; Hadoop asks that only if we came too
 * late.
 */
final class MasterView {
  /** Of each phase, so many tasks are asked for their attempts: more than a timeline shows. */
  private static final int DETAILED_TASKS = 32;

  private static final int LOGGED_TASKS = 8;

  private final ClusterClient client;
  private final JobID id;
  private final List<TaskAttemptID> succeeded = new ArrayList<>();
  private long nextFullLook = System.nanoTime();

  float map;
  float reduce;
  Counters counters = new Counters();
  List<TaskRun> tasks = List.of();

  final AttemptReports attempts;

  MasterView(ClusterClient client, JobID id, NodeNames names) {
    attempts = new AttemptReports(client, id, names);
    this.client = client;
    this.id = id;
  }

  /** Tasks and counters are costly for a large job, so they get a twentieth of the time at most. */
  void look(boolean last) throws IOException, InterruptedException {
    JobStatus status = client.getJobStatus(id);
    if (status != null) {
      // A job that loses a node falls back. Hadoop's stand-in for a master that is gone says 0.
      boolean live = status.getState() == JobStatus.State.RUNNING;
      map = Math.max(live ? 0 : map, status.getMapProgress());
      reduce = Math.max(live ? 0 : reduce, status.getReduceProgress());
    }
    long start = System.nanoTime();
    if (last || start - nextFullLook >= 0) {
      counters = Optional.ofNullable(client.getJobCounters(id)).orElseGet(Counters::new);
      succeeded.clear();
      attempts.readEvents();
      List<TaskRun> all = new ArrayList<>(tasks(TaskType.MAP, TaskRun.Phase.MAP));
      all.addAll(tasks(TaskType.REDUCE, TaskRun.Phase.REDUCE));
      tasks = List.copyOf(all);
      nextFullLook =
          start
              + Math.min(
                  20 * (System.nanoTime() - start), 2_000_000_000L + 1_000_000L * all.size());
    }
  }

  void lose() {
    attempts.loseMaster();
    tasks =
        tasks.stream()
            .map(
                task ->
                    new TaskRun(
                        task.phase(),
                        task.index(),
                        task.counters(),
                        task.attempts().stream().map(AttemptReports::withoutMaster).toList()))
            .toList();
  }

  private List<TaskRun> tasks(TaskType type, TaskRun.Phase phase)
      throws IOException, InterruptedException {
    List<TaskReport> reports = new ArrayList<>(List.of(client.getTaskReports(id, type)));
    long now = System.currentTimeMillis();
    reports.sort(
        Comparator.comparing((TaskReport task) -> !attempts.hasSeveral(task))
            .thenComparingLong(
                task ->
                    !hasStarted(task)
                        ? 0
                        : task.getStartTime()
                            - (task.getFinishTime() > 0 ? task.getFinishTime() : now)));
    List<TaskRun> runs = new ArrayList<>();
    for (TaskReport task : reports) {
      boolean done = task.getCurrentStatus() == TIPStatus.COMPLETE;
      if (done && task.getTaskID().getId() < LOGGED_TASKS) {
        succeeded.add(task.getSuccessfulTaskAttemptId());
      }
      List<AttemptRun> tried = runs.size() < DETAILED_TASKS ? attempts.of(task) : outline(task);
      if (!tried.isEmpty()) {
        runs.add(
            new TaskRun(
                phase,
                task.getTaskID().getId(),
                task.getTaskCounters() == null
                    ? JobCounters.NONE
                    : JobCounters.of(task.getTaskCounters()),
                tried));
      }
    }
    runs.sort(Comparator.comparingInt(TaskRun::index));
    return runs;
  }

  /** A task that waits for a container has a start time too. */
  private static boolean hasStarted(TaskReport task) {
    return task.getStartTime() > 0 && task.getCurrentStatus() != TIPStatus.PENDING;
  }

  /** The task as one attempt, on no known node. */
  private static List<AttemptRun> outline(TaskReport task) {
    Outcome outcome =
        switch (task.getCurrentStatus()) {
          case COMPLETE -> Outcome.SUCCEEDED;
          case FAILED -> Outcome.FAILED;
          case KILLED -> Outcome.KILLED;
          default -> Outcome.RUNNING;
        };
    Instant ended =
        outcome == Outcome.RUNNING
            ? null
            : Instant.ofEpochMilli(Math.max(task.getStartTime(), task.getFinishTime()));
    return hasStarted(task)
        ? List.of(new AttemptRun(Instant.ofEpochMilli(task.getStartTime()), ended, outcome, "", ""))
        : List.of();
  }

  String diagnostics(TaskAttemptID attempt) throws IOException, InterruptedException {
    return String.join("\n", client.getTaskDiagnostics(attempt));
  }

  /**
   * Of an ended job: where the failed attempt, the first tasks and the master ran, in that order.
   */
  List<ContainerLogs.Container> containers(Optional<TaskAttemptID> failed)
      throws IOException, InterruptedException {
    // The master answers this only once it knows that the ResourceManager has heard of the end.
    for (int i = 0; i < 100 && !client.getJobStatus(id).isJobComplete(); i++) {
      Thread.sleep(20);
    }
    List<TaskAttemptID> attempts = new ArrayList<>(failed.stream().toList());
    succeeded.stream().sorted().forEach(attempts::add);
    Map<String, ContainerLogs.Container> containers = new LinkedHashMap<>();
    for (TaskAttemptID attempt : attempts) {
      add(client.getLogFileParams(id, attempt), attempt.toString(), containers);
    }
    LogParams master = client.getLogFileParams(id, null);
    // In an uber job the tasks ran there too.
    containers.remove(master.getContainerId());
    add(master, ContainerLogs.MASTER, containers);
    return List.copyOf(containers.values());
  }

  private static void add(LogParams place, String title, Map<String, ContainerLogs.Container> to) {
    to.put(
        place.getContainerId(),
        new ContainerLogs.Container(title, place.getContainerId(), place.getNodeId()));
  }
}
