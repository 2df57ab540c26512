package mapbook.jobs.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import mapbook.tasks.files.Overlay;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * Local files, where whatever Hadoop would delete or overwrite goes to the trash, unless the
 * calling job wrote it, and where a running job's folder is left alone.
 */
public final class GuardedFiles extends NioFiles {
  /** The copies that {@code hadoop fs} has begun, and deletes if it is interrupted. */
  private static final Set<java.nio.file.Path> UNFINISHED = ConcurrentHashMap.newKeySet();

  @Override
  public File pathToFile(Path path) {
    File file = super.pathToFile(Overlay.reading(this, path));
    return JobFiles.current().map(job -> job.placeOf(file.toPath()).toFile()).orElse(file);
  }

  @Override
  public boolean delete(Path named, boolean recursive) throws IOException {
    Path path = Overlay.writing(this, named);
    java.nio.file.Path file = local(path);
    if (!isUsers(file) || UNFINISHED.remove(file)) {
      return super.delete(path, recursive);
    }
    if (!recursive && isFolder(file) && listStatus(path).length > 0) {
      throw new IOException("Directory " + file + " is not empty");
    }
    remove(file);
    return true;
  }

  @Override
  public boolean rename(Path named, Path renamed) throws IOException {
    Path from = Overlay.writing(this, named);
    Path to = Overlay.writing(this, renamed);
    java.nio.file.Path source = local(from);
    if (Files.isDirectory(local(to)) && Files.isRegularFile(source)) {
      // Hadoop would copy the file into the folder, and then delete the first copy.
      return rename(from, Places.child(to, from.getName()));
    }
    if (!source.equals(super.pathToFile(from).toPath())) {
      divert(to);
    }
    java.nio.file.Path target = local(to);
    if (Files.isDirectory(source)
        && Links.resolve(target).startsWith(Links.resolve(source))
        && !Links.resolveParent(source).equals(Links.resolveParent(target))) {
      // Through a link, Hadoop would copy the folder into itself until the path is too long.
      return false;
    }
    if (isUsers(source)) {
      requireMovable(source);
    }
    if (Files.exists(source, NOFOLLOW_LINKS)
        && !isFolder(source)
        && !isFolder(target)
        && isUsers(target)
        && !Links.resolveParent(source).equals(Links.resolveParent(target))) {
      remove(target);
    }
    UNFINISHED.remove(source);
    return super.rename(from, to);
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
    divert(path);
    return super.create(path, permission, overwrite, bufferSize, replication, size, progress);
  }

  private void divert(Path path) throws IOException {
    Optional<JobFiles> job = JobFiles.current();
    if (job.isPresent() && !Scratch.holds(local(path))) {
      job.get().divert(super.pathToFile(path).toPath());
    }
  }

  @Override
  protected OutputStream createOutputStreamWithMode(
      Path named, boolean append, @Nullable FsPermission permission) throws IOException {
    Path path = Overlay.writing(this, named);
    if (append || Scratch.holds(local(path))) {
      return super.createOutputStreamWithMode(path, append, permission);
    }
    // Writing through a link changes its target.
    java.nio.file.Path file = Links.resolve(local(path));
    FileStatus old = Files.isRegularFile(file) && isUsers(file) ? getFileStatus(path) : null;
    if (old != null) {
      remove(file);
    }
    OutputStream created = super.createOutputStreamWithMode(path, false, permission);
    if (old != null) {
      copyAccess(this, old, path);
    }
    Optional<JobFiles> job = JobFiles.current();
    if (job.isPresent()) {
      job.get().created(file);
    } else if (path.getName().endsWith("._COPYING_")) {
      UNFINISHED.add(local(path));
    }
    return created;
  }

  @Override
  protected boolean mkOneDirWithMode(Path named, File folder, @Nullable FsPermission permission)
      throws IOException {
    if (folder.exists()) {
      return false;
    }
    Path path = Overlay.writing(this, named);
    return super.mkOneDirWithMode(path, path.equals(named) ? folder : pathToFile(path), permission);
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    super.setPermission(Overlay.writing(this, path), permission);
  }

  @Override
  public boolean truncate(Path named, long length) throws IOException {
    Path path = Overlay.writing(this, named);
    java.nio.file.Path file = Links.resolve(local(path));
    if (Files.isRegularFile(file) && isUsers(file)) {
      requireMovable(file);
      Files.copy(Trash.move(file), file);
    }
    return super.truncate(path, length);
  }

  /** Whether it exists, and is neither in the scratch folder nor in the trash. */
  private static boolean isUsers(java.nio.file.Path file) throws IOException {
    if (!Files.exists(file, NOFOLLOW_LINKS)) {
      return false;
    }
    java.nio.file.Path real = Links.resolveParent(file);
    return !Scratch.holds(real) && !real.startsWith(Trash.folder());
  }

  private static void remove(java.nio.file.Path file) throws IOException {
    requireMovable(file);
    Optional<JobFiles> job = JobFiles.current().filter(own -> own.wrote(file));
    if (job.isPresent()) {
      job.get().deleting(file);
      Scratch.remove(file);
    } else {
      Trash.move(file);
    }
  }

  private static void requireMovable(java.nio.file.Path file) throws IOException {
    java.nio.file.Path real = Links.resolveParent(file);
    if (JobFiles.current().filter(job -> job.isInOutput(real)).isEmpty()) {
      Trash.refuseNotebookFolder(real);
      OutputClaim.requireFree(Places.of(real));
    }
  }

  private java.nio.file.Path local(Path path) {
    return pathToFile(path).toPath();
  }

  private static boolean isFolder(java.nio.file.Path file) {
    return Files.isDirectory(file, NOFOLLOW_LINKS);
  }
}
