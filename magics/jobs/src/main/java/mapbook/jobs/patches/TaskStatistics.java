package mapbook.jobs.patches;

import com.google.common.collect.ObjectArrays;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import mapbook.usercode.bytecode.ClassPatch;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileSystem.Statistics;
import org.apache.hadoop.fs.FileSystem.Statistics.StatisticsData;
import org.apache.hadoop.mapreduce.Counter;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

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

  /** As a list, it is what Hadoop keeps for a reader or writer of local files. */
  private static final class OfTask extends AbstractList<Statistics> {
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

    @Override
    public Statistics get(int index) {
      Objects.checkIndex(index, 1);
      return statistics;
    }

    @Override
    public int size() {
      return 1;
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

  /** Has {@code Task.getFsStatistics} return its list through {@link #ownIfAlone}. */
  static boolean markOwn(MethodNode code) {
    AbstractInsnNode last = code.instructions.getLast();
    while (last.getOpcode() != Opcodes.ARETURN) {
      last = last.getPrevious();
    }
    code.instructions.insertBefore(last, call("ownIfAlone", "(Ljava/util/List;)Ljava/util/List;"));
    return true;
  }

  /** Spares the sums below a search for the thread's task. */
  public static List<Statistics> ownIfAlone(List<Statistics> matching) {
    OfTask own = OF_TASK.get();
    return own != null && own.equals(matching) ? own : matching;
  }

  /** Writes a method that adds up a list of statistics anew, as a call of its namesake here. */
  static boolean sumHere(MethodNode code) {
    ClassPatch.clear(code).visitVarInsn(Opcodes.ALOAD, 1);
    code.instructions.add(call(code.name, code.desc));
    code.visitInsn(Opcodes.LRETURN);
    return true;
  }

  private static MethodInsnNode call(String name, String descriptor) {
    return new MethodInsnNode(
        Opcodes.INVOKESTATIC, Type.getInternalName(TaskStatistics.class), name, descriptor);
  }

  /** Called twice for each record that a task reads. */
  public static long getInputBytes(@Nullable List<Statistics> files) {
    return sum(files, StatisticsData::getBytesRead, Statistics::getBytesRead);
  }

  public static long getOutputBytes(@Nullable List<Statistics> files) {
    return sum(files, StatisticsData::getBytesWritten, Statistics::getBytesWritten);
  }

  private static long sum(
      @Nullable List<Statistics> files,
      ToLongFunction<StatisticsData> ofThread,
      ToLongFunction<Statistics> ofAllThreads) {
    long sum = 0;
    if (files instanceof OfTask own) {
      for (StatisticsData thread : own.threads) {
        sum += ofThread.applyAsLong(thread);
      }
    } else if (files != null) {
      for (Statistics each : files) {
        sum += ofAllThreads.applyAsLong(each);
      }
    }
    return sum;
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
}
