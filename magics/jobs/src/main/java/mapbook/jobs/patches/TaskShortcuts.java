package mapbook.jobs.patches;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import mapbook.usercode.bytecode.ClassPatch;
import mapbook.usercode.scope.Scope;
import org.apache.hadoop.mapred.Counters;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Spares each task some of Hadoop's set-up, which takes longer than to map a small file. */
public final class TaskShortcuts {
  private static final List<GarbageCollectorMXBean> COLLECTORS =
      ManagementFactory.getGarbageCollectorMXBeans();
  private static final Logger TASK_LOG = LoggerFactory.getLogger("org.apache.hadoop.mapred.Task");

  /** Takes the thread that reports a task's progress, and starts it if the task lasts. */
  public interface Reporting {
    void startLater(Thread reporter);
  }

  private TaskShortcuts() {}

  /** Called by {@code TaskReporter}, which bears a thread that has never started. */
  public static void start(Thread reporter) {
    Scope.current().get(Reporting.class).orElse(Thread::start).startLater(reporter);
  }

  /**
   * Only an application master asks how large a map's output is, and a small one has no file to
   * ask.
   */
  static boolean withoutOutputSize(MethodNode code) {
    ClassPatch.clear(code).visitLdcInsn(-1L);
    code.visitInsn(Opcodes.LRETURN);
    return true;
  }

  /** A task that is done writes its counters out for its log, also when that is off. */
  public static String toString(Counters counters) {
    return Patches.stockRuns > 0 || TASK_LOG.isInfoEnabled() ? counters.toString() : "";
  }

  public static List<GarbageCollectorMXBean> getGarbageCollectorMXBeans() {
    return Patches.stockRuns == 0 ? COLLECTORS : ManagementFactory.getGarbageCollectorMXBeans();
  }

  /**
   * Each job has a new class loader, in which the labels of Hadoop's own counters would be searched
   * anew.
   */
  public static ResourceBundle getBundle(String name, Locale locale, ClassLoader job) {
    boolean hadoops = Patches.stockRuns == 0 && name.startsWith("org.apache.hadoop.mapreduce.");
    return ResourceBundle.getBundle(
        name, locale, hadoops ? TaskShortcuts.class.getClassLoader() : job);
  }
}
