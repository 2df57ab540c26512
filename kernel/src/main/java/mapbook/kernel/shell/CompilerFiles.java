package mapbook.kernel.shell;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import mapbook.kernel.client.KernelCommand;
import mapbook.usercode.libraries.LibraryLoader;

/**
 * The class path as the compiler sees it: in the order in which {@link LibraryLoader} loads, and
 * with each of the kernel's jars read only when a cell names one of its packages. Reading all of
 * them would take longer than the rest of the start.
 */
final class CompilerFiles extends ForwardingJavaFileManager<StandardJavaFileManager>
    implements StandardJavaFileManager {
  private record Entry(Path path) implements Location {
    @Override
    public String getName() {
      return "entry";
    }

    @Override
    public boolean isOutputLocation() {
      return false;
    }
  }

  private final List<CompiledClass> added = new CopyOnWriteArrayList<>();
  private final LibraryLoader libraries;
  private final List<Path> own = KernelCommand.ownClassPath();
  private final Map<Path, JarClasses> jars = new HashMap<>();
  private final CompletableFuture<Boolean> mayIndex = new CompletableFuture<>();

  CompilerFiles(StandardJavaFileManager standard, LibraryLoader libraries) {
    super(standard);
    this.libraries = libraries;
    try {
      // Only a location that is not empty can name the classes in it.
      standard.setLocationFromPaths(StandardLocation.CLASS_PATH, own.subList(0, 1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public List<JavaFileObject> list(
      Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    List<JavaFileObject> files = new ArrayList<>();
    if (location != StandardLocation.CLASS_PATH) {
      super.list(location, packageName, kinds, recurse).forEach(files::add);
      return files;
    }
    if (packageName.startsWith("REPL.")) {
      return added.stream()
          .filter(
              file ->
                  file.binaryName
                      .substring(0, file.binaryName.lastIndexOf('.'))
                      .equals(packageName))
          .map(JavaFileObject.class::cast)
          .toList();
    }
    if (packageName.equals("REPL") || (packageName + ".").startsWith("java.")) {
      return files;
    }
    boolean shared = LibraryLoader.isShared(packageName);
    Map<String, JavaFileObject> byName = new LinkedHashMap<>();
    for (boolean kernels : List.of(shared, !shared)) {
      for (Path path : kernels ? own : libraries.paths()) {
        for (JavaFileObject file :
            kernels
                ? ownClasses(path, packageName, recurse)
                : classes(path, packageName, recurse)) {
          byName.putIfAbsent(inferBinaryName(location, file), file);
        }
      }
    }
    return List.copyOf(byName.values());
  }

  /** Adds classes in packages below JShell's own. */
  void add(Map<String, byte[]> classes) {
    classes.forEach(
        (name, bytecode) ->
            added.add(new CompiledClass(name, () -> new ByteArrayInputStream(bytecode))));
  }

  private Iterable<JavaFileObject> ownClasses(Path path, String packageName, boolean recurse)
      throws IOException {
    String folder = packageName.replace('.', '/') + "/";
    if (!jars.containsKey(path) && Files.isRegularFile(path)) {
      jars.put(path, new JarClasses(path));
    }
    JarClasses jar = jars.get(path);
    if (jar != null) {
      return jar.in(folder);
    }
    return new File(path.toFile(), folder).isDirectory()
        ? classes(path, packageName, recurse)
        : List.of();
  }

  private Iterable<JavaFileObject> classes(Path path, String packageName, boolean recurse)
      throws IOException {
    Entry entry = new Entry(path);
    if (!fileManager.hasLocation(entry)) {
      fileManager.setLocationFromPaths(entry, List.of(path));
    }
    return super.list(entry, packageName, Set.of(JavaFileObject.Kind.CLASS), recurse);
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof CompiledClass own
        ? own.binaryName
        : super.inferBinaryName(location, file);
  }

  /** The compiler asks for this on each run, only to look for plug-ins. */
  @Override
  public ClassLoader getClassLoader(Location location) {
    return new ClassLoader(null) {};
  }

  @Override
  public boolean handleOption(String option, Iterator<String> values) {
    // JShell announces an added library so; ours are already known.
    return option.equals("-classpath") || super.handleOption(option, values);
  }

  /** Lets JShell index all classes, which costs a second that a starting kernel cannot spare. */
  void allowIndexing() {
    mayIndex.complete(true);
  }

  /** Only JShell's indexer asks this, on a thread of its own. */
  @Override
  public Iterable<? extends Path> getLocationAsPaths(Location location) {
    mayIndex.join();
    if (location != StandardLocation.CLASS_PATH) {
      return fileManager.getLocationAsPaths(location);
    }
    List<Path> paths = new ArrayList<>(libraries.paths());
    own.stream()
        .filter(path -> path.toString().matches(".*(hadoop-client-api|tablesaw-core)[^/\\\\]*"))
        .forEach(paths::add);
    return paths;
  }

  @Override
  public Iterable<? extends File> getLocation(Location location) {
    return fileManager.getLocation(location);
  }

  @Override
  public void setLocation(Location location, Iterable<? extends File> files) throws IOException {
    fileManager.setLocation(location, files);
  }

  @Override
  public void setLocationFromPaths(Location location, Collection<? extends Path> paths)
      throws IOException {
    fileManager.setLocationFromPaths(location, paths);
  }

  @Override
  public Iterable<? extends JavaFileObject> getJavaFileObjects(File... files) {
    return fileManager.getJavaFileObjects(files);
  }

  @Override
  public Iterable<? extends JavaFileObject> getJavaFileObjects(String... names) {
    return fileManager.getJavaFileObjects(names);
  }

  @Override
  public Iterable<? extends JavaFileObject> getJavaFileObjectsFromFiles(
      Iterable<? extends File> files) {
    return fileManager.getJavaFileObjectsFromFiles(files);
  }

  @Override
  public Iterable<? extends JavaFileObject> getJavaFileObjectsFromStrings(Iterable<String> names) {
    return fileManager.getJavaFileObjectsFromStrings(names);
  }
}
