package mapbook.usercode.source;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;
import mapbook.api.NotebookCode;
import mapbook.usercode.bytecode.CellClasses;

/** Shows the compiler the classes of plain cells, and collects the classes that it writes. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
  private final Map<String, byte[]> cellClasses;
  private final ClassLoader loader;
  private final Map<String, byte[]> written = new TreeMap<>();

  MemoryFiles(JavaFileManager files, NotebookCode notebook) {
    super(files);
    this.cellClasses = notebook.classes();
    this.loader = notebook.loader();
  }

  Map<String, byte[]> written() {
    return written;
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String pkg, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    if (location != StandardLocation.CLASS_PATH) {
      return super.list(location, pkg, kinds, recurse);
    }
    if (!(pkg + ".").startsWith(CellClasses.PACKAGE + ".")) {
      return asLoaded(super.list(location, pkg, kinds, recurse));
    }
    List<JavaFileObject> classes = new ArrayList<>();
    cellClasses.forEach(
        (name, bytes) -> {
          if (name.substring(0, name.lastIndexOf('.')).equals(pkg)) {
            classes.add(new ClassFile(name, bytes));
          }
        });
    return classes;
  }

  /** The kernel's copy of a class is listed first, but at run time an added library's may win. */
  private Collection<JavaFileObject> asLoaded(Iterable<JavaFileObject> files) {
    Map<String, JavaFileObject> byName = new LinkedHashMap<>();
    Set<String> settled = new HashSet<>();
    for (JavaFileObject file : files) {
      String name = inferBinaryName(StandardLocation.CLASS_PATH, file);
      // A class may have a resource bundle of its own name, as Hadoop's counters have.
      if (file.getKind() == JavaFileObject.Kind.CLASS
          && byName.putIfAbsent(name, file) != null
          && settled.add(name)
          && replacesKernels(name)) {
        byName.put(name, file);
      }
    }
    return byName.values();
  }

  private boolean replacesKernels(String name) {
    String resource = name.replace('.', '/') + ".class";
    URL own = MemoryFiles.class.getClassLoader().getResource(resource);
    return own != null && !own.toString().equals(String.valueOf(loader.getResource(resource)));
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof ClassFile own ? own.binaryName : super.inferBinaryName(location, file);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
    return new ClassFile(name, new byte[0]);
  }

  private final class ClassFile extends SimpleJavaFileObject {
    private final String binaryName;
    private final byte[] bytes;

    ClassFile(String binaryName, byte[] bytes) {
      super(URI.create("memory:///" + binaryName.replaceAll("\\W", "_") + ".class"), Kind.CLASS);
      this.binaryName = binaryName;
      this.bytes = bytes;
    }

    @Override
    public InputStream openInputStream() {
      return new ByteArrayInputStream(CellClasses.opened(bytes));
    }

    @Override
    public OutputStream openOutputStream() {
      return new ByteArrayOutputStream() {
        @Override
        public void close() {
          written.put(binaryName, toByteArray());
        }
      };
    }
  }
}
