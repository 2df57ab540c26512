package mapbook.jobs.run;

import java.lang.ref.WeakReference;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * The last reading of Hadoop's default and site files. To parse them anew would be a fifth of a
 * small job.
 */
final class ParsedSite extends Configuration {
  private static volatile @Nullable ParsedSite last;

  private final Map<String, String> site;
  private final WeakReference<ClassLoader> loader = new WeakReference<>(getClassLoader());
  private volatile boolean outdated;

  private ParsedSite(Map<String, String> site) {
    super(new JobConf());
    this.site = site;
    // A program's classes must not stay for its sake.
    setClassLoader(ParsedSite.class.getClassLoader());
  }

  /** As {@code new JobConf()}, on a thread for which the site files have these settings. */
  static JobConf copy(Map<String, String> site) {
    ClassLoader wanted = Thread.currentThread().getContextClassLoader();
    ParsedSite parsed = last;
    if (parsed == null
        || parsed.outdated
        || parsed.loader.get() != wanted
        || !parsed.site.equals(site)) {
      parsed = new ParsedSite(site);
      last = parsed;
    }
    JobConf copy = new JobConf(parsed);
    copy.setClassLoader(wanted);
    return copy;
  }

  /** Hadoop calls this when a class adds a file of defaults. */
  @Override
  public synchronized void reloadConfiguration() {
    outdated = true;
  }
}
