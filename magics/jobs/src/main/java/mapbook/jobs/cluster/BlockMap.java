package mapbook.jobs.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mapbook.api.UserError;
import mapbook.jobs.files.Globs;
import mapbook.jobs.files.Input;
import mapbook.jobs.files.Places;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.hdfs.protocol.HdfsConstants.DatanodeReportType;
import org.apache.hadoop.hdfs.protocol.HdfsLocatedFileStatus;
import org.apache.hadoop.hdfs.protocol.LocatedBlock;
import org.apache.hadoop.security.AccessControlException;

/**
 * Where the NameNode knows the replicas of some files to lie, at one moment.
 *
 * @param nodes all of a started cluster, and otherwise those that hold one of these blocks
 * @param live the DataNodes that run
 * @param whole false if there are more files than were looked at
 */
public record BlockMap(
    List<String> nodes, Set<String> live, int files, List<Block> blocks, boolean whole) {
  private static final int MOST_FILES = 10_000;

  /**
   * One block of a file.
   *
   * @param id unique across clusters
   * @param index its place in the file, from 0
   * @param wanted the file's replication factor
   * @param nodes those with a sound replica
   */
  public record Block(
      String id, String file, int index, long bytes, int wanted, Set<String> nodes) {}

  /** Whether the NameNode has nothing left to copy or delete. A node holds a block once at most. */
  public boolean isSettled(Block block) {
    return block.nodes.isEmpty()
        || block.nodes.size() == Math.min(block.wanted, Math.max(live.size(), block.nodes.size()));
  }

  public static BlockMap of(List<String> typed) throws IOException {
    Configuration conf = new Configuration();
    NodeNames names = new NodeNames(conf);
    Set<String> live = new TreeSet<>();
    Set<Path> seen = new HashSet<>();
    List<Block> blocks = new ArrayList<>();
    boolean whole = true;
    for (Path path : find(typed, conf)) {
      if (!(path.getFileSystem(conf) instanceof DistributedFileSystem hdfs)) {
        throw new UserError(
            Places.label(path)
                + " is not on HDFS, so it has no blocks. Copy it there with %hdfs dfs -put.");
      }
      if (live.isEmpty()) {
        live.addAll(live(hdfs, names));
      }
      RemoteIterator<LocatedFileStatus> files = hdfs.listFiles(path, true);
      while (files.hasNext() && seen.size() < MOST_FILES) {
        LocatedFileStatus file = files.next();
        if (seen.add(file.getPath())) {
          blocks.addAll(blocks(file, names));
        }
      }
      whole &= !files.hasNext();
    }
    blocks.sort(Comparator.comparing(Block::file));
    List<String> nodes =
        Stream.concat(
                names.all().stream().map(NodeNames.Node::name),
                blocks.stream().flatMap(block -> block.nodes.stream()))
            .distinct()
            .sorted()
            .toList();
    // Where the NameNode does not say which nodes run, those with a replica do.
    blocks.forEach(block -> live.addAll(block.nodes));
    return new BlockMap(nodes, live, seen.size(), blocks, whole);
  }

  private static List<Path> find(List<String> typed, Configuration conf) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (String pattern : typed) {
      List<Input> found = Globs.find(pattern, conf);
      if (found.isEmpty()) {
        throw new UserError(
            "HDFS has no %s. %%hdfs dfs -ls lists what it has, and %%hdfs dfs -put copies files there."
                .formatted(Places.parse(pattern, conf).toUri().getPath()));
      }
      for (Input input : found) {
        paths.add(input.path().getFileSystem(conf).resolvePath(input.path()));
      }
    }
    return paths;
  }

  private static List<String> live(DistributedFileSystem hdfs, NodeNames names) throws IOException {
    try {
      return Stream.of(hdfs.getDataNodeStats(DatanodeReportType.LIVE))
          .map(node -> name(node, names))
          .toList();
    } catch (AccessControlException e) {
      // Older NameNodes tell only their administrator.
      return List.of();
    }
  }

  private static List<Block> blocks(LocatedFileStatus file, NodeNames names) {
    List<Block> blocks = new ArrayList<>();
    for (LocatedBlock block :
        ((HdfsLocatedFileStatus) file).getLocatedBlocks().getLocatedBlocks()) {
      Set<String> nodes =
          block.isCorrupt()
              ? Set.of()
              : Stream.of(block.getLocations())
                  .map(node -> name(node, names))
                  .collect(Collectors.toSet());
      blocks.add(
          new Block(
              block.getBlock().getBlockPoolId() + ":" + block.getBlock().getBlockName(),
              file.getPath().toUri().getPath(),
              blocks.size(),
              block.getBlockSize(),
              file.isErasureCoded() ? nodes.size() : file.getReplication(),
              nodes));
    }
    return blocks;
  }

  private static String name(DatanodeInfo node, NodeNames names) {
    return names.ofDataNode(node.getHostName(), node.getXferPort());
  }
}
