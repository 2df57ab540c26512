package mapbook.jobs.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import mapbook.usercode.scope.Processes;

/**
 * Keeps the end of what a script was given, to find the line on which it failed. A script reads far
 * ahead of its work, so only running it again on less can tell. Hadoop may run any task again, so a
 * script must bear that.
 */
final class ScriptInput extends FilterOutputStream {
  /** More than a pipe and an interpreter's buffers hold. */
  private static final int KEPT = 512 << 10;

  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Deque<byte[]> chunks = new ArrayDeque<>();
  private long kept;
  private boolean cut;

  ScriptInput(OutputStream script) {
    super(script);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    synchronized (chunks) {
      chunks.add(Arrays.copyOfRange(bytes, start, start + length));
      kept += length;
      while (kept - chunks.element().length >= KEPT) {
        kept -= chunks.remove().length;
        cut = true;
      }
    }
    out.write(bytes, start, length);
  }

  /** The line with which the script first fails as it did, if that can be found soon. */
  Optional<String> culprit(ProcessBuilder script, int status, String stderr, Path folder)
      throws IOException, InterruptedException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    synchronized (chunks) {
      chunks.forEach(all::writeBytes);
    }
    List<String> parts = List.of(all.toString(ISO_8859_1).split("\n", -1));
    List<String> lines = parts.subList(cut && parts.size() > 1 ? 1 : 0, parts.size() - 1);
    Replay replay =
        new Replay(script, status, lastLine(stderr), folder, Instant.now().plus(PATIENCE));
    try {
      if (lines.isEmpty() || replay.fails(List.of())) {
        return Optional.empty();
      }
      int passes = 0;
      int fails = lines.size() + 1;
      // Most scripts that fail do so on every line.
      for (int tried = 1; fails - passes > 1; tried = (passes + fails) / 2) {
        if (replay.fails(lines.subList(0, tried))) {
          fails = tried;
        } else {
          passes = tried;
        }
      }
      return fails > lines.size()
          ? Optional.empty()
          : Optional.of(new String(lines.get(fails - 1).getBytes(ISO_8859_1), UTF_8));
    } catch (TimeoutException tooSlow) {
      return Optional.empty();
    }
  }

  private static String lastLine(String stderr) {
    return stderr
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("reporter:"))
        .reduce("", (earlier, later) -> later);
  }

  private record Replay(
      ProcessBuilder script, int status, String complaint, Path folder, Instant limit) {
    boolean fails(List<String> lines) throws IOException, InterruptedException, TimeoutException {
      Path input =
          Files.writeString(
              folder.resolve("replay.in"),
              lines.stream().map(line -> line + "\n").collect(Collectors.joining()),
              ISO_8859_1);
      Path errors = folder.resolve("replay.err");
      Process again =
          Processes.start(
              script
                  .redirectInput(input.toFile())
                  .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                  .redirectError(errors.toFile()));
      try {
        if (!again.waitFor(
            Duration.between(Instant.now(), limit).toMillis(), TimeUnit.MILLISECONDS)) {
          throw new TimeoutException();
        }
      } finally {
        Processes.end(again.toHandle());
      }
      return again.exitValue() == status
          && lastLine(new String(Files.readAllBytes(errors), UTF_8)).equals(complaint);
    }
  }
}
