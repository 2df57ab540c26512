package mapbook.jobs.cluster;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import mapbook.api.UserError;
import mapbook.jobs.files.NotebookFolder;
import mapbook.minicluster.ClusterMain;
import mapbook.minicluster.Daemon;
import mapbook.minicluster.StoredBlocks;
import org.apache.hadoop.util.Shell;

/** The one-machine cluster of a notebook's folder, which one kernel at a time may run. */
final class OwnCluster implements AutoCloseable {
  private final FileChannel lock;
  private final ClusterProcess process;
  private final Map<String, String> settings;

  private final boolean grown;
  private final SortedSet<Integer> failed = new TreeSet<>();

  private OwnCluster(
      FileChannel lock, Map<String, String> settings, boolean grown, ClusterProcess process) {
    this.grown = grown;
    this.settings = settings;
    this.lock = lock;
    this.process = process;
  }

  static OwnCluster start(Map<String, String> settings, Consumer<String> progress)
      throws IOException, InterruptedException {
    if (Shell.WINDOWS) {
      throw new UserError(
          "%cluster start needs Linux or macOS; on Windows, run Jupyter under WSL. The embedded engine, and connecting to a cluster, need neither.");
    }
    Path store = NotebookFolder.storage().resolve("cluster");
    makePrivate(store);
    FileChannel lock = FileChannel.open(store.resolve("lock"), CREATE, WRITE);
    try {
      if (lock.tryLock() == null) {
        throw new UserError(
            "Another kernel is running the cluster of this folder, and two cannot share its files in %s.\nRun %%cluster stop in that notebook or shut its kernel down, or move this notebook to another folder."
                .formatted(store));
      }
      progress.accept("Looking for Hadoop's server jars");
      List<Path> jars =
          ServerCache.jars(
              jar -> progress.accept("Fetching Hadoop's server jars, this once: " + jar));
      var plan = new ClusterProcess.Plan(jars, store, List.of(Daemon.values()), settings, Map.of());
      int nodes = nodes(settings);
      return new OwnCluster(
          lock,
          settings,
          nodes > 1 && Files.notExists(StoredBlocks.folder(store, nodes)),
          ClusterProcess.start(
              plan, true, daemon -> progress.accept("Starting " + daemon.title())));
    } catch (IOException | InterruptedException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** At every start, since a copy or an earlier release may have left the folder open. */
  private static void makePrivate(Path store) throws IOException {
    try {
      Files.createDirectories(store);
      Files.setPosixFilePermissions(store, PosixFilePermissions.fromString("rwx------"));
    } catch (FileSystemException e) {
      throw new UserError(
          "The cluster's files need a folder that is yours alone, and %s cannot be made so (%s).\nCopy this notebook to a folder of your own, and start the cluster there."
              .formatted(
                  store, Objects.requireNonNullElse(e.getReason(), e.getClass().getSimpleName())),
          e);
    }
  }

  private static int nodes(Map<String, String> settings) {
    return Integer.parseInt(settings.getOrDefault(ClusterMain.NODES, "1"));
  }

  /** Whether it has more nodes than at its last start. */
  boolean hasGrown() {
    return grown;
  }

  /** Returns false if the node had failed already. */
  boolean fail(int node) throws IOException, InterruptedException {
    requireNode(node);
    if (failed.contains(node)) {
      return false;
    }
    if (failed.size() + 1 == nodes(settings)) {
      throw new UserError(
          failed.isEmpty()
              ? "This cluster has one node, and needs it. Start one that can lose a node: %cluster start --nodes 3"
              : "Node %d is the last that runs. Bring another back first: %%cluster recover %d"
                  .formatted(node, failed.first()));
    }
    failed.add(node);
    process.order(ClusterMain.FAIL + node);
    return true;
  }

  /** Returns false if the node was running. */
  boolean recover(int node) throws IOException, InterruptedException {
    requireNode(node);
    if (!failed.remove(node)) {
      return false;
    }
    process.order(ClusterMain.RECOVER + node);
    return true;
  }

  void recoverAll() throws IOException, InterruptedException {
    for (int node : List.copyOf(failed)) {
      recover(node);
    }
  }

  private void requireNode(int node) {
    requireAlive();
    int nodes = nodes(settings);
    if (node < 1 || node > nodes) {
      throw new UserError(
          "There is no node %d. %s"
              .formatted(
                  node,
                  nodes == 1
                      ? "This cluster has one node. For more: %cluster start --nodes 3"
                      : "The nodes are numbered from 1 to " + nodes + "."));
    }
  }

  Path confDir() {
    return process.confDir();
  }

  boolean runsWith(Map<String, String> wanted) {
    return process.handle().isAlive() && settings.equals(wanted);
  }

  void requireAlive() {
    if (!process.handle().isAlive()) {
      throw new UserError(
          "The cluster's process has ended; its log is %s\n%%cluster start%s starts it again, with its files."
              .formatted(process.log(), nodes(settings) == 1 ? "" : " --nodes " + nodes(settings)));
    }
  }

  @Override
  public void close() {
    try (lock) {
      process.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
