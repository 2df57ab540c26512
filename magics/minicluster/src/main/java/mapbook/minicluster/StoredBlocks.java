package mapbook.minicluster;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;

/** The DataNodes' folders in the store. */
public final class StoredBlocks {
  public static final int MOST_NODES = 8;

  /** A replica's checksums, whose name has the block's name and its generation stamp. */
  private static final Pattern META = Pattern.compile("(blk_-?\\d+)_(\\d+)\\.meta");

  /** An append raises the stamp, and a node that was down has missed it. */
  private static final Comparator<Replica> AGE =
      Comparator.comparingLong(Replica::stamp)
          .thenComparing(Replica::finalized)
          .thenComparingLong(replica -> replica.data().toFile().length());

  private record Replica(Path meta, Path data, long stamp, boolean finalized) {}

  private StoredBlocks() {}

  /** That of a node from 2 on. Node 1 has the folder that the site's settings name. */
  public static Path folder(Path store, int node) {
    return store.resolve("data-" + node);
  }

  /**
   * Hands node 1 the blocks of the nodes that this start does not have. Files are only renamed, and
   * a start that was cut off here is finished by the next.
   */
  static void gather(Path store, int nodes, Path first) throws IOException {
    for (int node = nodes + 1; node <= MOST_NODES; node++) {
      Path retired = folder(store, node);
      if (Files.exists(retired)) {
        move(retired, first);
        FileUtil.fullyDelete(retired.toFile());
      }
    }
  }

  private static void move(Path from, Path to) throws IOException {
    Map<Path, Replica> present = new HashMap<>();
    for (Replica replica : replicas(to)) {
      if (Files.exists(replica.data())) {
        present.put(replica.data().getFileName(), replica);
      }
    }
    for (Replica replica : replicas(from)) {
      Replica other = present.get(replica.data().getFileName());
      if (other != null && AGE.compare(replica, other) <= 0) {
        continue;
      }
      if (other != null) {
        Files.delete(other.meta());
        Files.delete(other.data());
      }
      Files.createDirectories(to.resolve(from.relativize(replica.data())).getParent());
      // The checksums go last, as they mark the replica as still to be moved.
      for (Path file : List.of(replica.data(), replica.meta())) {
        if (Files.exists(file)) {
          Files.move(file, to.resolve(from.relativize(file)), StandardCopyOption.REPLACE_EXISTING);
        }
      }
    }
  }

  /** Those that are whole or were being written. One in {@code tmp} is half a copy of another. */
  private static List<Replica> replicas(Path folder) throws IOException {
    List<Replica> replicas = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : files.toList()) {
        Matcher name = META.matcher(file.getFileName().toString());
        String place = folder.relativize(file).toString();
        if (name.matches() && place.matches(".*/(finalized|rbw)/.*")) {
          replicas.add(
              new Replica(
                  file,
                  file.resolveSibling(name.group(1)),
                  Long.parseLong(name.group(2)),
                  place.contains("/finalized/")));
        }
      }
    }
    return replicas;
  }
}
