package mapbook.minicluster;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.DFSConfigKeys;
import org.apache.hadoop.hdfs.protocol.DatanodeID;
import org.apache.hadoop.hdfs.server.blockmanagement.DatanodeDescriptor;
import org.apache.hadoop.hdfs.server.blockmanagement.DatanodeManager;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.util.Time;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.Context;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeEventType;
import org.jspecify.annotations.Nullable;

/**
 * A worker: a DataNode and a NodeManager, with folders of their own. It keeps its two ports when it
 * starts again, as they are all that tells it from the others.
 */
final class Node {
  private final int number;
  private final Path scratch;
  private final Supplier<Configuration> site;
  private @Nullable DataNode dataNode;
  private @Nullable NodeManager nodeManager;

  Node(int number, Path scratch, Supplier<Configuration> site) {
    this.number = number;
    this.scratch = scratch;
    this.site = site;
  }

  int number() {
    return number;
  }

  DatanodeID dataNodeId() {
    return Objects.requireNonNull(dataNode).getDatanodeId();
  }

  int dataPort() {
    return Objects.requireNonNull(dataNode).getXferPort();
  }

  NodeId nodeId() {
    return Objects.requireNonNull(nodeManager).getNMContext().getNodeId();
  }

  void startDataNode() throws IOException {
    Configuration conf = site.get();
    if (number > 1) {
      conf.set(
          DFSConfigKeys.DFS_DATANODE_DATA_DIR_KEY,
          StoredBlocks.folder(scratch.resolve("store"), number).toUri().toString());
    }
    if (dataNode != null) {
      conf.set(DFSConfigKeys.DFS_DATANODE_ADDRESS_KEY, "localhost:" + dataPort());
    }
    dataNode = DataNode.createDataNode(new String[0], conf);
  }

  void startNodeManager() {
    Configuration conf = site.get();
    conf.set(YarnConfiguration.NM_CONTAINER_EXECUTOR, PatchedContainerExecutor.class.getName());
    if (number > 1) {
      conf.set(YarnConfiguration.NM_LOCAL_DIRS, scratch.resolve("local-" + number).toString());
      conf.set(YarnConfiguration.NM_LOG_DIRS, scratch.resolve("logs-" + number).toString());
    }
    if (nodeManager != null) {
      conf.set(YarnConfiguration.NM_ADDRESS, nodeId().toString());
    }
    NodeManager started = new NodeManager();
    started.init(conf);
    started.start();
    nodeManager = started;
  }

  /** Whether the NameNode knows all the blocks that lie here, and may send more. */
  boolean hasReported(NameNode nameNode) throws IOException {
    if (!Objects.requireNonNull(dataNode).isDatanodeFullyStarted()) {
      return false;
    }
    DatanodeDescriptor known = dataNodes(nameNode).getDatanode(dataNodeId());
    return known != null
        && known.isAlive()
        && known.checkBlockReportReceived()
        && known.getCapacity() > 0;
  }

  /**
   * Goes silent as a machine does that loses power, and then lets the masters' wait for its
   * heartbeat run out. A short wait would do that too, but also to healthy nodes on a busy machine.
   */
  void fail(NameNode nameNode, ResourceManager resourceManager) throws IOException {
    NodeManager manager = Objects.requireNonNull(nodeManager);
    Context context = manager.getNMContext();
    // Otherwise it would sign off, and report the containers' deaths as their tasks' failures.
    context.setDecommissioned(true);
    manager.getNodeStatusUpdater().stop();
    killContainers(context);
    expire(resourceManager);

    DatanodeID id = dataNodeId();
    Objects.requireNonNull(dataNode).shutdown();
    DatanodeManager dataNodes = dataNodes(nameNode);
    dataNodes
        .getDatanode(id)
        .setLastUpdateMonotonic(Time.monotonicNow() - Duration.ofDays(1).toMillis());
    dataNodes.removeDatanode(id);
    manager.stop();
  }

  private void expire(ResourceManager resourceManager) {
    resourceManager
        .getRMContext()
        .getDispatcher()
        .getEventHandler()
        .handle(new RMNodeEvent(nodeId(), RMNodeEventType.EXPIRE));
  }

  /** Without warning: a master that is asked to end may clear away its job's files. */
  private static void killContainers(Context context) {
    context.getContainers().keySet().stream()
        .map(context.getContainerExecutor()::getProcessId)
        .filter(Objects::nonNull)
        .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
        .flatMap(shell -> Stream.concat(Stream.of(shell), shell.descendants()))
        .toList()
        .forEach(ProcessHandle::destroyForcibly);
  }

  private static DatanodeManager dataNodes(NameNode nameNode) {
    return nameNode.getNamesystem().getBlockManager().getDatanodeManager();
  }
}
