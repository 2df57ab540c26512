package mapbook.jobs.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mapbook.api.UserError;
import mapbook.jobs.model.Explainer;
import mapbook.jobs.model.TaskFailure;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** Asks a cluster what it has, and tries whether jobs could run there. */
final class Survey {
  /** What a client must agree on with the cluster, and two addresses do not tell. */
  private static final Pattern SHARED =
      Pattern.compile(
          "(yarn|mapreduce)\\.application\\.(classpath|framework\\.path)"
              + "|yarn\\.resourcemanager\\.(scheduler|webapp)\\.address"
              + "|yarn\\.app\\.mapreduce\\.am\\.(staging-dir|env)|mapreduce\\.(map|reduce)\\.env"
              + "|mapreduce\\.jobhistory\\.(address|webapp\\.address|intermediate-done-dir)"
              + "|yarn\\.nodemanager\\.remote-app-log-dir.*|yarn\\.log-aggregation.*");

  private final ClusterSettings settings;
  private final YarnConfiguration conf;
  private final NodeNames names;

  Survey(ClusterSettings settings) {
    this.settings = settings;
    conf = settings.configuration();
    names = new NodeNames(conf);
    // A port that accepts and then keeps silent is down too.
    conf.setInt("ipc.client.rpc-timeout.ms", 6000);
    conf.setInt("ipc.ping.interval", 6000);
    conf.setInt("dfs.client.failover.max.attempts", settings.nameNodes().size());
    conf.setInt("dfs.client.retry.max.attempts", 0);
    conf.setInt(YarnConfiguration.CLIENT_FAILOVER_MAX_ATTEMPTS, settings.resourceManagers().size());
    conf.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, 0);
    conf.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, 50);
  }

  private record Yarn(List<NodeReport> nodes, List<ClusterReport.Queue> queues) {}

  ClusterReport report(String name) throws IOException, InterruptedException {
    Reachability.require(settings);
    FutureTask<Yarn> askYarn = begin(this::yarn);
    FutureTask<Long> askFiles = begin(this::storageFree);
    long free = answer(askFiles, "The file system at " + settings.fileSystem());
    Yarn yarn =
        answer(askYarn, "The ResourceManager at " + String.join(", ", settings.resourceManagers()));

    List<String> warnings = new ArrayList<>(tryWriting());
    if (yarn.nodes().isEmpty()) {
      warnings.add(Diagnosis.NO_NODES);
    }
    if (yarn.nodes().stream().anyMatch(node -> node.getNodeState() == NodeState.LOST)) {
      missingBlocks().ifPresent(warnings::add);
    }
    String queue = conf.get(MRJobConfig.QUEUE_NAME);
    if (yarn.queues().stream().noneMatch(q -> ("root." + q.name()).endsWith("." + queue))
        && !queue.startsWith("root.")) {
      warnings.add(
          "There is no queue %s. Unless the cluster places jobs itself, pick one with --queue."
              .formatted(queue));
    }
    String web = conf.get(YarnConfiguration.RM_WEBAPP_ADDRESS);
    return new ClusterReport(
        name,
        settings.fileSystem().toString(),
        // The nodes of a started cluster each count the same disk.
        names.all().isEmpty()
            ? free
            : free
                / Math.max(
                    1,
                    yarn.nodes().stream()
                        .filter(node -> node.getNodeState() == NodeState.RUNNING)
                        .count()),
        settings.resourceManagers(),
        web.startsWith("0.0.0.0") || YarnConfiguration.useHttps(conf) ? "" : "http://" + web,
        UserGroupInformation.getCurrentUser().getUserName(),
        UserGroupInformation.isSecurityEnabled(),
        queue,
        yarn.nodes().stream()
            .map(this::node)
            .sorted(
                Comparator.comparing(ClusterReport.Node::name)
                    .thenComparing(ClusterReport.Node::address))
            .toList(),
        yarn.queues(),
        warnings);
  }

  /**
   * Hortonworks and its heirs leave {@code ${hdp.version}} in MapReduce's path to their launcher.
   * The folder on the cluster tells the version too.
   */
  Map<String, String> versionOfFramework() throws IOException {
    String path =
        conf.get(MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH, "").replaceFirst("#.*", "");
    Matcher variable = Pattern.compile("(.*/)\\$\\{([\\w.]+)}(/.*)").matcher(path);
    if (!variable.matches()) {
      return Map.of();
    }
    Path parent = new Path(variable.group(1));
    List<String> versions = new ArrayList<>();
    try (FileSystem files = parent.getFileSystem(conf)) {
      for (FileStatus folder :
          files.exists(parent) ? files.listStatus(parent) : new FileStatus[0]) {
        if (files.exists(folder.getPath().suffix(variable.group(3)))) {
          versions.add(folder.getPath().getName());
        }
      }
    }
    if (versions.size() != 1) {
      throw new UserError(
          "The site files leave ${%s} open, and %s has %s. Add -D %1$s=VERSION to %%cluster."
              .formatted(
                  variable.group(2),
                  parent,
                  versions.isEmpty() ? "no version" : String.join(" and ", versions)));
    }
    return Map.of(variable.group(2), versions.get(0));
  }

  /** The settings that a NodeManager publishes; empty if its web page cannot be had. */
  Map<String, String> settingsOfNodes() throws InterruptedException {
    Map<String, String> learned = new HashMap<>();
    try {
      for (NodeReport node : yarn().nodes().stream().limit(1).toList()) {
        try (InputStream page = NodeWeb.open(node.getHttpAddress(), "/conf", conf)) {
          Configuration theirs = new Configuration(false);
          theirs.addResource(page, true);
          for (Map.Entry<String, String> setting : theirs) {
            String key = setting.getKey();
            if (SHARED.matcher(key).matches() && !setting.getValue().isBlank()) {
              String value = theirs.get(key);
              if (!value.equals(conf.get(key)) && !value.startsWith("0.0.0.0")) {
                learned.put(key, value);
              }
            }
          }
        }
      }
    } catch (IOException | YarnException | RuntimeException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      // Then Hadoop's defaults have to do.
    }
    return learned;
  }

  private Yarn yarn() throws IOException, YarnException {
    try (YarnClient client = YarnClient.createYarnClient()) {
      client.init(conf);
      client.start();
      List<ClusterReport.Queue> queues = new ArrayList<>();
      List<NodeReport> nodes =
          names.all().isEmpty()
              ? client.getNodeReports(NodeState.RUNNING)
              : client.getNodeReports(NodeState.RUNNING, NodeState.LOST);
      for (QueueInfo queue : client.getRootQueueInfos()) {
        addLeaves(queue, "", 1, queues);
      }
      return new Yarn(nodes, queues);
    }
  }

  private static void addLeaves(
      QueueInfo queue, String parent, float parentShare, List<ClusterReport.Queue> leaves) {
    String name = parent + queue.getQueueName().replaceFirst(".*\\.", "");
    float share = parentShare * queue.getCapacity();
    if (queue.getChildQueues().isEmpty()) {
      leaves.add(
          new ClusterReport.Queue(
              name, share, queue.getCurrentCapacity(), String.valueOf(queue.getQueueState())));
    }
    queue.getChildQueues().forEach(child -> addLeaves(child, name + ".", share, leaves));
  }

  private ClusterReport.Node node(NodeReport node) {
    Optional<NodeNames.Node> named = names.ofNodeManager(node.getNodeId().getPort());
    return new ClusterReport.Node(
        named.map(NodeNames.Node::name).orElse(""),
        node.getNodeId().toString(),
        named.map(known -> "localhost:" + known.dataPort()).orElse(""),
        node.getNodeState() == NodeState.LOST,
        node.getCapability().getMemorySize(),
        node.getUsed() == null ? 0 : node.getUsed().getMemorySize(),
        node.getCapability().getVirtualCores(),
        node.getNumContainers());
  }

  private long storageFree() throws IOException {
    try (FileSystem files = FileSystem.get(conf)) {
      // A mount table hands the path to its target as it is.
      return files
          .getStatus(Path.getPathWithoutSchemeAndAuthority(files.getHomeDirectory()))
          .getRemaining();
    }
  }

  private Optional<String> missingBlocks() throws IOException {
    try (FileSystem files = FileSystem.get(conf)) {
      long missing = ((DistributedFileSystem) files).getMissingBlocksCount();
      return missing == 0
          ? Optional.empty()
          : Optional.of(
              "Blocks with no replica on a running node: %d. Their files cannot be read until a node recovers. %%blocks / shows which."
                  .formatted(missing));
    }
  }

  /** Finds out now whether the user has a home, and whether the DataNodes can be reached. */
  private List<String> tryWriting() throws InterruptedException {
    FutureTask<Boolean> written =
        begin(
            () -> {
              try (FileSystem files = FileSystem.get(conf)) {
                Path probe = new Path(ClusterFolder.make(files), "probe-" + UUID.randomUUID());
                try (OutputStream out = files.create(probe)) {
                  out.write(0);
                } finally {
                  files.delete(probe, false);
                }
                return true;
              }
            });
    try {
      written.get(15, TimeUnit.SECONDS);
      return List.of();
    } catch (TimeoutException e) {
      return List.of(Diagnosis.NO_DATA_NODES);
    } catch (ExecutionException e) {
      return List.of(cause(e));
    }
  }

  private static <T> FutureTask<T> begin(Callable<T> question) {
    FutureTask<T> task = new FutureTask<>(question);
    Reachability.inBackground(task);
    return task;
  }

  private <T> T answer(FutureTask<T> question, String asked) throws InterruptedException {
    try {
      return question.get(30, TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      question.cancel(true);
      throw new UserError(asked + " does not answer.", e);
    } catch (ExecutionException e) {
      throw new UserError(asked + " cannot be used. " + cause(e), e);
    }
  }

  private String cause(ExecutionException failure) {
    TaskFailure text = TaskFailure.of(failure);
    return ClusterSettings.redact(
        Diagnosis.ofConnection(text.trace())
            .or(() -> Diagnosis.of(text.trace()))
            .orElseGet(() -> Explainer.general(text)),
        conf);
  }
}
