package mapbook.jobs.patches;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.Enumeration;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/**
 * The settings inside a task's configuration: its own few, over the thousand that it shares with the job. To copy and
 * list them all would be a fifth of a small task. Only {@link Configuration} ever sees this class, so it covers the methods which that calls.
 */
@SuppressWarnings({"JdkObsolete", "serial"}) // Hadoop's type. It is never serialized.
public final class SharedSettings extends Properties {
  private final Set<String> sharedNames;

  private SharedSettings(Properties shared, Set<String> sharedNames) {
    super(shared);
    this.sharedNames = sharedNames;
  }

  /** Makes copies of the job's configuration as it is now. They do not know which file a setting came from. */
  public static Supplier<JobConf> copiesOf(JobConf job) {
    JobConf original = new JobConf(job);
    Properties shared = (Properties) HadoopStatics.get(Configuration.class, original, "properties");
    Set<String> names = ImmutableSet.copyOf(shared.stringPropertyNames());
    HadoopStatics.set(Configuration.class, original, "updatingResource", null);
    HadoopStatics.set(Configuration.class, original, "properties", new Properties(shared) {
      @Override
      public synchronized Object clone() {
        return new SharedSettings(shared, names);
      }
    });
    return () -> new JobConf(original);
  }

  /** Takes the shared settings in, for a method that does not look at defaults. */
  private synchronized void unshare() {
    if (defaults != null) {
      defaults.forEach(super::putIfAbsent);
      defaults = null;
    }
  }

  @Override
  public boolean containsKey(Object name) {
    return getProperty((String) name) != null;
  }

  @Override
  public synchronized Set<String> stringPropertyNames() {
    return defaults == null
        ? super.stringPropertyNames()
        : Sets.union(sharedNames, super.keySet().stream().map(String.class::cast).collect(Collectors.toSet()));
  }

  @Override
  public synchronized Object remove(Object name) {
    if (sharedNames.contains(name)) {
      unshare();
    }
    return super.remove(name);
  }

  @Override
  public synchronized void clear() {
    defaults = null;
    super.clear();
  }

  @Override
  public int size() {
    unshare();
    return super.size();
  }

  @Override
  public Set<Object> keySet() {
    unshare();
    return super.keySet();
  }

  @Override
  public Enumeration<Object> keys() {
    unshare();
    return super.keys();
  }

  @Override
  public Set<Map.Entry<Object, Object>> entrySet() {
    unshare();
    return super.entrySet();
  }

  /** A program's own subclass of Configuration may get it, so it is an ordinary one. */
  @Override
  public synchronized Object clone() {
    Properties copy = new Properties(size());
    copy.putAll(this);
    return copy;
  }
}
