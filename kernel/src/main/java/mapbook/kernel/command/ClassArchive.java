package mapbook.kernel.command;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import mapbook.kernel.client.KernelClient;
import mapbook.kernel.client.KernelCommand;
import org.apache.hadoop.fs.FileUtil;

/** Has the JVM save the classes that a first job loads, so that later kernels start sooner. */
final class ClassArchive {
  /** Java 17 now and then crashes as it archives lambdas: about one training in ten. */
  private static final int ATTEMPTS = 3;

  private ClassArchive() {}

  /** The JVM flags that use the archive; none if this JVM cannot write one. */
  static List<String> flagsFor(List<Path> jars, Path library) throws IOException {
    Path archive = library.resolve("classes-" + Runtime.version() + ".jsa");
    for (int attempt = 1; attempt <= ATTEMPTS && !Files.exists(archive); attempt++) {
      try {
        train(jars, archive);
      } catch (IOException e) {
        if (attempt == ATTEMPTS) {
          System.err.println(
              "This JVM wrote no class archive, so the kernel will start more slowly: " + e);
        }
      }
    }
    // After an update of the JDK the archive no longer fits, and the JVM does without it.
    return Files.exists(archive)
        ? List.of("-XX:SharedArchiveFile=" + archive, "-Xlog:cds*=off")
        : List.of();
  }

  private static void train(List<Path> jars, Path archive) throws IOException {
    Path folder = Files.createTempDirectory(archive.resolveSibling(""), "training");
    Path draft = folder.resolve("classes.jsa");
    try {
      // Java 17 saves that a method is waiting for the compiler, and then never compiles it
      // (JDK-8306460). In the interpreter none waits.
      run(
          jars,
          List.of("-Xint", "-XX:ArchiveClassesAtExit=" + draft),
          folder,
          "1 + 1",
          "%%wordcount --as words\nto be or not to be",
          "%%file t.csv\nword,n\nto,1.5",
          "%%sql\nselect word, sum(n) from 't.csv' where n > 0 group by 1 order by 2");
      // A JVM can crash on an archive that was cut short, so one that is not sound must not stay.
      run(jars, List.of("-XX:SharedArchiveFile=" + draft), folder, "1 + 1");
      Files.move(draft, archive, ATOMIC_MOVE);
    } finally {
      FileUtil.fullyDelete(folder.toFile());
    }
  }

  private static void run(List<Path> jars, List<String> flags, Path folder, String... cells)
      throws IOException {
    try (KernelClient kernel =
        KernelClient.launch(KernelCommand.of(jars, flags), folder, Map.of())) {
      for (String cell : cells) {
        kernel.run(cell);
      }
    }
  }
}
