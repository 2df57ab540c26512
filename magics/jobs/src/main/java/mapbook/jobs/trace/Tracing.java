package mapbook.jobs.trace;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import mapbook.jobs.model.JobSnapshot;
import mapbook.jobs.run.Run;
import mapbook.tasks.trace.Recorder;
import mapbook.tasks.trace.Taps;
import mapbook.tasks.trace.TaskLog;
import mapbook.tasks.trace.TaskLog.Role;
import mapbook.tasks.trace.TraceFolder;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Has the tasks of a run record what they do, and collects their logs. */
public final class Tracing {
  /** The later rounds of a loop teach nothing new. */
  private static final int JOBS = 3;

  private Tracing() {}

  /**
   * Traces the run's first jobs.
   *
   * @param key the key to follow; null to show all of a small job and a sample of a large one
   */
  public static void enable(Run run, @Nullable String key) {
    AtomicInteger jobs = new AtomicInteger();
    run.setup()
        .afterTuning(
            job -> {
              int number = jobs.incrementAndGet();
              if (number == JOBS + 1) {
                run.note("The trace covers the first " + JOBS + " jobs.");
              }
              if (number <= JOBS) {
                Path folder = run.engine().temporaryOutput(job);
                FileSystem files = folder.getFileSystem(job);
                files.mkdirs(folder);
                job.set(TraceFolder.SETTING, files.makeQualified(folder).toString());
                if (key != null) {
                  job.set(Recorder.KEY, key);
                }
                Taps.install(job);
              }
            });
  }

  /** The trace of an ended job, if it has one. Its files are removed. */
  public static Optional<Trace> collect(JobSnapshot job, JobConf conf) throws IOException {
    if (conf.getRaw(TraceFolder.SETTING) == null) {
      return Optional.empty();
    }
    TraceFolder folder = new TraceFolder(conf);
    FileSystem files = folder.path().getFileSystem(conf);
    List<String> names =
        Arrays.stream(files.listStatus(folder.path()))
            .map(FileStatus::getPath)
            .map(Path::getName)
            .sorted(Comparator.comparingInt(Tracing::task).thenComparing(name -> name))
            .toList();
    List<TaskLog> maps = read(folder, names, Role.MAP + "-", 4 * Recorder.WHOLE_TASKS);
    List<TaskLog> combines = new ArrayList<>();
    for (TaskLog map : maps) {
      for (TaskLog log : read(folder, names, Role.COMBINE + "-" + map.task + "-", 64)) {
        if (log.attempt == map.attempt) {
          combines.add(log);
        }
      }
    }
    List<TaskLog> reduces = read(folder, names, Role.REDUCE + "-", 2 * Recorder.SHOWN_REDUCERS);
    files.delete(folder.path(), true);
    return Optional.of(Trace.of(job, conf.getRaw(Recorder.KEY), maps, combines, reduces));
  }

  private static int task(String name) {
    return Integer.parseInt(name.split("-", -1)[1]);
  }

  private static List<TaskLog> read(TraceFolder folder, List<String> names, String prefix, int most)
      throws IOException {
    List<TaskLog> logs = new ArrayList<>();
    for (String name : names) {
      if (name.startsWith(prefix) && logs.size() < most) {
        folder.read(name).ifPresent(logs::add);
      }
    }
    return logs;
  }
}
