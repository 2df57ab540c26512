package mapbook.jobs.files;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BufferedFSInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** Local files without the forks of {@code chmod}, {@code ls} or winutils that Hadoop makes. */
public class NioFiles extends RawLocalFileSystem {
  private static final boolean POSIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

  private static final FsPermission UMASK = readUmask();

  private long blockSize;
  private volatile java.nio.file.Path followed = NotebookFolder.working();

  @Override
  @SuppressWarnings("deprecation") // The variant with a path only calls this one.
  public void initialize(URI uri, Configuration conf) throws IOException {
    super.initialize(uri, conf);
    blockSize = getDefaultBlockSize();
  }

  /** For Mapbook's own moves and deletes, which have been checked. */
  public static NioFiles unguarded() throws IOException {
    NioFiles files = new NioFiles();
    files.initialize(files.getUri(), new Configuration(false));
    return files;
  }

  /** Gives a new file the group and the permissions of the one that it replaces. */
  static void copyAccess(FileSystem files, FileStatus old, Path fresh) throws IOException {
    FsPermission access = old.getPermission();
    try {
      if (!files.getFileStatus(fresh).getGroup().equals(old.getGroup())) {
        files.setOwner(fresh, null, old.getGroup());
      }
    } catch (IOException notAMember) {
      access = access.applyUMask(new FsPermission("070"));
    }
    files.setPermission(fresh, access);
  }

  @Override
  protected OutputStream createOutputStreamWithMode(
      Path path, boolean append, @Nullable FsPermission permission) throws IOException {
    return super.createOutputStreamWithMode(
        path, append, append ? permission : withinUmask(permission, FsPermission.getFileDefault()));
  }

  @Override
  protected boolean mkOneDirWithMode(Path path, File folder, @Nullable FsPermission permission)
      throws IOException {
    return super.mkOneDirWithMode(
        path, folder, withinUmask(permission, FsPermission.getDirDefault()));
  }

  private static FsPermission withinUmask(@Nullable FsPermission asked, FsPermission otherwise) {
    return Objects.requireNonNullElse(asked, otherwise).applyUMask(UMASK);
  }

  /** Hadoop goes by a umask of its own, and so opens up what the user's keeps private. */
  private static FsPermission readUmask() {
    try {
      java.nio.file.Path temporary = Files.createTempDirectory("mapbook-umask");
      try {
        java.nio.file.Path probe = Files.createDirectory(temporary.resolve("probe"));
        String given =
            POSIX
                ? PosixFilePermissions.toString(Files.getPosixFilePermissions(probe))
                : "rwxrwxrwx";
        return new FsPermission((short) (~FsPermission.valueOf("d" + given).toShort() & 0777));
      } finally {
        Scratch.remove(temporary);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Hadoop keeps its file systems, and so would miss a {@code %cd}. */
  @Override
  public Path getWorkingDirectory() {
    java.nio.file.Path now = NotebookFolder.working();
    if (!now.equals(followed)) {
      super.setWorkingDirectory(Places.of(now));
      followed = now;
    }
    return super.getWorkingDirectory();
  }

  @Override
  public void setWorkingDirectory(Path folder) {
    super.setWorkingDirectory(new Path(getWorkingDirectory(), folder));
  }

  @Override
  public String getScheme() {
    return "file";
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    java.nio.file.Path file = pathToFile(path).toPath();
    try {
      Class<? extends BasicFileAttributes> kind =
          POSIX ? PosixFileAttributes.class : BasicFileAttributes.class;
      return new Status(makeQualified(path), Files.readAttributes(file, kind), blockSize);
    } catch (AccessDeniedException e) {
      throw new IOException("Permission denied: " + file, e);
    } catch (FileSystemException e) {
      throw new FileNotFoundException("File " + path + " does not exist");
    }
  }

  /** Hadoop's own listing needs native code on Windows. */
  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    FileStatus status = getFileStatus(path);
    if (!status.isDirectory()) {
      return new FileStatus[] {status};
    }
    List<FileStatus> children = new ArrayList<>();
    try (DirectoryStream<java.nio.file.Path> files =
        Files.newDirectoryStream(pathToFile(path).toPath())) {
      for (java.nio.file.Path file : files) {
        try {
          children.add(getFileStatus(Places.child(path, file.getFileName().toString())));
        } catch (FileNotFoundException gone) {
          // As in Hadoop, a link to nothing and a file that has just been deleted are left out.
        }
      }
    } catch (AccessDeniedException e) {
      throw new AccessDeniedException(e.getFile(), null, "Permission denied");
    } catch (NoSuchFileException e) {
      throw new FileNotFoundException("File " + path + " does not exist");
    }
    return children.toArray(FileStatus[]::new);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long size,
      Progressable progress)
      throws IOException {
    FSDataOutputStream file =
        super.create(path, permission, overwrite, bufferSize, replication, size, progress);
    return path.getName().startsWith("part-") ? new PartStream(file) : file;
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    File file = pathToFile(path);
    return file.isFile()
        ? new FSDataInputStream(
            new BufferedFSInputStream(new LocalFileStream(file, statistics), bufferSize))
        : super.open(path, bufferSize);
  }

  /** Hadoop would fork {@code readlink}; links count as what they point to. */
  @Override
  public FileStatus getFileLinkStatus(Path path) throws IOException {
    return getFileStatus(path);
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    if (POSIX) {
      Files.setPosixFilePermissions(
          pathToFile(path).toPath(),
          PosixFilePermissions.fromString(
              permission.getUserAction().SYMBOL
                  + permission.getGroupAction().SYMBOL
                  + permission.getOtherAction().SYMBOL));
    }
  }

  /** Looks the owner's name up only on demand, since that costs more than all the rest. */
  private static final class Status extends FileStatus {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable PosixFileAttributes posix;

    Status(Path path, BasicFileAttributes found, long blockSize) {
      super(
          found.size(),
          found.isDirectory(),
          1,
          blockSize,
          found.lastModifiedTime().toMillis(),
          found.lastAccessTime().toMillis(),
          FsPermission.valueOf(
              found instanceof PosixFileAttributes modes
                  ? "-" + PosixFilePermissions.toString(modes.permissions())
                  : "-rwx------"),
          System.getProperty("user.name"),
          System.getProperty("user.name"),
          path);
      posix = found instanceof PosixFileAttributes attributes ? attributes : null;
    }

    @Override
    public String getOwner() {
      return posix == null ? super.getOwner() : posix.owner().getName();
    }

    @Override
    public String getGroup() {
      return posix == null ? super.getGroup() : posix.group().getName();
    }

    @Override
    public String toString() {
      setOwner(getOwner());
      setGroup(getGroup());
      return super.toString();
    }
  }
}
