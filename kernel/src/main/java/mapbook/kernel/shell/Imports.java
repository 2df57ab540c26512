package mapbook.kernel.shell;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** What every cell imports. */
final class Imports {
  static final List<String> PACKAGES =
      List.of(
          "java.io",
          "java.math",
          "java.net",
          "java.nio.file",
          "java.time",
          "java.util",
          "java.util.concurrent",
          "java.util.function",
          "java.util.prefs",
          "java.util.regex",
          "java.util.stream",
          "tech.tablesaw.api");

  /** JShell takes these as one snippet, known by its first name, and so compiles once. */
  static final String DEFAULTS =
      PACKAGES.stream()
          .map(name -> "import " + name + ".*;")
          .collect(
              Collectors.joining(
                  " ",
                  "import static mapbook.kernel.CellMethods.*; import mapbook.jobs.JobResult; import mapbook.jobs.testing.TaskDriver; import mapbook.tasks.table.Fields; ",
                  ""));

  private Imports() {}

  /**
   * The classes of a library's package whose names a default import has too, such as Hadoop's
   * {@code Path}. Whoever imports that package means these.
   */
  static List<String> contested(String packageName, CompilerFiles files) throws IOException {
    List<String> names = new ArrayList<>();
    if (PACKAGES.contains(packageName)) {
      return names;
    }
    var location = StandardLocation.CLASS_PATH;
    for (var file : files.list(location, packageName, Set.of(JavaFileObject.Kind.CLASS), false)) {
      String name = files.inferBinaryName(location, file);
      String simple = name.substring(name.lastIndexOf('.') + 1);
      if (!simple.matches(".*[$-].*") && PACKAGES.stream().anyMatch(p -> has(p, simple))) {
        names.add(name);
      }
    }
    return names;
  }

  private static boolean has(String packageName, String simpleName) {
    String resource = packageName.replace('.', '/') + "/" + simpleName + ".class";
    return ClassLoader.getSystemResource(resource) != null;
  }
}
