package mapbook.tasks.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Arrays;
import java.util.EnumSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.util.Progressable;

/** HDFS that connects to the notebook's cluster and to no other, and spares the user's files. */
public final class GuardedHdfs extends DistributedFileSystem {
  /** Refuses by throwing. */
  public interface Check {
    default void beforeMoving(Path path) throws IOException {}

    /** The file stays where it is, and may lose its content. */
    default void beforeChanging(FileSystem files, Path path) throws IOException {}

    /** Returns whether it has moved the file or folder to the trash. */
    default boolean beforeDeleting(FileSystem files, Path path) throws IOException {
      return false;
    }
  }

  /** A class apart, since loading HDFS's classes resets a configuration that is being read. */
  public static final class Checks {
    /** Only the kernel sets one; on the cluster, tasks move their own files. */
    private static volatile Check kernels = new Check() {};

    private Checks() {}

    public static void use(Check check) {
      kernels = check;
    }
  }

  private boolean checked = true;

  /** A file system of its own for the job that owns the output. */
  public static FileSystem unguarded(URI uri, Configuration conf) throws IOException {
    FileSystem files = FileSystem.newInstance(uri, conf);
    FileSystem real = files instanceof MappedFileSystem ? files.getChildFileSystems()[0] : files;
    if (real instanceof GuardedHdfs) {
      ((GuardedHdfs) real).checked = false;
    }
    return files;
  }

  @Override
  public void initialize(URI uri, Configuration conf) throws IOException {
    if (!Addresses.isOwn(uri, conf)) {
      throw Addresses.refusal(uri);
    }
    super.initialize(uri, conf);
    Overlay.loadInTask(conf);
  }

  /** Every method passes its paths through here. */
  @Override
  protected Path fixRelativePart(Path path) {
    return checked
        ? Overlay.reading(this, super.fixRelativePart(path))
        : super.fixRelativePart(path);
  }

  private Path writing(Path path) throws IOException {
    return checked ? Overlay.writing(this, path) : path;
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    boolean needless = Overlay.current().isPresent() && isFolder(path);
    return needless || super.mkdirs(writing(path), permission);
  }

  @Override
  public FSDataOutputStream append(
      Path path, EnumSet<CreateFlag> flags, int bufferSize, Progressable progress)
      throws IOException {
    return super.append(writing(path), flags, bufferSize, progress);
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    super.setPermission(writing(path), permission);
  }

  @Override
  public boolean delete(Path named, boolean recursive) throws IOException {
    Path path = writing(named);
    if (!recursive && isFolder(path)) {
      // Either it is empty, or HDFS refuses.
      check(path);
      return super.delete(path, false);
    }
    return trash(path) || super.delete(path, recursive);
  }

  @Override
  public FSDataOutputStream create(
      Path named,
      FsPermission permission,
      EnumSet<CreateFlag> flags,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress,
      Options.ChecksumOpt checksum)
      throws IOException {
    Path path = writing(named);
    if (flags.contains(CreateFlag.OVERWRITE) && !isFolder(path)) {
      trash(path);
    }
    return super.create(
        path, permission, flags, bufferSize, replication, blockSize, progress, checksum);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    check(writing(from));
    return super.rename(from, writing(to));
  }

  /** This is how {@code hadoop fs -rm} moves to the cluster's trash. */
  @Override
  @SuppressWarnings("deprecation")
  public void rename(Path source, Path target, Options.Rename... options) throws IOException {
    Path from = writing(source);
    Path to = writing(target);
    check(from);
    if (Arrays.asList(options).contains(Options.Rename.OVERWRITE)
        && !isFolder(to)
        && exists(from)
        && !makeQualified(from).equals(makeQualified(to))) {
      trash(to);
    }
    super.rename(from, to, options);
  }

  @Override
  public boolean truncate(Path named, long length) throws IOException {
    Path path = writing(named);
    if (checked && length < getFileStatus(path).getLen()) {
      Checks.kernels.beforeChanging(this, makeQualified(path));
    }
    return super.truncate(path, length);
  }

  /** The builder would go past {@link #create}. */
  @Override
  public HdfsDataOutputStreamBuilder createFile(Path path) {
    try {
      Path real = writing(path);
      if (checked && exists(real) && !isFolder(real)) {
        Checks.kernels.beforeChanging(this, makeQualified(real));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return super.createFile(path);
  }

  private void check(Path path) throws IOException {
    if (checked) {
      Checks.kernels.beforeMoving(makeQualified(path));
    }
  }

  private boolean trash(Path path) throws IOException {
    return checked && Checks.kernels.beforeDeleting(this, makeQualified(path));
  }

  @SuppressWarnings("deprecation") // Its successor throws if nothing is there.
  private boolean isFolder(Path path) throws IOException {
    return isDirectory(path);
  }
}
