package mapbook.cells.cluster;

import static j2html.TagCreator.div;
import static j2html.TagCreator.span;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import j2html.tags.DomContent;
import j2html.tags.specialized.TrTag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import mapbook.api.Output;
import mapbook.cells.view.Figures;
import mapbook.cells.view.Grid;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;
import mapbook.jobs.cluster.BlockMap;
import mapbook.jobs.cluster.BlockMap.Block;

/**
 * A row for each block and a column for each node.
 *
 * @param before the nodes that each block had when it was last drawn
 */
record BlocksView(BlockMap map, Map<String, Set<String>> before) {
  private static final int ROWS = 48;
  private static final int COLUMNS = 8;
  private static final String CELL = "padding:2px 4px;text-align:";

  /** What a node has of a block. Each differs from the others in more than colour. */
  private enum Replica {
    NONE("", ""),
    KEPT("■", Look.ACCENT),
    NEW("■ new", Look.GOOD),
    LOST("✗ lost", Look.BAD),
    DELETED("deleted", Look.RULE);

    final String sign;
    final String colour;

    Replica(String sign, String colour) {
      this.sign = sign;
      this.colour = colour;
    }

    DomContent html() {
      String box =
          "display:inline-block;box-sizing:border-box;min-width:48px;height:18px;line-height:16px;vertical-align:middle;font-size:11px;border-radius:3px;border:1px ";
      return switch (this) {
        case NONE -> span();
        case KEPT ->
            span()
                .withTitle("replica")
                .withStyle(box + "solid " + colour + ";background-color:" + colour);
        case NEW ->
            span("new")
                .withStyle(box + "solid " + colour + ";color:#000;background-color:" + colour);
        case LOST, DELETED -> span(sign).withStyle(box + "dashed " + colour);
      };
    }
  }

  Output output() {
    List<Block> blocks = map.blocks();
    List<Piece> pieces = new ArrayList<>();
    String sum =
        "%s in %s · %s, stored as %s in %s"
            .formatted(
                Figures.count(map.files(), "file"),
                Figures.count(blocks.size(), "block"),
                Figures.bytes(blocks.stream().mapToLong(Block::bytes).sum()),
                Figures.bytes(
                    blocks.stream().mapToLong(block -> block.bytes() * block.nodes().size()).sum()),
                Figures.count(
                    blocks.stream().mapToLong(block -> block.nodes().size()).sum(), "replica"));
    pieces.add(new Piece(div(sum).withStyle("font-weight:600"), sum));
    if (!map.whole()) {
      pieces.add(
          Piece.note(
              Look.WARM,
              "There are more files than these. Name a smaller folder to see the rest."));
    }
    if (!blocks.isEmpty()) {
      pieces.add(map.nodes().size() > COLUMNS ? list(shown()) : matrix(shown()));
    }
    if (blocks.size() > ROWS) {
      pieces.add(
          Piece.caption(
              "%d of %s are drawn, those with the fewest replicas to spare."
                  .formatted(ROWS, Figures.count(blocks.size(), "block"))));
    }
    pieces.addAll(health());
    return Piece.of(pieces).output();
  }

  private List<Block> shown() {
    Set<Block> chosen =
        map.blocks().stream()
            .sorted(
                Comparator.comparingInt(
                    (Block block) ->
                        block.nodes().isEmpty()
                            ? Integer.MIN_VALUE
                            : block.nodes().size() - block.wanted()))
            .limit(ROWS)
            .collect(Collectors.toSet());
    return map.blocks().stream().filter(chosen::contains).toList();
  }

