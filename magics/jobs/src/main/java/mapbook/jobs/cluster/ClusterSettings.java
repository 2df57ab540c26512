package mapbook.jobs.cluster;

import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.ConfigRedactor;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** A cluster's settings, and what a client in a notebook needs besides. */
final class ClusterSettings {
  static final String HISTORY_ADDRESS = "mapreduce.jobhistory.address";

  /**
   * Hadoop's client retries for up to a quarter of an hour. These stay out of jobs, whose tasks
   * should ride out a restart.
   */
  private static final Map<String, String> IMPATIENT =
      Map.of(
          "ipc.client.connect.timeout", "3000",
          "ipc.client.connect.max.retries", "1",
          "ipc.client.connect.retry.interval", "200",
          "ipc.client.connect.max.retries.on.timeouts", "1",
          "dfs.client.failover.max.attempts", "8",
          "dfs.client.failover.sleep.max.millis", "2000",
          "yarn.resourcemanager.connect.max-wait.ms", "2000",
          "yarn.resourcemanager.connect.retry-interval.ms", "500",
          // Its client needs libraries that the kernel lacks. Masters still publish to it.
          "yarn.timeline-service.enabled", "false");

  /**
   * Hadoop's default rests on HADOOP_MAPRED_HOME, which NodeManagers do not pass on unless told.
   */
  static final String CLASS_PATH =
      String.join(
          ",",
          MRJobConfig.DEFAULT_MAPREDUCE_CROSS_PLATFORM_APPLICATION_CLASSPATH,
          "{{HADOOP_COMMON_HOME}}/share/hadoop/mapreduce/*",
          "{{HADOOP_COMMON_HOME}}/../hadoop-mapreduce/*");

  /** Left out of a job unless we know them, so that a node's own site files decide. */
  private static final List<String> KNOWN_TO_NODES =
      List.of(
          YarnConfiguration.RM_HOSTNAME,
          YarnConfiguration.RM_SCHEDULER_ADDRESS,
          YarnConfiguration.RM_WEBAPP_ADDRESS,
          HISTORY_ADDRESS,
          "mapreduce.jobhistory.webapp.address",
          "mapreduce.jobhistory.intermediate-done-dir");

  /** Site files name many web pages too, which are no file systems. */
  private static final Pattern FILE_SYSTEM =
      Pattern.compile("\\b(?!https?:|file:)[a-z][a-z0-9]*://[\\w.:@-]+");

  private static final String CODECS = "io.compression.codecs";

  private final Map<String, String> given;
  private final Configuration conf = new Configuration(false);

  ClusterSettings(Map<String, String> given) {
    this.given = Map.copyOf(given);
    // Not the default resources, whose site files speak of the engine in use now.
    for (String kind : List.of("core", "yarn", "mapred")) {
      conf.addResource(kind + "-default.xml");
    }
    site().forEach(conf::set);
    // File systems without the kernel's guards must not get into the shared cache.
    for (String scheme : List.of("file", "hdfs", String.valueOf(fileSystem().getScheme()))) {
      conf.setBoolean("fs." + scheme + ".impl.disable.cache", true);
    }
    conf.setClass("fs.hdfs.impl", DistributedFileSystem.class, FileSystem.class);
    if (conf.get(HISTORY_ADDRESS).startsWith("0.0.0.0")) {
      conf.set(HISTORY_ADDRESS, "");
    }
  }

  /** These settings, with others where they are silent. */
  ClusterSettings orElse(Map<String, String> others) {
    Map<String, String> merged = new HashMap<>(others);
    merged.putAll(given);
    return new ClusterSettings(merged);
  }

  Map<String, String> given() {
    return given;
  }

  /** For the programs of a notebook. */
  Map<String, String> site() {
    Map<String, String> site = new HashMap<>();
    site.put(MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH, CLASS_PATH);
    site.putAll(given);
    site.putAll(IMPATIENT);
    // Hadoop reads no text at all if one is missing. A file that needs it is refused as binary.
    site.computeIfPresent(CODECS, (key, all) -> loadable(all, getClass().getClassLoader()));
    site.put("mapreduce.framework.name", "yarn");
    site.put("mapreduce.app-submission.cross-platform", "true");
    // Only NodeManagers from 3.4 on understand the mark that this would put into commands.
    site.put("mapreduce.jvm.add-opens-as-default", "false");
    return site;
  }

