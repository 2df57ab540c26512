package mapbook.jobs.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mapbook.minicluster.SharedClasses;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.util.VersionInfo;

/**
 * What one start of a cluster keeps for the next, in the user's cache. It may be deleted at any
 * time.
 */
final class ServerCache {
  private static final Duration KEPT = Duration.ofDays(30);

  private ServerCache() {}

  /** Maven takes seconds to find them, even if it has them all. */
  static List<Path> jars(Consumer<String> onDownload) {
    Path list = root().resolve("hadoop-" + VersionInfo.getVersion() + ".txt");
    try {
      List<Path> known = Files.readAllLines(list).stream().map(Path::of).toList();
      if (!known.isEmpty() && known.stream().allMatch(Files::exists)) {
        return known;
      }
    } catch (IOException e) {
      // This is the first start.
    }
    List<Path> jars = ClusterProcess.jars(VersionInfo.getVersion(), onDownload);
    try {
      Path draft = Files.createTempFile(makePrivate(), "list", "");
      Files.move(Files.write(draft, jars.stream().map(Path::toString).toList()), list, ATOMIC_MOVE);
    } catch (IOException e) {
      // The home folder is read-only, so Maven is asked each time.
    }
    return jars;
  }

  /**
   * Lays out what {@link SharedClasses} needs in a scratch folder.
   *
   * @return the start of the class path; empty if the cache cannot be written to
   */
  static String share(Path scratch, List<Path> jars) {
    try {
      Path patches = scratch.resolve("patches.jar");
      Hasher key =
          Hashing.sha256()
              .newHasher()
              .putBytes(Files.readAllBytes(patches))
              .putString(System.getProperty("java.home") + Runtime.version(), UTF_8);
      for (Path jar : jars) {
        key.putString(jar.toRealPath() + " " + Files.getLastModifiedTime(jar), UTF_8);
      }
      Path folder =
          Files.createDirectories(makePrivate().resolve(key.hash().toString().substring(0, 16)));
      Files.setLastModifiedTime(folder, FileTime.from(Instant.now()));
      sweep();
      if (Files.notExists(folder.resolve("patches.jar"))) {
        // An archive fits only jars with the times that they had.
        Path draft =
            Files.write(Files.createTempFile(folder, "patches", ""), Files.readAllBytes(patches));
        Files.move(
            Files.setLastModifiedTime(draft, FileTime.fromMillis(86_400_000)),
            folder.resolve("patches.jar"),
            ATOMIC_MOVE);
      }
      Path link = Files.createSymbolicLink(scratch.resolve(SharedClasses.CACHE), folder);
      String classPath =
          Stream.concat(Stream.of(link.resolve("patches.jar")), jars.stream())
              .map(Path::toString)
              .collect(Collectors.joining(":"));
      Files.createDirectory(scratch.resolve(SharedClasses.LOADED));
      Files.writeString(scratch.resolve(SharedClasses.CLASS_PATH), classPath);
      return classPath;
    } catch (IOException e) {
      return "";
    }
  }

  /** Each update of the JDK leaves an archive behind. */
  private static void sweep() throws IOException {
    try (Stream<Path> entries = Files.list(root())) {
      entries
          .map(Path::toFile)
          .filter(
              entry ->
                  entry.isDirectory()
                      && entry.lastModified() < Instant.now().minus(KEPT).toEpochMilli())
          .forEach(FileUtil::fullyDelete);
    }
  }

  /** It holds code that will run. */
  private static Path makePrivate() throws IOException {
    return Files.setPosixFilePermissions(
        Files.createDirectories(root()), PosixFilePermissions.fromString("rwx------"));
  }

  private static Path root() {
    String chosen = Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), "");
    return (chosen.startsWith("/")
            ? Path.of(chosen)
            : Path.of(System.getProperty("user.home"), ".cache"))
        .resolve("mapbook/cluster");
  }
}
