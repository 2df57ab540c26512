package mapbook.jobs.patches;

import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The settings inside a task's configuration: its own few, over the thousand that it shares with
 * the job. Only {@link Configuration} ever sees this class, so it covers the methods which that
 * calls.
 */
@SuppressWarnings({"JdkObsolete", "serial"}) // Hadoop's type. It is never serialized.
final class SharedSettings extends Properties {
  private final List<String> sharedNames;

  SharedSettings(Properties shared, List<String> sharedNames) {
    super(shared);
    this.sharedNames = sharedNames;
  }

  /** Hadoop goes through them twice for each file that it opens. */
  @Override
  public synchronized Set<String> stringPropertyNames() {
    Properties shared = defaults;
    if (shared == null) {
      return super.stringPropertyNames();
    }
    List<String> names = new ArrayList<>(sharedNames);
    super.keySet().stream()
        .filter(name -> !shared.containsKey(name))
        .forEach(name -> names.add((String) name));
    return new AbstractSet<>() {
      @Override
      public Iterator<String> iterator() {
        return names.iterator();
      }

      @Override
      public int size() {
        return names.size();
      }
    };
  }

  /** Takes the shared settings in, for a method that does not look at defaults. */
  private synchronized void unshare() {
    if (defaults != null) {
      defaults.forEach(super::putIfAbsent);
      defaults = null;
    }
  }

  @Override
  public synchronized boolean containsKey(Object name) {
    return getProperty((String) name) != null;
  }

  @Override
  public synchronized @Nullable Object remove(Object name) {
    if (defaults != null && defaults.containsKey(name)) {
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
  public synchronized int size() {
    unshare();
    return super.size();
  }

  @Override
  public Set<Object> keySet() {
    unshare();
    return super.keySet();
  }

  @Override
  public synchronized Enumeration<Object> keys() {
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
