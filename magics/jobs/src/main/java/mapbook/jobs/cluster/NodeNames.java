package mapbook.jobs.cluster;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import mapbook.minicluster.ClusterMain;
import org.apache.hadoop.conf.Configuration;

/** The numbers of a started cluster's nodes, which Hadoop knows only as ports of one host. */
final class NodeNames {
  private final List<Node> nodes;

  record Node(String name, int dataPort, int managerPort) {}

  NodeNames(Configuration site) {
    nodes =
        IntStream.rangeClosed(1, site.getInt(ClusterMain.NODES, 0))
            .mapToObj(
                number ->
                    new Node(
                        "node " + number,
                        site.getInt(ClusterMain.DATA_PORT.formatted(number), 0),
                        site.getInt(ClusterMain.MANAGER_PORT.formatted(number), 0)))
            .toList();
  }

  /** None on any other cluster. */
  List<Node> all() {
    return nodes;
  }

  Optional<Node> ofNodeManager(int port) {
    return nodes.stream().filter(node -> node.managerPort == port).findFirst();
  }

  String ofNodeManager(String host, int port) {
    return ofNodeManager(port).map(Node::name).orElse(host);
  }

  String ofDataNode(String host, int port) {
    return nodes.stream()
        .filter(node -> node.dataPort == port)
        .findFirst()
        .map(Node::name)
        .orElse(host + ":" + port);
  }
}
