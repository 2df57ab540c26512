package mapbook.minicluster;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Has the JVM save the classes that the daemons and a first job have loaded, so that later daemons
 * and containers start sooner. The names are those of files in the cluster's scratch folder.
 */
public final class SharedClasses {
  /** A link to a folder in the user's cache, for this JDK and these jars. */
  public static final String CACHE = "shared";

  public static final String ARCHIVE = CACHE + "/classes.jsa";
  public static final String LIST = CACHE + "/classes.txt";

  /** What a JVM's class path must start with to use the archive. */
  public static final String CLASS_PATH = "shared-classpath";

  /** While there is no list, each JVM writes the names of its classes to a file in this folder. */
  public static final String LOADED = "loaded";

  private SharedClasses() {}

  /**
   * Works in the background, at the lowest priority. If the cluster ends first, the next goes on.
   */
  static void save(Path scratch, BooleanSupplier jobHasRun) {
    if (Files.notExists(scratch.resolve(CACHE)) || Files.exists(scratch.resolve(ARCHIVE))) {
      return;
    }
    new Thread(
            () -> {
              try {
                while (Files.notExists(scratch.resolve(LIST))) {
                  Thread.sleep(1000);
                  if (jobHasRun.getAsBoolean()) {
                    list(scratch);
                  }
                }
                dump(scratch);
              } catch (IOException | InterruptedException e) {
                System.err.println(
                    "JVMs will start more slowly, as their classes could not be saved: " + e);
              }
            },
            "shared classes")
        .start();
  }

  private static void list(Path scratch) throws IOException {
    Set<String> classes = new LinkedHashSet<>();
    try (Stream<Path> files = Files.list(scratch.resolve(LOADED))) {
      List<Path> lists = files.toList();
      if (lists.size() < 2) {
        // Only the daemons': the job ran with --stock.
        return;
      }
      for (Path file : lists) {
        List<String> lines = Files.readAllLines(file, StandardCharsets.ISO_8859_1);
        // The last may be half written. Ids hold within one file, and a source means a loader of
        // its own.
        lines.stream()
            .limit(Math.max(0, lines.size() - 1))
            .filter(line -> !line.contains(" source: "))
            .forEach(line -> classes.add(line.replaceFirst(" id: \\d+", "")));
      }
    }
    Path draft = Files.createTempFile(scratch.resolve(CACHE), "list", "");
    Files.move(
        Files.write(draft, classes, StandardCharsets.ISO_8859_1),
        scratch.resolve(LIST),
        StandardCopyOption.ATOMIC_MOVE);
  }

  private static void dump(Path scratch) throws IOException, InterruptedException {
    // Of several clusters, one writes the draft.
    try (FileChannel lock =
        FileChannel.open(
            scratch.resolve(CACHE).resolve("lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE)) {
      if (lock.tryLock() == null) {
        return;
      }
      // The archive names its jars, and the links in the scratch folder go with the cluster.
      List<String> jars = new ArrayList<>();
      for (String link : Files.readString(scratch.resolve(CLASS_PATH)).split(":", -1)) {
        jars.add(Path.of(link).toRealPath().toString());
      }
      Path draft = scratch.resolve(CACHE).resolve("draft.jsa");
      Process dump =
          new ProcessBuilder(
                  "nice",
                  "-n",
                  "19",
                  scratch.resolve("jdk/bin/java").toString(),
                  "-Xshare:dump",
                  "-XX:+UseSerialGC",
                  "-Xmx1g",
                  "-XX:-UsePerfData",
                  "-XX:SharedClassListFile=" + scratch.resolve(LIST),
                  "-XX:SharedArchiveFile=" + draft,
                  "-cp",
                  String.join(":", jars))
              .redirectErrorStream(true)
              .redirectOutput(scratch.resolve(CACHE).resolve("dump.log").toFile())
              .start();
      if (dump.waitFor() != 0) {
        throw new IOException("java -Xshare:dump ended with status " + dump.exitValue());
      }
      // A JVM can crash on an archive that a power cut has left incomplete.
      try (FileChannel written = FileChannel.open(draft)) {
        written.force(false);
      }
      Files.move(draft, scratch.resolve(ARCHIVE), StandardCopyOption.ATOMIC_MOVE);
    }
  }
}
