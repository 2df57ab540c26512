package mapbook.minicluster;

import java.io.IOException;
import java.io.OutputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.client.HdfsClientConfigKeys;
import org.apache.hadoop.hdfs.server.common.HdfsServerConstants.StartupOption;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.jspecify.annotations.Nullable;

/**
 * Starts the daemons in this JVM. Each takes free ports, which are added to the site settings for
 * those that follow.
 */
final class Servers {
  static final String SCRATCH = "mapbook.scratch";

  private static final String MASTERS_SHARE = "yarn.scheduler.capacity.maximum-am-resource-percent";
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Path scratch;
  private final Configuration site = new Configuration(false);
  private final List<Node> nodes;
  private Future<?> hdfs = CompletableFuture.completedFuture(null);
  private volatile @Nullable NameNode nameNode;
  private @Nullable ResourceManager resourceManager;

  Servers(Path scratch, Properties settings) throws IOException {
    this.scratch = scratch;
    site.addResource("mapbook/minicluster/site.xml");
    site.set(SCRATCH, scratch.toString());
    int count = Integer.parseInt(settings.getProperty(ClusterMain.NODES, "1"));
    nodes =
        IntStream.rangeClosed(1, count)
            .mapToObj(number -> new Node(number, scratch, this::configuration))
            .toList();
    if (count > 1) {
      site.addResource("mapbook/minicluster/nodes.xml");
    }
    site.setInt("dfs.replication", Math.min(3, count));
    // Room for a task on each core, and for the masters of a few jobs. Any node can run a job
    // alone.
    int cores = Runtime.getRuntime().availableProcessors();
    site.setInt(YarnConfiguration.NM_VCORES, cores);
    site.setInt("mapbook.memory-mb", Math.max(2, (Math.min(cores, 8) + 2) / count) * 1024);
    settings.stringPropertyNames().forEach(key -> site.set(key, settings.getProperty(key)));
    // Masters stay five seconds after their jobs, so several must fit. They must leave room for a
    // task.
    if (count == 1 && !settings.containsKey(MASTERS_SHARE)) {
      site.setDouble(
          MASTERS_SHARE, Math.max(0.6, 1 - 1024.0 / site.getInt("mapbook.memory-mb", 0)));
    }
    writeSiteFiles();

    DefaultMetricsSystem.setMiniClusterMode(true);
    HdfsConfiguration.init();
    UserGroupInformation.setConfiguration(configuration());
  }

  void start(List<Daemon> daemons, Consumer<Daemon> onStep) throws Exception {
    if (daemons.contains(Daemon.HISTORY_SERVER)) {
      // It starts last, and NodeManagers send their logs' readers to it.
      site.set("mapreduce.jobhistory.webapp.address", "localhost:" + sparePort());
      site.set(
          YarnConfiguration.YARN_LOG_SERVER_URL,
          "http://${mapreduce.jobhistory.webapp.address}/jobhistory/logs");
    }
    for (Daemon daemon : daemons) {
      onStep.accept(daemon);
      switch (daemon) {
        case HDFS -> startHdfs();
        case HISTORY_SERVER -> startHistoryServer();
        case RESOURCE_MANAGER -> startResourceManager();
        case NODE_MANAGER -> startNodeManagers();
      }
      writeSiteFiles();
    }
    hdfs.get();
    writeSiteFiles();
  }

  boolean hasRunAJob() {
    return Objects.requireNonNull(resourceManager).getRMContext().getRMApps().values().stream()
        .anyMatch(job -> job.getFinalApplicationStatus() == FinalApplicationStatus.SUCCEEDED);
  }

  void fail(int number) throws Exception {
    Node node = nodes.get(number - 1);
    node.fail(Objects.requireNonNull(nameNode), Objects.requireNonNull(resourceManager));
    await("The ResourceManager did not drop the node.", () -> !isScheduled(node));
  }

  void recover(int number) throws Exception {
    Node node = nodes.get(number - 1);
    node.startDataNode();
    node.startNodeManager();
    awaitReport(node);
    awaitRegistration(node);
  }