  private static String loadable(String classes, ClassLoader loader) {
    return Stream.of(classes.strip().split("\\s*,\\s*"))
        .distinct()
        .filter(name -> loader.getResource(name.replace('.', '/') + ".class") != null)
        .collect(Collectors.joining(","));
  }

  /** For our own calls to the cluster. */
  YarnConfiguration configuration() {
    return new YarnConfiguration(conf);
  }

  /** The settings in which our client differs from a job. */
  static List<String> clientKeys() {
    return Stream.concat(IMPATIENT.keySet().stream(), Stream.of(HISTORY_ADDRESS)).toList();
  }

  /** Takes out of a job what is only right for the client. */
  void forCluster(Configuration job) {
    IMPATIENT.forEach(
        (key, ours) -> {
          if (ours.equals(job.get(key))) {
            job.unset(key);
            if (given.containsKey(key)) {
              job.set(key, given.get(key));
            }
          }
        });
    // The notebook may have added a codec's library since it connected.
    job.set(
        CODECS,
        loadable(job.get(CODECS, "") + "," + given.getOrDefault(CODECS, ""), job.getClassLoader()));
    // Nodes have stores of their own, and a job's settings can be read by others.
    given.keySet().stream()
        .filter(key -> key.matches("ssl\\.client\\..*password"))
        .forEach(job::unset);
    KNOWN_TO_NODES.stream().filter(key -> !given.containsKey(key)).forEach(job::unset);
  }

  URI fileSystem() {
    return FileSystem.getDefaultUri(conf);
  }

  /** All file systems that the site files name. */
  Set<String> ownFileSystems() {
    Set<String> own = new LinkedHashSet<>(List.of(fileSystem().toString()));
    for (String service : conf.getTrimmedStrings("dfs.nameservices")) {
      Stream.of("hdfs", "webhdfs", "swebhdfs").forEach(scheme -> own.add(scheme + "://" + service));
    }
    for (String key : given.keySet()) {
      String value = conf.get(key, "");
      if (key.startsWith("dfs.namenode.rpc-address")) {
        own.add("hdfs://" + value.strip());
      }
      if (key.matches("dfs\\.namenode\\.https?-address.*")) {
        own.add((key.contains("https") ? "swebhdfs://" : "webhdfs://") + value.strip());
      }
      FILE_SYSTEM.matcher(value).results().map(MatchResult::group).forEach(own::add);
    }
    return own;
  }

  /** As {@code host:port}; several under high availability, none if it is not HDFS. */
  List<String> nameNodes() {
    URI uri = fileSystem();
    if (!"hdfs".equals(uri.getScheme())) {
      return List.of();
    }
    List<String> nodes = new ArrayList<>();
    String service = uri.getAuthority();
    for (String id : conf.getTrimmedStrings("dfs.ha.namenodes." + service)) {
      nodes.add(conf.getTrimmed("dfs.namenode.rpc-address." + service + "." + id, id + ":8020"));
    }
    return nodes.isEmpty() ? List.of(uri.getPort() < 0 ? service + ":8020" : service) : nodes;
  }

  /** As {@code host:port}; several under high availability. */
  List<String> resourceManagers() {
    if (!HAUtil.isHAEnabled(conf)) {
      return List.of(conf.getTrimmed(YarnConfiguration.RM_ADDRESS));
    }
    return HAUtil.getRMHAIds(conf).stream()
        .map(
            id ->
                conf.getTrimmed(
                    YarnConfiguration.RM_ADDRESS + "." + id,
                    conf.getTrimmed(YarnConfiguration.RM_HOSTNAME + "." + id) + ":8032"))
        .toList();
  }

  /** Text from the cluster without the values of the settings that Hadoop counts as secret. */
  static String redact(String text, Configuration conf) {
    ConfigRedactor redactor = new ConfigRedactor(conf);
    String clean = text;
    for (Map.Entry<String, String> setting : conf) {
      String value = setting.getValue();
      // A shorter value would also match ordinary words and numbers.
      if (value.length() >= 6 && clean.contains(value)) {
        clean = clean.replace(value, redactor.redact(setting.getKey(), value));
      }
    }
    return clean;
  }
}
