package mapbook.kernel.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mapbook.jobs.cluster.ClusterProcess;
import mapbook.minicluster.Daemon;
import org.apache.hadoop.conf.Configuration;

/** A cluster that the kernel has not started, made of as many processes as a test needs. */
final class TestCluster implements AutoCloseable {
  private final List<Path> jars;
  private final Path folder;
  private final Map<String, String> environment;
  private final Map<String, String> settings = new HashMap<>();
  private final List<ClusterProcess> processes = new ArrayList<>();

  TestCluster(List<Path> jars, Path folder, Map<String, String> environment) {
    this.jars = jars;
    this.folder = folder;
    this.environment = environment;
  }

  /** The settings for the next process, with the addresses of those so far. */
  Map<String, String> settings() {
    return settings;
  }

  ClusterProcess start(Daemon... daemons) throws IOException, InterruptedException {
    var plan =
        new ClusterProcess.Plan(
            jars,
            folder.resolve("process-" + processes.size()),
            List.of(daemons),
            settings,
            environment);
    ClusterProcess process = ClusterProcess.start(plan, false, daemon -> {});
    processes.add(process);
    Configuration site = new Configuration(false);
    site.addResource(process.confDir().resolve("core-site.xml").toUri().toURL());
    site.forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
    settings.remove("mapbook.scratch");
    return process;
  }

  /** Writes the settings, and some more, as a client's site file. */
  Path writeConf(Path confDir, Map<String, String> more) throws IOException {
    Configuration site = new Configuration(false);
    settings.forEach(site::set);
    more.forEach(site::set);
    try (var out =
        Files.newOutputStream(Files.createDirectories(confDir).resolve("core-site.xml"))) {
      site.writeXml(out);
    }
    return confDir;
  }

  @Override
  public void close() throws IOException {
    for (ClusterProcess process : processes) {
      process.close();
    }
  }
}
