package mapbook.jobs.patches;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.counters.Limits;
import org.apache.hadoop.metrics2.MetricsSystem;
import org.apache.hadoop.metrics2.impl.MetricsSystemImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.metrics2.lib.MetricsAnnotations;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Hadoop's global state, which is made for one job per process. Reached by reflection. */
public final class HadoopStatics {
  private HadoopStatics() {}

  /** Each reducer would register a bean that nothing removes. */
  static void silenceMetrics() {
    DefaultMetricsSystem.setInstance(
        new MetricsSystemImpl() {
          @Override
          public synchronized MetricsSystem init(String prefix) {
            return this;
          }

          @Override
          public synchronized <T> T register(String name, String description, T source) {
            // This creates the source's counters, which Hadoop goes on to use.
            MetricsAnnotations.makeSource(source);
            return source;
          }
        });
  }

  /** Changes the file systems of a configuration that skips the site files. */
  public static synchronized void replaceFileSystems(
      BiFunction<String, Class<?>, Class<?>> byScheme) {
    try {
      // Fills the map, so that Hadoop will not do so after us.
      FileSystem.getFileSystemClass("file", null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    HadoopStatics.<String, Class<?>>map(FileSystem.class, null, "SERVICE_FILE_SYSTEMS")
        .replaceAll(byScheme);
  }

  /** Hadoop reads the limits on counters once in a process, from whichever settings come first. */
  @SuppressWarnings("LockOnNonEnclosingClassLiteral") // It is the lock that Hadoop takes.
  public static void limitCounters(Configuration job) {
    synchronized (Limits.class) {
      set(Limits.class, null, "isInited", false);
      Limits.init(job);
    }
  }

  /** Lets the classes of loaders that no job will use again be collected. */
  public static void forgetClasses(Predicate<ClassLoader> ended) {
    HadoopStatics.<Class<?>, Object>map(WritableComparator.class, null, "comparators")
        .keySet()
        .removeIf(type -> ended.test(type.getClassLoader()));
    HadoopStatics.<Class<?>, Object>map(ReflectionUtils.class, null, "CONSTRUCTOR_CACHE")
        .keySet()
        .removeIf(type -> type.getClassLoader() != ReflectionUtils.class.getClassLoader());
  }

  @SuppressWarnings("unchecked") // Callers name the field's declared types.
  static <K, V> Map<K, V> map(Class<?> owner, @Nullable Object target, String name) {
    return (Map<K, V>) get(owner, target, name);
  }

  static Object get(Class<?> owner, @Nullable Object target, String name) {
    try {
      return field(owner, name).get(target);
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot read Hadoop's " + name, e);
    }
  }

  static void set(Class<?> owner, @Nullable Object target, String name, @Nullable Object value) {
    try {
      field(owner, name).set(target, value);
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot set Hadoop's " + name, e);
    }
  }

  private static Field field(Class<?> owner, String name) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw new LinkageError("This Hadoop has no " + owner.getName() + "." + name, e);
    }
  }
}