  private List<Piece> health() {
    List<Piece> notes = new ArrayList<>();
    long missing = count(block -> block.nodes().isEmpty());
    long coming = count(block -> !map.isSettled(block) && block.nodes().size() < block.wanted());
    long going = count(block -> block.nodes().size() > block.wanted());
    long stuck =
        count(
            block ->
                map.isSettled(block)
                    && !block.nodes().isEmpty()
                    && block.nodes().size() < block.wanted());
    if (missing > 0) {
      String way =
          map.nodes().stream()
              .filter(node -> !map.live().contains(node))
              .map(
                  node ->
                      " %cluster recover "
                          + node.replace("node ", "")
                          + " brings back what that node held.")
              .findFirst()
              .orElse("");
      notes.add(
          Piece.note(
              Look.BAD,
              "Missing: "
                  + Figures.count(missing, "block")
                  + ", with no sound replica on a running node. A file cannot be read without all its blocks."
                  + way));
    }
    if (coming > 0) {
      notes.add(
          Piece.note(
              Look.WARM,
              "Under-replicated: "
                  + Figures.count(coming, "block")
                  + ", which the NameNode is having copied. --wait follows that."));
    }
    if (stuck > 0) {
      notes.add(
          Piece.note(
              Look.WARM,
              "Under-replicated: "
                  + Figures.count(stuck, "block")
                  + ", with no node left to copy to. A node holds a block only once."));
    }
    if (going > 0) {
      notes.add(
          Piece.note(
              Look.WARM,
              "Over-replicated: "
                  + Figures.count(going, "block")
                  + ", of which the NameNode is having replicas deleted. --wait follows that."));
    }
    return notes.isEmpty() && !map.blocks().isEmpty()
        ? List.of(Piece.caption("Every block has the replicas that its file asks for."))
        : notes;
  }

  private long count(Predicate<Block> test) {
    return map.blocks().stream().filter(test).count();
  }

  private Piece matrix(List<Block> blocks) {
    List<String> headings = new ArrayList<>(List.of(">block", ">size"));
    map.nodes().forEach(node -> headings.add(map.live().contains(node) ? node : node + " (down)"));
    headings.add(">replicas");
    Grid text = Grid.of(headings.toArray(String[]::new));
    List<TrTag> rows = new ArrayList<>();
    String last = "";
    for (Block block : blocks) {
      if (!block.file().equals(last)) {
        last = block.file();
        text.section(last);
        rows.add(
            tr(td(Grid.legible(last))
                    .attr("colspan", headings.size())
                    .withStyle(CELL + "left;" + Look.BREAKING))
                .withStyle("background-color:transparent"));
      }
      List<String> line =
          new ArrayList<>(List.of(String.valueOf(block.index()), Figures.bytes(block.bytes())));
      TrTag row = tr(figure(line.get(0)), figure(line.get(1)));
      for (String node : map.nodes()) {
        Replica replica = replica(block, node);
        line.add(replica.sign);
        row.with(
            td(replica.html())
                .withStyle(
                    CELL
                        + "center"
                        + (map.live().contains(node) ? "" : ";background-color:" + Look.WASH)));
      }
      line.add(replicas(block));
      text.add(line);
      rows.add(row.with(figure(replicas(block))).withStyle("background-color:transparent"));
    }
    TrTag head = tr();
    for (Grid.Heading heading : text.headings()) {
      head.with(th(heading.name()).withStyle(CELL + (heading.numeric() ? "right" : "center")));
    }
    return new Piece(
        div(table(thead(head), tbody().with(rows))
                .withStyle(
                    "margin:6px 0 4px;width:auto;table-layout:auto;border-collapse:collapse"))
            .withStyle("overflow-x:auto"),
        text.piece().text());
  }

  private static DomContent figure(String text) {
    return td(text).withStyle(CELL + "right;white-space:nowrap");
  }

  private Replica replica(Block block, String node) {
    boolean had = before.getOrDefault(block.id(), block.nodes()).contains(node);
    if (block.nodes().contains(node)) {
      return had ? Replica.KEPT : Replica.NEW;
    }
    return !had
        ? Replica.NONE
        : map.live().contains(node) && !block.nodes().isEmpty() ? Replica.DELETED : Replica.LOST;
  }

  /** For a cluster with more nodes than fit side by side. */
  private static Piece list(List<Block> blocks) {
    Grid grid = Grid.of("file", ">block", ">size", "nodes", ">replicas");
    for (Block block : blocks) {
      grid.add(
          List.of(
              block.file(),
              String.valueOf(block.index()),
              Figures.bytes(block.bytes()),
              String.join(", ", new TreeSet<>(block.nodes())),
              replicas(block)));
    }
    return grid.piece();
  }

  private static String replicas(Block block) {
    return block.nodes().isEmpty() ? "✗ missing" : block.nodes().size() + " of " + block.wanted();
  }
}
