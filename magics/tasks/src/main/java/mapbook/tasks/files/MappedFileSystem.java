package mapbook.tasks.files;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Stands in for a remote file system with a folder of the notebook's own. Without {@code --here} it
 * serves only {@code hdfs:///}, and refuses any address.
 */
@SuppressWarnings("NullAway.Init") // Hadoop calls initialize before anything else.
public final class MappedFileSystem extends FileSystem {
  /** With a scheme after it, names the class that the cluster's site files have for that. */
  public static final String SITE_CLASS = "mapbook.fs.class.";

  private URI uri;
  private FileSystem target;

  /** The folder's path on the target; empty where the address is the target's own. */
  private String root;

  private Path workingFolder;

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    String folder = conf.get(Addresses.HERE_FOLDER);
    boolean own = Addresses.isOwn(name, conf);
    boolean nameless = name.getAuthority() == null && "hdfs".equals(name.getScheme());
    if (folder == null || !(own || nameless || conf.getBoolean(Addresses.HERE, false))) {
      throw Addresses.refusal(name);
    }
    super.initialize(name, conf);
    setConf(conf);
    uri = URI.create(name.getScheme() + "://" + (nameless ? "/" : name.getRawAuthority()));
    URI place = own ? name : URI.create(folder);
    root = own ? "" : place.getPath().replaceFirst("/$", "");
    if ("file".equals(place.getScheme())) {
      target = getLocal(conf).getRaw();
    } else {
      target = "hdfs".equals(place.getScheme()) ? new GuardedHdfs() : unguarded(place, conf);
      target.initialize(place, conf);
    }
    workingFolder = getHomeDirectory();
  }

  private static FileSystem unguarded(URI place, Configuration conf) throws IOException {
    String scheme = place.getScheme();
    Configuration stock = new Configuration(false);
    stock.addResource("core-default.xml");
    String name = conf.get(SITE_CLASS + scheme, stock.get("fs." + scheme + ".impl"));
    Class<?> type =
        name == null ? getFileSystemClass(scheme, null) : conf.getClassByNameOrNull(name);
    if (type == null || type == MappedFileSystem.class) {
      throw new IOException(
          "There is no library for " + scheme + ": here. Add your cluster's with %maven or %jars.");
    }
    return (FileSystem) ReflectionUtils.newInstance(type, conf);
  }

  /** Where a path of this file system really is. */
  public Path real(Path path) {
    String absolute = makeQualified(path).toUri().getPath();
    // Hadoop keeps a leading "..", which would lead out of the folder.
    String inside = absolute.replaceFirst("^(/\\.\\.(?=/|$))+", "");
    return target.makeQualified(new Path(null, null, root + "/" + inside.replaceFirst("^/", "")));
  }

  private FileStatus shown(FileStatus status, Path path) {
    status.setPath(makeQualified(path));
    return status;
  }

  @Override
  public URI getUri() {
    return uri;
  }

  @Override
  public String getScheme() {
    return uri.getScheme();
  }

  /** No host is looked up, and no token asked for. */
  @Override
  public String getCanonicalServiceName() {
    return target.getCanonicalServiceName();
  }

  @Override
  public FileSystem[] getChildFileSystems() {
    return new FileSystem[] {target};
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return target.open(real(path), bufferSize);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return target.create(
        real(path), permission, overwrite, bufferSize, replication, blockSize, progress);
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, Progressable progress)
      throws IOException {
    return target.append(real(path), bufferSize, progress);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    Path source = real(from);
    Path destination = real(to);
    // HDFS moves into a folder that exists, and never replaces a file.
    if (target.exists(destination) && target.getFileStatus(destination).isDirectory()) {
      destination = new Path(destination, new Path(null, null, source.getName()));
    }
    return target.exists(source)
        && !target.exists(destination)
        && target.rename(source, destination);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return target.delete(real(path), recursive);
  }

  @Override
  public boolean truncate(Path path, long length) throws IOException {
    return target.truncate(real(path), length);
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    FileStatus[] children = target.listStatus(existing(path));
    boolean folder = getFileStatus(path).isDirectory();
    for (FileStatus child : children) {
      shown(
          child,
          folder
              ? new Path(makeQualified(path), new Path(null, null, child.getPath().getName()))
              : path);
    }
    return children;
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return shown(target.getFileStatus(existing(path)), path);
  }

  /** A file system always has a root. */
  private Path existing(Path path) throws IOException {
    Path real = real(path);
    if (makeQualified(path).isRoot()) {
      target.mkdirs(real);
    }
    return real;
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    return target.mkdirs(real(path), permission);
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    target.setPermission(real(path), permission);
  }

  @Override
  public void setTimes(Path path, long modified, long accessed) throws IOException {
    target.setTimes(real(path), modified, accessed);
  }

  @Override
  public long getDefaultBlockSize(Path path) {
    return target.getDefaultBlockSize(real(path));
  }

  @Override
  public short getDefaultReplication(Path path) {
    return target.getDefaultReplication(real(path));
  }

  @Override
  public void setWorkingDirectory(Path folder) {
    workingFolder = makeQualified(folder);
  }

  @Override
  public Path getWorkingDirectory() {
    return workingFolder;
  }

  /** The same files for Hadoop's {@code FileContext}. */
  public static final class Context extends DelegateToFileSystem {
    public Context(URI uri, Configuration conf) throws IOException, URISyntaxException {
      super(uri, new MappedFileSystem(), conf, uri.getScheme(), false);
    }

    @Override
    public URI getUri() {
      return fsImpl.getUri();
    }

    @Override
    public void checkPath(Path path) {}
  }
}
