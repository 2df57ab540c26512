package mapbook.usercode.source;

import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The types that need no import. */
final class CommonTypes {
  /** Hadoop has two APIs whose types share names such as Mapper and FileInputFormat. */
  enum Api {
    NEW,
    OLD;

    private static final Set<String> ONLY_OLD =
        Set.of("MapReduceBase", "OutputCollector", "JobClient", "RunningJob", "Reporter");
    private static final Set<String> ONLY_NEW =
        Set.of("Job", "Context", "JobContext", "TaskAttemptContext");

    /** The API that these units are written for, if they show it. */
    static Optional<Api> of(Collection<Unit> units) {
      List<String> names = units.stream().flatMap(unit -> unit.names().stream()).toList();
      if (names.stream().anyMatch(ONLY_OLD::contains)) {
        return Optional.of(OLD);
      }
      if (names.stream().anyMatch(ONLY_NEW::contains)) {
        return Optional.of(NEW);
      }
      return names.contains("JobConf") ? Optional.of(OLD) : Optional.empty();
    }
  }

  private static final List<String> FIRST =
      List.of("java.io", "java.util", "java.util.regex", "java.net", "java.text", "java.math");
  private static final List<String> HADOOP = hadoop("conf", "fs", "io", "io.compress", "util");
  private static final List<String> NEW_API =
      hadoop(
          "mapreduce",
          "mapreduce.lib.input",
          "mapreduce.lib.output",
          "mapreduce.lib.partition",
          "mapreduce.lib.map",
          "mapreduce.lib.reduce",
          "mapreduce.lib.chain",
          "mapreduce.lib.jobcontrol");
  private static final List<String> OLD_API = hadoop("mapred", "mapred.lib", "mapred.jobcontrol");
  private static final List<String> LAST =
      List.of(
          "org.apache.hadoop.mapreduce.filecache",
          "java.util.stream",
          "java.util.function",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "java.time",
          "java.time.format",
          "java.nio",
          "java.nio.charset",
          "java.nio.file");

  private CommonTypes() {}

  private static List<String> hadoop(String... packages) {
    return Stream.of(packages).map(name -> "org.apache.hadoop." + name).toList();
  }

  /** The qualified name of the common type with this simple name. */
  static Optional<String> find(String name, Api api) {
    boolean old = api == Api.OLD;

    if (name.equals("Fields")) {
      return Optional.of("mapbook.tasks.table.Fields");
    }
    return Stream.of(FIRST, HADOOP, old ? OLD_API : NEW_API, old ? NEW_API : OLD_API, LAST)
        .flatMap(List::stream)
        .map(pkg -> pkg + "." + name)
        .filter(type -> isPublic(type, CommonTypes.class.getClassLoader()))
        .findFirst();
  }

  /** Whether the loader has a public class of this binary name. */
  static boolean isPublic(String type, ClassLoader loader) {
    try {
      return loader.getResource(type.replace('.', '/') + ".class") != null
          && Modifier.isPublic(Class.forName(type, false, loader).getModifiers());
    } catch (ClassNotFoundException | LinkageError unusable) {
      return false;
    }
  }
}
