package mapbook.jobs.patches;

import java.util.AbstractMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Makes a task's copy of its job's configuration, which shares the settings that the task leaves
 * alone. To copy a thousand of them would be a tenth of a small task.
 */
public final class TaskConf {
  private static final String SETTINGS = "properties";
  private static final String SOURCES = "updatingResource";

  private TaskConf() {}

  /** Makes copies of the job's configuration as it is now. */
  public static Supplier<JobConf> copiesOf(JobConf job) {
    JobConf original = new JobConf(job);
    Properties shared = (Properties) HadoopStatics.get(Configuration.class, original, SETTINGS);
    List<String> names = List.copyOf(shared.stringPropertyNames());
    Map<String, String[]> sources = HadoopStatics.map(Configuration.class, original, SOURCES);
    HadoopStatics.set(Configuration.class, original, SOURCES, null);
    HadoopStatics.set(
        Configuration.class,
        original,
        SETTINGS,
        new Properties() {
          @Override
          public synchronized Object clone() {
            return new SharedSettings(shared, names);
          }
        });
    return () -> {
      JobConf task = new JobConf(original);
      // Otherwise a class has added a file of defaults, and all were read again.
      if (HadoopStatics.get(Configuration.class, task, SETTINGS) instanceof SharedSettings) {
        HadoopStatics.set(Configuration.class, task, SOURCES, new Sources(sources));
      }
      return task;
    };
  }

  /** Where each setting came from. */
  private static final class Sources extends AbstractMap<String, String[]> {
    private final Map<String, String[]> shared;
    private final Map<String, String[]> own = new ConcurrentHashMap<>();

    Sources(Map<String, String[]> shared) {
      this.shared = shared;
    }

    @Override
    public String @Nullable [] get(Object name) {
      return own.getOrDefault(name, shared.get(name));
    }

    @Override
    public String @Nullable [] put(String name, String[] sources) {
      return own.put(name, sources);
    }

    @Override
    public Set<Entry<String, String[]>> entrySet() {
      Map<String, String[]> all = new HashMap<>(shared);
      all.putAll(own);
      return all.entrySet();
    }
  }
}
