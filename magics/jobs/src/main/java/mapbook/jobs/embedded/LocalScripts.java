package mapbook.jobs.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import mapbook.jobs.files.Links;
import mapbook.jobs.patches.ScriptProcesses;
import mapbook.jobs.streaming.Interpreters;
import mapbook.usercode.scope.Processes;
import org.apache.hadoop.util.Shell;

/**
 * Runs an attempt's streaming scripts as a cluster does: in a folder that has the shipped files.
 */
final class LocalScripts implements ScriptProcesses.Launcher {
  private static final int STDERR_BYTES = 16_000;

  private final Path shipped;
  private final Path work;
  private final List<Stderr> started = new CopyOnWriteArrayList<>();

  LocalScripts(Path shipped, Path work) {
    this.shipped = shipped;
    this.work = work;
  }

  @Override
  public synchronized Process start(ProcessBuilder script) throws IOException {
    if (!Files.exists(work)) {
      Files.createDirectories(work);
      for (File file : Objects.requireNonNullElse(shipped.toFile().listFiles(), new File[0])) {
        Links.linkOrCopy(work.resolve(file.getName()), file.toPath());
      }
    }
    File program = new File(work.toFile(), script.command().get(0));
    if (program.isFile()) {
      script.command().set(0, program.toString());
    }
    if (Shell.WINDOWS) {
      script.command(Interpreters.onWindows(script.command()));
    }
    script
        .environment()
        .merge("PATH", work.toString(), (all, own) -> own + File.pathSeparator + all);
    script.environment().put("PWD", work.toString());
    // Set for Jupyter's own sake in many images, it would have Python write each field by itself.
    script.environment().remove("PYTHONUNBUFFERED", System.getenv("PYTHONUNBUFFERED"));
    return Processes.start(script.directory(work.toFile()));
  }

  @Override
  public InputStream stderr(Process script) {
    Stderr stderr = new Stderr(script);
    started.add(stderr);
    return stderr;
  }

  /** The end of the standard error of the first script that failed. */
  String stderrOfFailure() {
    for (Stderr stderr : started) {
      if (!stderr.script.isAlive() && stderr.script.exitValue() != 0) {
        String folders =
            Pattern.quote(work + File.separator) + "|" + Pattern.quote(shipped + File.separator);
        return stderr.tail().replaceAll("(" + folders + ")(\\./)?", "");
      }
    }
    return "";
  }

  /** Keeps the end of what Streaming reads through it. */
  private static final class Stderr extends FilterInputStream {
    final Process script;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile byte[] tail = {};

    Stderr(Process script) {
      super(script.getErrorStream());
      this.script = script;
    }

    @Override
    public int read(byte[] bytes, int start, int length) throws IOException {
      int read = super.read(bytes, start, length);
      if (read > 0) {
        byte[] before = tail;
        int kept = Math.min(before.length, STDERR_BYTES);
        tail =
            ByteBuffer.allocate(kept + read)
                .put(before, before.length - kept, kept)
                .put(bytes, start, read)
                .array();
      }
      return read;
    }

    @Override
    public void close() throws IOException {
      closed.countDown();
      super.close();
    }

    /** A task fails as soon as its script has ended, which may be before all is read. */
    String tail() {
      try {
        closed.await(1, SECONDS);
      } catch (InterruptedException stopped) {
        Thread.currentThread().interrupt();
      }
      return new String(tail, UTF_8);
    }
  }
}
