package mapbook.jobs.program;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import mapbook.jobs.files.GuardedFileUtil;
import mapbook.jobs.patches.HadoopStatics;
import mapbook.tasks.files.Overlay;
import mapbook.usercode.bytecode.ClassGraph;
import mapbook.usercode.libraries.LibraryLoader;
import mapbook.usercode.rewrite.FileCalls;
import mapbook.usercode.rewrite.Weaving;
import mapbook.usercode.source.Origin;
import org.jspecify.annotations.Nullable;

/**
 * Loads one run of a program, and the libraries that it uses, so that each run has fresh statics.
 * As under {@code hadoop jar}, Hadoop's own classes come first; the program's come before the
 * notebook's.
 */
final class ProgramLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  /** Hadoop's helpers for drivers, which call System.exit when they dislike their arguments. */
  private static final Pattern EXITING =
      Pattern.compile(
          "org\\.apache\\.hadoop\\.(util\\.ProgramDriver|mapred(uce)?\\.lib\\.aggregate\\.ValueAggregatorJob)(\\$.+)?");

  private static final Weaving WEAVING = new Weaving(GuardedFileUtil.class);

  private final Map<String, Path> jarByClass = new HashMap<>();

  private final Set<Origin> sources;
  private final boolean rerun = Overlay.current().isPresent();
  private volatile boolean closed;
  private volatile @Nullable ClassLoader libraries;

  ProgramLoader(List<Path> jars, Collection<Origin> sources, ClassLoader notebook)
      throws IOException {
    super(new URL[0], notebook);
    this.sources = Set.copyOf(sources);
    for (Path jar : jars) {
      addURL(url(jar));
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        zip.stream()
            .map(entry -> entry.getName())
            .filter(name -> name.endsWith(".class"))
            .map(ProgramLoader::className)
            .forEach(name -> jarByClass.putIfAbsent(name, jar));
      }
    }
  }

  private static URL url(Path jar) throws MalformedURLException {
    return jar.toUri().toURL();
  }

  Set<Origin> sources() {
    return sources;
  }

  boolean owns(String name) {
    return jarByClass.containsKey(name) && KernelClasses.find(name).isEmpty();
  }

  /** The class as its jar has it. */
  Optional<byte[]> bytecode(String name) {
    Path jar = jarByClass.get(name);
    if (jar == null || !owns(name)) {
      return Optional.empty();
    }
    // Opened each time, as reading a job's output may need a class after the run has closed us.
    File file = jar.toFile();
    try (ZipFile zip = new ZipFile(file)) {
      return Optional.of(
          zip.getInputStream(zip.getEntry(name.replace('.', '/') + ".class")).readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      if (EXITING.matcher(name).matches()) {
        byte[] harmless = WEAVING.stoppable(ClassGraph.require(getParent(), name));
        return defineClass(name, harmless, 0, harmless.length);
      }
      Optional<byte[]> own = bytecode(name);
      if (own.isPresent()) {
        return define(name, own.get());
      }
      Class<?> shared = getParent().loadClass(name);
      return shared.getClassLoader() instanceof LibraryLoader ofNotebook
          ? libraries(ofNotebook).loadClass(name)
          : shared;
    }
  }

  private synchronized ClassLoader libraries(LibraryLoader ofNotebook) {
    if (libraries == null) {
      libraries = ofNotebook.renewed();
    }
    return libraries;
  }

  private Class<?> define(String name, byte[] bytecode) throws ClassNotFoundException {
    try {
      byte[] woven = WEAVING.ofProgram(rerun ? FileCalls.weave(bytecode) : bytecode);
      Path jar = Optional.ofNullable(jarByClass.get(name)).orElseThrow();
      return defineClass(
          name, woven, 0, woven.length, new CodeSource(url(jar), (CodeSigner[]) null));
    } catch (MalformedURLException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  /** Serves the program's classes also after the run, when advice on its jobs looks into them. */
  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    Optional<byte[]> own = name.endsWith(".class") ? bytecode(className(name)) : Optional.empty();
    return own.isPresent() ? new ByteArrayInputStream(own.get()) : super.getResourceAsStream(name);
  }

  private static String className(String entry) {
    return entry.substring(0, entry.length() - ".class".length()).replace('/', '.');
  }

  /** The site files in a program's jar describe its author's cluster. */
  @Override
  public @Nullable URL findResource(String name) {
    return name.endsWith("-site.xml") ? null : super.findResource(name);
  }

  @Override
  public void close() throws IOException {
    closed = true;
    HadoopStatics.forgetClasses(
        loader ->
            loader instanceof ProgramLoader other
                ? other.closed
                : loader != null && loader.equals(libraries));
    super.close();
  }
}
