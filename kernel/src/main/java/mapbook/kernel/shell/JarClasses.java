package mapbook.kernel.shell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.tools.JavaFileObject;

/**
 * The classes in one of the kernel's jars, for the compiler. The JVM has the jar open already and
 * shares its index, whereas the compiler's own way would mount it as a file system.
 */
final class JarClasses {
  private final ZipFile jar;
  private final Map<String, List<ZipEntry>> byFolder = new HashMap<>();

  JarClasses(Path file) throws IOException {
    jar = new ZipFile(file.toFile());
  }

  /** The folder ends with a slash. */
  List<JavaFileObject> in(String folder) {
    List<JavaFileObject> classes = new ArrayList<>();
    if (jar.getEntry(folder) != null) {
      if (byFolder.isEmpty()) {
        jar.entries().asIterator().forEachRemaining(this::index);
      }
      for (ZipEntry entry : byFolder.getOrDefault(folder, List.of())) {
        String name =
            entry.getName().substring(0, entry.getName().lastIndexOf('.')).replace('/', '.');
        classes.add(new CompiledClass(name, () -> jar.getInputStream(entry)));
      }
    }
    return classes;
  }

  private void index(ZipEntry entry) {
    String name = entry.getName();
    if (name.endsWith(".class")) {
      byFolder
          .computeIfAbsent(
              name.substring(0, name.lastIndexOf('/') + 1), folder -> new ArrayList<>())
          .add(entry);
    }
  }
}
