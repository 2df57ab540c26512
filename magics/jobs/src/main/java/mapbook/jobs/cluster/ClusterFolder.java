package mapbook.jobs.cluster;

import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.fs.permission.FsPermission;

/** Our private folder in the user's home on a cluster, for uploads and temporary results. */
final class ClusterFolder {
  private static final String NAME = ".mapbook";
  private static final Duration KEPT = Duration.ofDays(7);

  // Per kernel, so that results outlast a second %cluster line for the same cluster.
  private static final String KERNEL = UUID.randomUUID().toString().substring(0, 13);
  private static final AtomicLong NAMES = new AtomicLong();

  private final FileSystem files;
  private final Path root;
  private final Path results;

  ClusterFolder(FileSystem files) {
    this.files = files;
    root = new Path(files.getHomeDirectory(), NAME);
    results = new Path(root, "results/" + KERNEL);
  }

  static Path make(FileSystem files) throws IOException {
    Path root = new Path(files.getHomeDirectory(), NAME);
    if (!files.exists(root)) {
      files.mkdirs(root.getParent());
      files.mkdirs(root, new FsPermission((short) 0700));
    }
    return root;
  }

  Path uploads() {
    return new Path(root, "uploads");
  }

  Path newResult() throws IOException {
    make(files);
    return new Path(results, "result-" + NAMES.incrementAndGet());
  }

  boolean isSame(ClusterFolder other) {
    return root.equals(other.root);
  }

  boolean holds(Path path) {
    return path.toString().startsWith(root + "/");
  }

  /** Removes uploads that nothing has used for a week, and what dead kernels left as long ago. */
  void sweep() {
    sweep(uploads(), path -> true, KEPT);
    sweep(results.getParent(), path -> true, KEPT);
    // Version 0.1.0 left one behind for each %cluster line.
    sweep(root, path -> path.getName().startsWith("probe-"), Duration.ofMinutes(1));
  }

  private void sweep(Path parent, PathFilter which, Duration kept) {
    long limit = System.currentTimeMillis() - kept.toMillis();
    try {
      for (FileStatus entry : files.listStatus(parent, which)) {
        if (entry.getModificationTime() < limit) {
          files.delete(entry.getPath(), true);
        }
      }
    } catch (IOException e) {
      // It does not exist yet, or the next connection sweeps again.
    }
  }

  void removeResults() throws IOException {
    if (NAMES.get() > 0) {
      files.delete(results, true);
    }
  }
}
