package mapbook.cells.cluster;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import mapbook.api.Call;
import mapbook.api.Magic;
import mapbook.api.Output;
import mapbook.api.UserError;
import mapbook.jobs.cluster.BlockMap;
import mapbook.jobs.cluster.Clusters;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "%blocks",
    description =
        "Draws the blocks of files on HDFS, and their replicas by node. It marks those that are new or lost since they were last drawn.",
    footer = {"%blocks /books", "%blocks /books --wait"})
public final class BlocksMagic implements Magic {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "Files, folders or globs on HDFS.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = "--wait",
      description =
          "Goes on drawing until the NameNode has made the replicas that are lacking, and deleted those that are too many.")
  private boolean wait;

  private final Clusters clusters;
  private final Map<String, Set<String>> drawn;

  /** {@code drawn} is kept from call to call: the nodes of each block when it was last drawn. */
  public BlocksMagic(Clusters clusters, Map<String, Set<String>> drawn) {
    this.clusters = clusters;
    this.drawn = drawn;
  }

  @Override
  public void run(Call call) throws IOException, InterruptedException {
    clusters.require("%blocks");
    BlockMap map = BlockMap.of(paths);
    Map<String, Set<String>> before = new HashMap<>();
    map.blocks()
        .forEach(block -> before.put(block.id(), drawn.getOrDefault(block.id(), block.nodes())));
    Consumer<Output> view = call.notebook().show(new BlocksView(map, before).output());
    Instant changed = Instant.now();
    while (wait && !map.blocks().stream().allMatch(map::isSettled)) {
      if (Instant.now().isAfter(changed.plus(PATIENCE))) {
        throw new UserError(
            "No replica has come or gone for a minute. The nodes may be full: %hdfs dfsadmin -report shows their space.");
      }
      Thread.sleep(300);
      BlockMap next = BlockMap.of(paths);
      if (!next.equals(map)) {
        map = next;
        changed = Instant.now();
        view.accept(new BlocksView(map, before).output());
      }
    }
    map.blocks().forEach(block -> drawn.put(block.id(), block.nodes()));
  }
}
