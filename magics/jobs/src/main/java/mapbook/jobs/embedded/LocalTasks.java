package mapbook.jobs.embedded;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import mapbook.jobs.code.Halt;
import mapbook.jobs.snapshot.JobCounters;
import mapbook.jobs.snapshot.JobSnapshot;
import mapbook.jobs.snapshot.TaskRun;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of an embedded job. After one fails, later ones are stopped and earlier ones go on: the
 * runner reports the first failure in task order, which is then always a real one.
 */
final class LocalTasks {
  private static final String STARTING = "Starting task: ";
  private static final String FINISHING = "Finishing task: ";
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private final List<Task> tasks = new ArrayList<>();
  private final Map<Thread, Task> latest = new HashMap<>();

  /** Tasks with a higher index may not run. */
  private int lastAllowed = Integer.MAX_VALUE;

  private @Nullable Instant killed;

  private static final class Task {
    final TaskRun.Phase phase;
    final int index;
    final Thread thread = Thread.currentThread();
    final Instant started = Instant.now();
    @Nullable Instant finished;
    boolean failed;

    Task(TaskAttemptID id) {
      phase = id.getTaskType() == TaskType.MAP ? TaskRun.Phase.MAP : TaskRun.Phase.REDUCE;
      index = id.getTaskID().getId();
    }

    boolean running() {
      return finished == null && !failed;
    }
  }

  /** Takes a log message on the thread that wrote it, and says whether it was about a task. */
  synchronized boolean logged(String message) {
    if (message.startsWith(STARTING)) {
      // A thread that moves on without having finished its task has failed it.
      onThisThread().forEach(this::failed);
      Task task = new Task(TaskAttemptID.forName(message.substring(STARTING.length())));
      if (task.index > lastAllowed) {
        throw new CancellationException("The job has ended");
      }
      tasks.add(task);
      latest.put(task.thread, task);
      return true;
    }
    if (message.startsWith(FINISHING)) {
      onThisThread().forEach(task -> task.finished = Instant.now());
      return true;
    }
    return false;
  }

  private List<Task> onThisThread() {
    return running().stream().filter(task -> task.thread.equals(Thread.currentThread())).toList();
  }

  private List<Task> running() {
    return latest.values().stream().filter(Task::running).toList();
  }

  synchronized void noticeFailures() {
    running().stream().filter(task -> !task.thread.isAlive()).forEach(this::failed);
  }

  private void failed(Task task) {
    task.failed = true;
    stopAfter(task.index);
  }

  synchronized void stopAll() {
    if (killed == null) {
      killed = Instant.now();
    }
    stopAfter(-1);
  }

  private void stopAfter(int index) {
    lastAllowed = Math.min(lastAllowed, index);
    running().stream().filter(task -> task.index > index).forEach(task -> Halt.stop(task.thread));
  }

  /** Whether the job was killed long ago, and some task does not end. */
  synchronized boolean abandoned() {
    return killed != null && killed.plus(PATIENCE).isBefore(Instant.now());
  }

  synchronized JobSnapshot.Progress progress(
      float map, float reduce, List<Counters> maps, List<Counters> reduces) {
    List<TaskRun> runs = new ArrayList<>();
    for (Task task : tasks) {
      List<Counters> all = task.phase == TaskRun.Phase.MAP ? maps : reduces;
      JobCounters counters =
          task.index < all.size() ? JobCounters.of(all.get(task.index)) : JobCounters.NONE;
      runs.add(new TaskRun(task.phase, task.index, task.started, task.finished, counters));
    }
    return new JobSnapshot.Progress(map, reduce, List.copyOf(runs), "", "");
  }
}
