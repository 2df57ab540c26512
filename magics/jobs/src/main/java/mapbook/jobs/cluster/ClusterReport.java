package mapbook.jobs.cluster;

import java.util.List;

/**
 * A cluster at one moment.
 *
 * @param webPage the ResourceManager's; empty if unknown
 * @param queue the one that jobs go to
 * @param warnings what will keep jobs from running, each with its advice
 */
public record ClusterReport(
    String name,
    String fileSystem,
    long storageFree,
    List<String> resourceManagers,
    String webPage,
    String user,
    boolean kerberos,
    String queue,
    List<Node> nodes,
    List<Queue> queues,
    List<String> warnings) {

  /**
   * A running NodeManager, or any node of a started cluster.
   *
   * @param name such as "node 2" on a started cluster, and otherwise empty
   * @param dataNode the address of its DataNode, where it has a name
   */
  public record Node(
      String name,
      String address,
      String dataNode,
      boolean lost,
      long memoryMb,
      long usedMb,
      int cores,
      int containers) {}

  /** A queue that takes jobs. Its share is of the cluster, and its use is of that share. */
  public record Queue(String name, float share, float used, String state) {}
}
