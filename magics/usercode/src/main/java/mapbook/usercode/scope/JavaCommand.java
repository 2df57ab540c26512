package mapbook.usercode.scope;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How a command line starts that runs Mapbook in another JVM of this JDK. */
public final class JavaCommand {
  /**
   * What libraries such as Spark and MRUnit ask for, and what {@code %cd} and {@code %env} need.
   */
  private static final List<String> OPENED =
      List.of(
          "java.io",
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.math",
          "java.net",
          "java.nio",
          "java.text",
          "java.time",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "jdk.internal.ref",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.nio.fs",
          "sun.util.calendar");

  private JavaCommand() {}

  /** The program and its flags, in a list to add to. */
  public static List<String> start() {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.awt.headless=true",
                "-Dfile.encoding=UTF-8",
                // An exception that is thrown often must still have the user's line.
                "-XX:-OmitStackTraceInFastThrow",
                "-XX:-UsePerfData",
                // A job's large arrays die young. By default they would have the old objects
                // marked again and again while the heap grows, beside the tasks.
                "-XX:-G1UseAdaptiveIHOP",
                "-XX:InitiatingHeapOccupancyPercent=85",
                "--enable-native-access=ALL-UNNAMED"));
    command.addAll(CompilerFlags.all());
    if (Runtime.version().feature() >= 23) {
      // Hadoop compares bytes with Unsafe, of which the first job would warn.
      command.add("--sun-misc-unsafe-memory-access=allow");
    }
    OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    return command;
  }
}
