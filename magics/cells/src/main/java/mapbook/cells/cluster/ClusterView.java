package mapbook.cells.cluster;

import static j2html.TagCreator.a;
import static j2html.TagCreator.div;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;

import j2html.tags.specialized.DivTag;
import java.util.ArrayList;
import java.util.List;
import mapbook.api.Output;
import mapbook.cells.view.Figures;
import mapbook.cells.view.Grid;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;
import mapbook.jobs.cluster.ClusterReport;

/** Where jobs run. */
final class ClusterView {
  private static final int ROWS = 12;

  private ClusterView() {}

  static Output embedded() {
    int cores = Runtime.getRuntime().availableProcessors();
    return Piece.of(
            List.of(
                heading("embedded Hadoop", ""),
                Piece.caption(
                    "Inside the kernel, on %s and your local files. %%cluster start brings up HDFS and YARN."
                        .formatted(Figures.count(cores, "core")))))
        .output();
  }

  static Output starting(String step) {
    return Piece.caption(step + "…").output();
  }

  static Output notStarted() {
    return Piece.caption("The cluster was not started.").output();
  }

  /** The nodes alone, after one of them has failed or recovered. */
  static Output after(String news, ClusterReport cluster) {
    List<Piece> pieces = new ArrayList<>(List.of(new Piece(div(news), news)));
    addNodes(pieces, cluster);
    return Piece.of(pieces).output();
  }

  static Output of(ClusterReport cluster) {
    List<ClusterReport.Node> running =
        cluster.nodes().stream().filter(node -> !node.lost()).toList();
    int lost = cluster.nodes().size() - running.size();
    List<Piece> pieces = new ArrayList<>();
    pieces.add(heading(cluster.name(), cluster.webPage()));
    pieces.add(
        Piece.caption(
            String.join(
                " · ",
                Figures.count(running.size(), "node")
                    + (lost == 0 ? "" : " running, " + lost + " lost"),
                memory(running.stream().mapToLong(ClusterReport.Node::memoryMb).sum())
                    + " of memory",
                cluster.fileSystem() + " with " + Figures.bytes(cluster.storageFree()) + " free",
                "user " + cluster.user() + (cluster.kerberos() ? " (Kerberos)" : ""),
                "queue " + cluster.queue())));
    addNodes(pieces, cluster);
    addTable(
        pieces,
        Grid.of("queue", ">share", ">of it in use", "state"),
        cluster.queues().stream().map(ClusterView::row).toList());
    return Piece.of(pieces).output();
  }

  private static void addNodes(List<Piece> pieces, ClusterReport cluster) {
    cluster.warnings().forEach(warning -> pieces.add(Piece.note(Look.WARM, warning)));
    boolean numbered = cluster.nodes().size() > 1 && !cluster.nodes().get(0).name().isEmpty();
    addTable(
        pieces,
        numbered
            ? Grid.of(
                "node", "state", "DataNode", "NodeManager", ">memory", ">in use", ">containers")
            : Grid.of("node", ">memory", ">in use", ">cores", ">containers"),
        cluster.nodes().stream().map(node -> numbered ? numberedRow(node) : row(node)).toList());
  }

  private static List<String> numberedRow(ClusterReport.Node node) {
    return node.lost()
        ? List.of(node.name(), "✗ lost", node.dataNode(), node.address(), "", "", "")
        : List.of(
            node.name(),
            "running",
            node.dataNode(),
            node.address(),
            memory(node.memoryMb()),
            memory(node.usedMb()),
            Figures.count(node.containers()));
  }

  private static Piece heading(String where, String link) {
    DivTag html = div(text("Jobs run on "), strong(where));
    if (link.isEmpty()) {
      return new Piece(html, "Jobs run on " + where);
    }
    html.with(text(" · "), a("ResourceManager").withHref(link).withTarget("_blank"));
    return new Piece(html, "Jobs run on " + where + " · " + link);
  }

  private static void addTable(List<Piece> pieces, Grid grid, List<List<String>> rows) {
    if (!rows.isEmpty()) {

      rows.stream().limit(ROWS).forEach(grid::add);
      pieces.add(grid.piece());
    }
    if (rows.size() > ROWS) {
      pieces.add(
          Piece.caption(
              "and " + Figures.count(rows.size() - ROWS, "more " + grid.headings().get(0).name())));
    }
  }

  private static List<String> row(ClusterReport.Node node) {
    return List.of(
        node.address(),
        memory(node.memoryMb()),
        memory(node.usedMb()),
        Figures.count(node.cores()),
        Figures.count(node.containers()));
  }

  private static List<String> row(ClusterReport.Queue queue) {
    return List.of(queue.name(), percent(queue.share()), percent(queue.used()), queue.state());
  }

  private static String percent(float share) {
    return Figures.percent(Math.round(share * 10_000), 10_000);
  }

  /** In YARN's own unit, in which containers are asked for. */
  private static String memory(long megabytes) {
    return Figures.count(megabytes) + " MB";
  }
}
