package mapbook.tasks.files;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * The files as a program sees them under {@code %rerun}. Some paths lead to other input, and
 * whatever it changes is changed in a copy, in a temporary folder that mirrors the file system. So
 * a program with paths in its source needs no edit, and leaves no mark.
 */
public final class Overlay {
  private static final String SETTING = "mapbook.rerun.overlay.";
  private static final Pattern SCRATCH = Pattern.compile("/mapbook-scratch-\\d+(/|$)");
  private static final Pattern OURS_ON_CLUSTER = Pattern.compile("/\\.(mapbook|staging)(/|$)");

  /** Hadoop shares its file systems among all jobs, so they cannot be handed an overlay. */
  private static volatile @Nullable Supplier<Optional<Overlay>> finder;

  private final Path localCopies;
  private final Path remoteCopies;
  private final Map<String, Path> moved = new ConcurrentHashMap<>();
  private final Set<String> used = ConcurrentHashMap.newKeySet();

  public Overlay(Path localCopies, Path remoteCopies) {
    this.localCopies = localCopies;
    this.remoteCopies = remoteCopies;
  }

  public static void findWith(Supplier<Optional<Overlay>> ofCallingThread) {
    finder = ofCallingThread;
  }

  public static Optional<Overlay> current() {
    Supplier<Optional<Overlay>> find = finder;
    return find == null ? Optional.empty() : find.get();
  }

  /** Where the calling thread reads a path. */
  public static Path reading(FileSystem files, Path path) {
    return current().map(overlay -> overlay.read(files, files.makeQualified(path))).orElse(path);
  }

  /** Where the calling thread changes a path. */
  public static Path writing(FileSystem files, Path path) throws IOException {
    Optional<Overlay> overlay = current();
    return overlay.isPresent() ? overlay.get().write(files, files.makeQualified(path)) : path;
  }

  /** Lets the tasks of a job on a cluster see the same files. */
  public void saveTo(Configuration job) {
    job.set(SETTING + "copies", remoteCopies.toString());
    moved.forEach((from, to) -> job.set(SETTING + "moved." + from, to.toString()));
  }

  /** In the process of a task on a cluster, follows what {@link #saveTo} has saved. */
  static void loadInTask(Configuration job) {
    if (finder == null
        && job.get(SETTING + "copies") != null
        && job.get(MRJobConfig.TASK_ATTEMPT_ID) != null) {
      Path copies = new Path(job.get(SETTING + "copies"));
      Overlay overlay = new Overlay(copies, copies);
      job.getPropsWithPrefix(SETTING + "moved.")
          .forEach((from, to) -> overlay.moved.put(from, new Path(to)));
      finder = () -> Optional.of(overlay);
    }
  }

  /** Has a path, and all below it, lead to another on the same file system. */
  public void move(Path from, Path to) {
    // The new input may lie inside the old one.
    moved.putIfAbsent(key(to), to);
    moved.put(key(from), to);
  }

  /** Has a path lead to its place among the copies, where there is nothing at first. */
  public Path hide(FileSystem files, Path path) throws IOException {
    Path copy = copyOf(path);
    files.mkdirs(copy.getParent());
    moved.put(key(path), copy);
    return copy;
  }

  /** Whether a path that was moved has been looked at. */
  public boolean wasUsed(Path from) {
    return used.contains(key(from));
  }

  private Path read(FileSystem files, Path path) {
    if (isCopy(path)) {
      return path;
    }
    for (Path folder = path; folder != null; folder = folder.getParent()) {
      Path to = moved.get(key(folder));
      if (to != null) {
        used.add(key(folder));
        return below(to, path.toUri().getPath().substring(folder.toUri().getPath().length()));
      }
    }
    return !LocalPaths.isLocal(path) && !isOurs(path) && wasWrittenByTask(files, path)
        ? copyOf(path)
        : path;
  }

  /** On a cluster, the driver and the tasks have only the copies themselves in common. */
  private boolean wasWrittenByTask(FileSystem files, Path path) {
    try {
      return files.getFileStatus(copyOf(path)).isFile();
    } catch (FileNotFoundException untouched) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path write(FileSystem files, Path path) throws IOException {
    Path now = read(files, path);
    if (isCopy(now) || (isOurs(path) && !moved.containsKey(key(path)))) {
      return now;
    }
    synchronized (this) {
      // New folders go along, so that listing one shows what was put into it.
      Path top = path;
      while (!top.isRoot() && !files.exists(top.getParent())) {
        top = top.getParent();
      }
      if (files.exists(top)) {
        copy(files, top);
      }
      String inside = key(top) + "/";
      hide(files, top);
      moved.keySet().removeIf(other -> other.startsWith(inside));
      return copyOf(path);
    }
  }

  private void copy(FileSystem files, Path path) throws IOException {
    if (isCopy(read(files, path)) || (isOurs(path) && !isOurs(path.getParent()))) {
      return;
    }
    if (files.getFileStatus(path).isFile()) {
      FileUtil.copy(files, path, files, copyOf(path), false, files.getConf());
      return;
    }
    files.mkdirs(copyOf(path));
    for (FileStatus child : files.listStatus(path)) {
      copy(files, below(path, child.getPath().getName()));
    }
  }

  private static boolean isOurs(Path path) {
    return (LocalPaths.isLocal(path) ? SCRATCH : OURS_ON_CLUSTER)
        .matcher(path.toUri().getPath())
        .find();
  }

  private boolean isCopy(Path path) {
    return (key(path) + "/").startsWith(key(copiesFor(path)) + "/");
  }

  private Path copiesFor(Path path) {
    return LocalPaths.isLocal(path) ? localCopies : remoteCopies;
  }

  private Path copyOf(Path path) {
    // On Windows a path starts with a drive.
    return below(copiesFor(path), path.toUri().getPath().replaceFirst("^/(\\w):", "/$1"));
  }

  private static Path below(Path folder, String rest) {
    String relative = rest.replaceFirst("^/", "");
    return relative.isEmpty() ? folder : new Path(folder, new Path(null, null, relative));
  }

  /** A cluster's address has several spellings, and a notebook has one cluster at a time. */
  private static String key(Path path) {
    return (LocalPaths.isLocal(path) ? "file:" : "") + path.toUri().getPath();
  }
}
