package mapbook.jobs.patches;

import com.google.common.collect.ObjectArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileSystem.Statistics;
import org.apache.hadoop.fs.FileSystem.Statistics.StatisticsData;
import org.apache.hadoop.mapreduce.Counter;
import org.jspecify.annotations.Nullable;

/**
 * Gives each embedded task its own statistics of local files, as it has in a JVM of its own.
 *
 * <p>Around every record, Hadoop's tasks add up the bytes of all threads that ever touched a file,
 * under one lock. In a kernel that counts other tasks' and earlier jobs' bytes, and grows slower
 * with each job.
 */
public final class TaskStatistics extends ThreadLocal<StatisticsData> {
  private static final String LOCAL = "file";

  /** Inherited, since a task's reporter and a streaming script's pipes have their own threads. */
  private static final ThreadLocal<@Nullable OfTask> OF_TASK = new InheritableThreadLocal<>();

  private static boolean diverted;

  private static final class OfTask {
    final Statistics statistics = new Statistics(LOCAL);

    /** Each thread's figures. Hadoop's own list of them needs a lock. */
    volatile StatisticsData[] threads = {};

    StatisticsData ofThisThread() {
      StatisticsData own = statistics.getThreadStatistics();
      if (!Arrays.asList(threads).contains(own)) {
        synchronized (this) {
          threads = ObjectArrays.concat(threads, own);
        }
      }
      return own;
    }

    long sum(ToLongFunction<StatisticsData> figure) {
      long sum = 0;
      for (StatisticsData thread : threads) {
        sum += figure.applyAsLong(thread);
      }
      return sum;
    }
  }

  private TaskStatistics() {}

  /** Call it on a task's thread, with the class of the raw local file system. */
  @SuppressWarnings({"deprecation", "ThreadLocalUsage"}) // Hadoop's streams still count there.
  public static synchronized void taskStarts(Class<? extends FileSystem> files) {
    if (!diverted) {
      diverted = true;
      HadoopStatics.set(
          Statistics.class,
          FileSystem.getStatistics(LOCAL, files),
          "threadData",
          new TaskStatistics());
    }
    OF_TASK.set(new OfTask());
  }

  /** Called by {@code Task} in place of {@code FileSystem.getAllStatistics}. */
  @SuppressWarnings("deprecation") // It is what Task calls.
  public static List<Statistics> getAllStatistics() {
    List<Statistics> all = new ArrayList<>(FileSystem.getAllStatistics());
    OfTask own = OF_TASK.get();
    if (own != null) {
      all.removeIf(statistics -> statistics.getScheme().equals(LOCAL));
      all.add(own.statistics);
    }
    return all;
  }

  /** Sends what a task's threads read and write to the task's statistics. */
  @Override
  public StatisticsData get() {
    OfTask own = OF_TASK.get();
    return own == null ? super.get() : own.ofThisThread();
  }

  /** Called twice for each record that a task reads. */
  public static long getBytesRead(Statistics files) {
    OfTask own = OF_TASK.get();
    return own != null && own.statistics.equals(files)
        ? own.sum(StatisticsData::getBytesRead)
        : files.getBytesRead();
  }

  /**
   * Called with the bytes of each record, which are none while a buffer lasts. The counter takes a
   * lock.
   */
  public static void increment(Counter counter, long amount) {
    if (amount != 0) {
      counter.increment(amount);
    }
  }

  public static long getBytesWritten(Statistics files) {
    OfTask own = OF_TASK.get();
    return own != null && own.statistics.equals(files)
        ? own.sum(StatisticsData::getBytesWritten)
        : files.getBytesWritten();
  }
}
