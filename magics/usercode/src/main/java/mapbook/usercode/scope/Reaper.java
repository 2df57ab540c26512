package mapbook.usercode.scope;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A small process that outlives a kernel, even one that is killed, to end the processes that it
 * leaves. It reads their ids from its standard input, which closes when the kernel dies.
 */
public final class Reaper {
  /** A process may fork, or change its program, while its marked siblings are being killed. */
  private static final int MOST_PASSES = 20;

  private static final long PASS_PAUSE_NANOS = 5_000_000;

  /** The usual limit of Linux. */
  private static final int LARGEST_ENVIRONMENT = 2 << 20;

  private static @Nullable Process running;

  private Reaper() {}

  static synchronized void watch(Process process, String mark) {
    try {
      start(mark).outputWriter().append(process.pid() + "\n").flush();
    } catch (IOException e) {
      Processes.end(process.toHandle());
      throw new UncheckedIOException(e);
    }
  }

  /** Starts the reaper unless it runs. From then on it finds marked processes unasked. */
  static synchronized Process start(String mark) throws IOException {
    if (running == null || !running.isAlive()) {
      List<String> command = JavaCommand.start();
      command.addAll(List.of("-Xmx16m", "-Xint", "-XX:+UseSerialGC", Reaper.class.getName()));
      ProcessBuilder builder = new ProcessBuilder(command);
      builder.environment().keySet().removeAll(Set.of("JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS"));
      builder.environment().put("CLASSPATH", ownJar());
      running = builder.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD).start();
      running.outputWriter().append(mark).append('\n').flush();
    }
    return running;
  }

  static synchronized void dismiss() {
    if (running != null) {
      // Not through the Process, which would close its input and so set it to work.
      running.toHandle().destroyForcibly();
      running = null;
    }
  }

  private static String ownJar() {
    URL jar = Reaper.class.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(URI.create(jar.toString())).toString();
  }

  public static void main(String[] arguments) throws IOException {
    BufferedReader kernel = new BufferedReader(new InputStreamReader(System.in, ISO_8859_1));
    String mark = Objects.requireNonNull(kernel.readLine());
    // A handle knows when its process started, so a reused id is never mistaken for it.
    List<ProcessHandle> watched = new ArrayList<>();
    for (String id; (id = kernel.readLine()) != null; ) {
      watched.removeIf(process -> !process.isAlive());
      ProcessHandle.of(Long.parseLong(id)).ifPresent(watched::add);
    }
    watched.forEach(Processes::end);
    endMarked(mark);
  }

  /** Kills the processes with this text in their environment, which only Linux shows. */
  static void endMarked(String mark) {
    byte[] buffer = new byte[LARGEST_ENVIRONMENT];
    boolean again = true;
    for (int pass = 0; again && pass < MOST_PASSES; pass++) {
      LockSupport.parkNanos(pass == 0 ? 0 : PASS_PAUSE_NANOS);
      again = false;
      for (ProcessHandle process : ProcessHandle.allProcesses().toList()) {
        try (InputStream file = new FileInputStream("/proc/" + process.pid() + "/environ")) {
          // One read, since an exec between two would cut the text short.
          String environment = new String(buffer, 0, Math.max(0, file.read(buffer)), ISO_8859_1);
          if (environment.contains(mark)) {
            process.destroyForcibly();
            again = true;
          } else if (environment.isEmpty()) {
            again |= mayBeInExec(process.info());
          }
        } catch (IOException notOurs) {
          // Another account's, or gone.
        }
      }
    }
  }

  /** Linux shows no environment during an exec. Nor for a zombie, but that has no command. */
  private static boolean mayBeInExec(ProcessHandle.Info process) {
    Instant ownStart = ProcessHandle.current().info().startInstant().orElse(Instant.MIN);
    return process.command().isPresent()
        && !process.startInstant().orElse(Instant.MAX).isBefore(ownStart);
  }
}