  /**
   * They are on this JVM's class path too, since parts of the daemons read them afresh. All four
   * get all settings, as each file is read after the defaults of its own kind only.
   */
  private void writeSiteFiles() throws IOException {
    Path folder = scratch.resolve("conf");
    for (String kind : List.of("core", "hdfs", "yarn", "mapred")) {
      Path draft = folder.resolve("draft");
      try (OutputStream out = Files.newOutputStream(draft)) {
        site.writeXml(out);
      }
      Files.move(draft, folder.resolve(kind + "-site.xml"), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Goes on beside YARN's daemons, which need no more of it than its address. */
  private void startHdfs() throws IOException {
    site.set("fs.defaultFS", "hdfs://localhost:" + nameNodePort());
    FutureTask<Boolean> started = new FutureTask<>(this::runHdfs);
    hdfs = started;
    new Thread(started, "HDFS start").start();
  }

  private boolean runHdfs() throws Exception {
    formatOnce();
    NameNode started = new NameNode(configuration());
    nameNode = started;
    site.set(
        HdfsClientConfigKeys.DFS_NAMENODE_HTTP_ADDRESS_KEY,
        "localhost:" + started.getHttpAddress().getPort());
    Path first = Path.of(DataNode.getStorageLocations(configuration()).get(0).getNormalizedUri());
    StoredBlocks.gather(scratch.resolve("store"), nodes.size(), first);
    for (Node node : nodes) {
      node.startDataNode();
      site.setInt(ClusterMain.DATA_PORT.formatted(node.number()), node.dataPort());
    }
    for (Node node : nodes) {
      awaitReport(node);
    }
    return true;
  }

  private void awaitReport(Node node) throws Exception {
    await(
        "A DataNode did not report its blocks.",
        () -> node.hasReported(Objects.requireNonNull(nameNode)));
  }

  /** That of the last start if it is free, so that full URIs in a notebook stay right. */
  private int nameNodePort() throws IOException {
    Path last = scratch.resolve("store/port");
    int port;
    try {
      port = freePort(Integer.parseInt(Files.readString(last)));
    } catch (IOException | NumberFormatException neverStartedOrTaken) {
      port = sparePort();
    }
    Files.writeString(last, Integer.toString(port));
    return port;
  }

  /**
   * For a server that binds it seconds later. It lies below the ports that the system hands out,
   * which the other daemons are taking meanwhile.
   */
  private static int sparePort() throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        return freePort(ThreadLocalRandom.current().nextInt(10_000, 32_768));
      } catch (BindException taken) {
        if (tries == 100) {
          throw taken;
        }
      }
    }
  }

  private static int freePort(int wanted) throws IOException {
    try (ServerSocket socket = new ServerSocket(wanted, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Formats beside the real folder, so that only a complete name space is ever found there. */
  private void formatOnce() throws IOException {
    Path name = scratch.resolve("store/name");
    if (Files.notExists(name)) {
      Path fresh = name.resolveSibling("name.new");
      Configuration conf = configuration();
      conf.set("dfs.namenode.name.dir", fresh.toUri().toString());
      StartupOption.FORMAT.setClusterId("mapbook");
      NameNode.format(conf);
      Files.move(fresh, name);
    }
  }

  private void startHistoryServer() throws Exception {
    hdfs.get();
    JobHistoryServer server = run(new JobHistoryServer(), configuration());
    publish(server.getClientService().getConfig(), "mapreduce.jobhistory.address");
  }

  private void startResourceManager() throws IOException {
    site.set(YarnConfiguration.RM_WEBAPP_ADDRESS, "localhost:" + sparePort());
    resourceManager = run(new ResourceManager(), configuration());
    publish(
        resourceManager.getConfig(),
        YarnConfiguration.RM_ADDRESS,
        YarnConfiguration.RM_SCHEDULER_ADDRESS,
        YarnConfiguration.RM_RESOURCE_TRACKER_ADDRESS);
  }

  private void startNodeManagers() throws Exception {
    for (Node node : nodes) {
      node.startNodeManager();
      site.setInt(ClusterMain.MANAGER_PORT.formatted(node.number()), node.nodeId().getPort());
    }
    for (Node node : nodes) {
      awaitRegistration(node);
    }
  }

  private void awaitRegistration(Node node) throws Exception {
    await("A NodeManager did not register.", () -> resourceManager == null || isScheduled(node));
  }

  private boolean isScheduled(Node node) {
    return Objects.requireNonNull(resourceManager)
            .getResourceScheduler()
            .getNodeReport(node.nodeId())
        != null;
  }

  private static <S extends Service> S run(S service, Configuration conf) {
    service.init(conf);
    service.start();
    return service;
  }

  /** Takes over addresses that a daemon has bound, under a name that is always loopback. */
  private void publish(Configuration bound, String... keys) {
    for (String key : keys) {
      site.set(key, bound.get(key).replaceFirst(".*:", "localhost:"));
    }
  }

  private Configuration configuration() {
    Configuration conf = new YarnConfiguration(new JobConf());
    site.forEach(setting -> conf.set(setting.getKey(), setting.getValue()));
    return conf;
  }

  private static void await(String failure, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.call()) {
      if (System.nanoTime() - deadline > 0) {
        throw new IOException(failure);
      }
      Thread.sleep(20);
    }
  }
}
