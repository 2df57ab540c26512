package mapbook.tasks.trace;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import mapbook.tasks.trace.TaskLog.Role;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Fills a task's log within fixed bounds. No task knows whether the job is small, so each keeps
 * both its first calls and those of a few followed keys: the one that the user named, or else the
 * first keys of the first mappers, which combiners and reducers learn from those mappers' files.
 */
public final class Recorder {
  /** The setting that names the key to follow. */
  public static final String KEY = "mapbook.trace.key";

  /** A job with no more tasks per phase, and pairs per phase, than these can be shown whole. */
  public static final int WHOLE_TASKS = 8;

  public static final int WHOLE_PAIRS = 100;
  public static final int SAMPLED_SPLITS = 3;

  /** So many reducers are shown even if they got none of the followed keys. */
  public static final int SHOWN_REDUCERS = 24;

  private static final int COUNTED_KEYS = 100_000;
  private static final int FOLLOWED_STEPS = 30;

  private final TaskLog log;
  private final TraceFolder folder;
  private final Set<String> followed = new HashSet<>();
  private final Thread caller = Thread.currentThread();
  private final int wanted;
  private final boolean active;
  private final boolean keysVary;
  private final boolean countsAll;
  private @Nullable Step step;
  private int followedSteps;
  private int looseFollowed;

  Recorder(Role role, Configuration conf) {
    TaskAttemptID id = TaskAttemptID.forName(conf.get(MRJobConfig.TASK_ATTEMPT_ID));
    int task = id.getTaskID().getId();
    log = new TaskLog(role, task, id.getId());
    folder = new TraceFolder(conf);
    String named = conf.getRaw(KEY);
    boolean onMapSide = id.getTaskType() == TaskType.MAP;
    active = role == Role.REDUCE || (onMapSide && (named != null || task < WHOLE_TASKS));
    keysVary = conf.get(MRJobConfig.GROUP_COMPARATOR_CLASS) != null;
    countsAll = named == null;
    log.countedAll = true;
    boolean picks = role == Role.MAP && named == null && task < SAMPLED_SPLITS;
    wanted = !picks ? 0 : conf.getInt(MRJobConfig.NUM_MAPS, 1) == 1 ? 6 : 3;
    if (named != null) {
      followed.add(Texts.of(named));
    } else if (role != Role.MAP && active) {
      for (int map = 0; map < SAMPLED_SPLITS; map++) {
        learnKeysOf(map);
      }
    }
  }

  private void learnKeysOf(int map) {
    try {
      folder.read("keys-" + map).ifPresent(keys -> followed.addAll(keys.emitted));
    } catch (IOException e) {
      warn(e);
    }
  }

  void reads(Object split) {
    if (split instanceof FileSplit) {
      FileSplit file = (FileSplit) split;
      reads(file.getPath(), file.getStart(), file.getLength());
    } else if (split instanceof org.apache.hadoop.mapreduce.lib.input.FileSplit) {
      org.apache.hadoop.mapreduce.lib.input.FileSplit file =
          (org.apache.hadoop.mapreduce.lib.input.FileSplit) split;
      reads(file.getPath(), file.getStart(), file.getLength());
    } else {
      // Other splits describe themselves with whole paths, whose folders would only crowd the view.
      log.split = Texts.of(String.valueOf(split).replaceAll("[^\\s,\\[]*/|^\\[|]$", ""));
    }
  }

  private void reads(Path file, long start, long length) {
    log.split = Texts.of(file.getName()) + ", bytes " + start + " to " + (start + length);
  }

  /** A call of map or reduce starts. */
  synchronized void begin(@Nullable Object key) {
    end();
    log.calls++;
    if (active) {
      Step next = new Step();
      next.key = Texts.of(key);
      next.followed = log.role != Role.MAP && followed.contains(next.key);
      step = next;
    }
  }

  synchronized void take(@Nullable Object key, @Nullable Object value) {
    if (step == null) {
      return;
    }
    step.taken++;
    boolean mayKeep = step.followed || log.calls <= WHOLE_PAIRS || log.role == Role.MAP || keysVary;
    if (mayKeep && (keysVary || step.in.size() < WHOLE_PAIRS)) {
      // Under a grouping comparator, the key changes as the values go by.
      String text = keysVary ? Texts.of(key) : step.key;
      step.followed |= log.role != Role.MAP && followed.contains(text);
      if (step.in.size() < WHOLE_PAIRS) {
        step.in.add(new Pair(text, Texts.of(value)));
      }
    }
  }

  /** Call it before Hadoop takes the pair, so that a combiner finds the followed keys on file. */
  synchronized void give(@Nullable Object key, @Nullable Object value) {
    if (!active) {
      return;
    }
    String text = Texts.of(key);
    if (followed.size() < wanted && followed.add(text)) {
      log.emitted.add(text);
      save("keys-" + log.task);
    }
    boolean isFollowed = followed.contains(text);
    if (log.role == Role.MAP) {
      count(text, isFollowed);
    }
    // A script's output arrives on another thread, whenever the script cares to flush it.
    Step target = step != null && Thread.currentThread().equals(caller) ? step : null;
    boolean room;
    if (target == null) {
      target = log.loose;
      room = target.out.size() < WHOLE_PAIRS || (isFollowed && looseFollowed++ < FOLLOWED_STEPS);
    } else {
      boolean first = isFollowed && log.role == Role.MAP && !target.followed;
      target.followed |= first;
      room = first || target.out.size() < WHOLE_PAIRS;
    }
    target.given++;
    if (room) {
      target.out.add(new Pair(text, Texts.of(value)));
    }
  }

  private void count(String key, boolean isFollowed) {
    if (isFollowed) {
      log.emitted.add(key);
    }
    long[] count = log.counted.get(key);
    if (count != null) {
      count[0]++;
    } else if (isFollowed || (countsAll && log.counted.size() < COUNTED_KEYS)) {
      log.counted.put(key, new long[] {1});
    } else if (countsAll) {
      log.countedAll = false;
    }
  }

  /** The call has returned. */
  synchronized void end() {
    Step ended = step;
    step = null;
    if (ended == null) {
      return;
    }
    if (log.role == Role.REDUCE && ended.taken > log.largest.taken) {
      log.largest.key = ended.key;
      log.largest.taken = ended.taken;
    }
    if (log.calls <= WHOLE_PAIRS || (ended.followed && followedSteps++ < FOLLOWED_STEPS)) {
      log.steps.add(ended);
    }
  }

  /** Files the log, unless it is of a late task that met no followed key. */
  synchronized void close() {
    end();
    boolean met = !log.emitted.isEmpty() || log.steps.stream().anyMatch(kept -> kept.followed);
    if (active && (met || log.task < (log.role == Role.REDUCE ? SHOWN_REDUCERS : WHOLE_TASKS))) {
      // A combiner runs once per spill and partition; any other log replaces an earlier attempt's.
      String run = log.role == Role.COMBINE ? "-" + System.nanoTime() : "";
      save(log.role + "-" + log.task + run);
    }
  }

  private void save(String name) {
    try {
      folder.write(name, log);
    } catch (IOException e) {
      warn(e);
    }
  }

  /** A trace that cannot be kept is no reason to lose the job. */
  private static void warn(IOException e) {
    LoggerFactory.getLogger(Recorder.class).warn("The trace of this task is incomplete", e);
  }
}
