package mapbook.jobs.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import mapbook.jobs.files.Links;
import mapbook.jobs.model.TaskFailure;
import mapbook.jobs.patches.ScriptProcesses;
import mapbook.jobs.streaming.Interpreters;
import mapbook.tasks.program.FailedRecord;
import mapbook.usercode.scope.Processes;
import org.apache.hadoop.util.Shell;

/**
 * Runs an attempt's streaming scripts as a cluster does: in a folder that has the shipped files.
 */
final class LocalScripts implements ScriptProcesses.Launcher {
  private static final int STDERR_BYTES = 16_000;

  private final Path shipped;
  private final Path work;
  private final List<Started> started = new CopyOnWriteArrayList<>();
  private final HeldLines held = new HeldLines(() -> failed().isPresent());

  private record Started(
      ProcessBuilder command, Process process, ScriptInput stdin, Stderr stderr) {}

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
    Process process = Processes.start(script.directory(work.toFile()));
    started.add(
        new Started(
            script, process, new ScriptInput(process.getOutputStream()), new Stderr(process)));
    return process;
  }

  @Override
  public InputStream stderr(Process script) {
    return of(script).stderr;
  }

  @Override
  public OutputStream stdin(Process script) {
    return of(script).stdin;
  }

  private Started of(Process script) {
    return started.stream().filter(each -> each.process.equals(script)).findFirst().orElseThrow();
  }

  @Override
  public void print(String line) {
    held.add(line);
  }

  /**
   * Call it when the task has ended. What a failed script said last is left to {@link #failure}.
   */
  void printRest() {
    if (failed().isPresent()) {
      held.drop();
    } else {
      held.print();
    }
  }

  private Optional<Started> failed() {
    return started.stream()
        .filter(script -> !script.process.isAlive() && script.process.exitValue() != 0)
        .findFirst();
  }

  /**
   * A task's failure, with the end of the standard error of the first script that failed.
   *
   * @param last whether the job fails with it, and so the record is worth looking for
   */
  TaskFailure failure(Throwable thrown, boolean last) {
    Optional<Started> script = failed();
    if (script.isEmpty()) {
      return TaskFailure.of(thrown);
    }
    String stderr = script.get().stderr.tail();
    if (last) {
      noteRecord(script.get(), stderr, thrown);
    }
    String folders =
        Pattern.quote(work + File.separator) + "|" + Pattern.quote(shipped + File.separator);
    return new TaskFailure(
        TaskFailure.of(thrown).trace(), stderr.replaceAll("(" + folders + ")(\\./)?", ""));
  }

  private void noteRecord(Started script, String stderr, Throwable thrown) {
    String trace = TaskFailure.of(thrown).trace();
    String file =
        script
            .command
            .environment()
            .getOrDefault("mapreduce_map_input_file", "")
            .replaceFirst(".*/", "");
    String doing =
        trace.contains("Combiner")
            ? "combining"
            : trace.contains("PipeReducer") ? "reducing" : ("mapping " + file).strip();
    try {
      script
          .stdin
          .culprit(script.command, script.process.exitValue(), stderr, work)
          .ifPresent(line -> FailedRecord.inScript(thrown, doing, line));
    } catch (IOException | InterruptedException e) {
      // The task has been stopped, and its failure stands without a record.
    }
  }

  /** Keeps the end of what Streaming reads through it. */
  private static final class Stderr extends FilterInputStream {
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile byte[] tail = {};

    Stderr(Process script) {
      super(script.getErrorStream());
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
