package mapbook.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonPrimitive;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A user's machine: a folder to type commands in, with Jupyter's settings kept inside it. */
final class Machine {
  static final Path PROJECT = Path.of("").toAbsolutePath().getParent();

  /** A command that has been started, and where its output goes. */
  record Command(Process process, Path log) {
    int exit() throws InterruptedException, IOException {
      if (!process.waitFor(10, TimeUnit.MINUTES)) {
        stop();
        throw new AssertionError("The command did not end:\n" + output());
      }
      return process.exitValue();
    }

    String output() throws IOException {
      return Files.readString(log);
    }

    String succeeds() throws InterruptedException, IOException {
      assertThat(exit()).as(output()).isZero();
      return output();
    }

    String fails() throws InterruptedException, IOException {
      assertThat(exit()).as(output()).isNotZero();
      return output();
    }

    void stop() {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  final Path home;
  final Map<String, String> environment = new HashMap<>();

  Machine(Path home) {
    this.home = home;
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("XDG_DATA_HOME", home.resolve("data").toString());
    environment.put("JUPYTER_DATA_DIR", home.resolve("data/jupyter").toString());
    environment.put("JUPYTER_CONFIG_DIR", home.resolve("config").toString());
  }

  static Optional<Path> onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  Command start(Object... line) throws IOException {
    Path log = Files.createTempFile(home, "command", ".log");
    ProcessBuilder builder = new ProcessBuilder(Stream.of(line).map(String::valueOf).toList());
    builder.environment().putAll(environment);
    builder.directory(home.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
    return new Command(builder.start(), log);
  }

  Path write(String name, String text) throws IOException {
    Path file = home.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** Writes a shell script, and puts its folder first on the PATH. */
  Path program(String name, String script) throws IOException {
    Path file = write(name, "#!/bin/sh\n" + script);
    assertThat(file.toFile().setExecutable(true)).isTrue();
    environment.put(
        "PATH",
        file.getParent()
            + File.pathSeparator
            + environment.getOrDefault("PATH", System.getenv("PATH")));
    return file;
  }

  /** Copies the project as a fresh clone has it, into a folder with a space in its name. */
  Path checkOut() throws IOException {
    Path checkout = home.resolve("my checkout");
    Files.walkFileTree(
        PROJECT,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes unused)
              throws IOException {
            if (Set.of("target", ".git", ".mapbook").contains(folder.getFileName().toString())) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            Files.createDirectories(checkout.resolve(PROJECT.relativize(folder)));
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes unused)
              throws IOException {
            Files.copy(
                file,
                checkout.resolve(PROJECT.relativize(file)),
                StandardCopyOption.COPY_ATTRIBUTES);
            return FileVisitResult.CONTINUE;
          }
        });
    return checkout;
  }

  /** Writes a notebook that counts the words of a text in which "whale" comes 1,234 times. */
  Path writeWordCount() throws IOException {
    write("work/sea.txt", "whale ".repeat(1234) + "ship ship harpoon\n");
    return writeNotebook("work/count.ipynb", "%wordcount sea.txt");
  }

  Path writeNotebook(String name, String... cells) throws IOException {
    String cell =
        """
        {"cell_type": "code", "id": "c%d", "metadata": {}, "execution_count": null, "outputs": [], "source": %s}""";
    return write(
        name,
        """
        {"nbformat": 4, "nbformat_minor": 5,
         "metadata": {"kernelspec": {"name": "mapbook", "display_name": "Mapbook", "language": "java"}},
         "cells": %s}
        """
            .formatted(
                IntStream.range(0, cells.length)
                    .mapToObj(i -> cell.formatted(i, new JsonPrimitive(cells[i])))
                    .toList()));
  }
}
