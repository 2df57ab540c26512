package mapbook.cells.job;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import mapbook.api.Notebook;
import mapbook.api.Output;
import mapbook.api.UserError;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;
import mapbook.jobs.JobResult;
import mapbook.jobs.engine.WatchedJob;
import mapbook.jobs.model.JobSnapshot;
import mapbook.jobs.run.Run;
import mapbook.usercode.scope.Daemons;

/** A run and its place in the cell: progress while its jobs go on, then the result in its stead. */
final class ShownRun {
  private static final long UPDATE_NANOS = MILLISECONDS.toNanos(100);
  private static final Duration LATEST_UPDATE = Duration.ofMillis(300);
  private static final Output BLANK = Output.html("", "");

  private final Notebook notebook;
  private final Run run;
  private final ViewOptions options;
  private final List<Consumer<Output>> places = new ArrayList<>();
  private final CountDownLatch begun = new CountDownLatch(1);
  private long updated;
  private boolean updateIsDue;
  private boolean finished;

  ShownRun(Notebook notebook, Run run, ViewOptions options) {
    this.notebook = notebook;
    this.run = run;
    this.options = options;
    run.onChange(this::showProgress);
  }

  JobResult inCell(Callable<?> work) throws Exception {
    show(work);
    return new JobResult(run::jobs, CompletableFuture.completedFuture(run));
  }

  /** Returns once the first job is under way, so that a mistake in the cell still fails it. */
  JobResult inBackground(Callable<?> work) throws Exception {
    FutureTask<Run> whole =
        new FutureTask<>(
            () -> {
              try {
                show(work);
              } catch (Exception | Error e) {
                showLateFailure(e);
                throw e;
              }
              showStatus(BLANK);
              return run;
            }) {
          @Override
          protected void done() {
            begun.countDown();
          }
        };
    synchronized (this) {
      // A front end takes no new outputs from a cell that has ended, only updates.
      for (int i = 0; i < JobView.OUTPUTS; i++) {
        place(i, BLANK);
      }
      place(JobView.OUTPUTS, withStatus(BLANK, "running"));
    }
    run.workspace().addBackgroundRun(run.scope());
    Daemons.start("mapbook background run", whole);
    try {
      begun.await();
    } catch (InterruptedException e) {
      whole.cancel(true);
      throw e;
    }
    if (run.jobs().isEmpty()) {
      try {
        whole.get();
      } catch (ExecutionException e) {
        throw e.getCause() instanceof Exception cause ? cause : e;
      }
    }
    return new JobResult(run::jobs, whole);
  }

  private void show(Callable<?> work) throws Exception {
    boolean succeeded = false;
    try (run) {
      try {
        run.execute(work);
        succeeded = true;
      } finally {
        finish(succeeded);
      }
    }
  }

  private synchronized void showProgress() {
    long now = System.nanoTime();
    if (finished) {
      return;
    }
    if (places.isEmpty()) {
      // A small job would end before its first view has been read, so this only holds the place.
      place(0, BLANK);
      updated = now;
    } else if (begun.getCount() > 0 || now - updated > UPDATE_NANOS) {
      place(0, JobView.live(snapshots()));
      updated = now;
    } else if (!updateIsDue) {
      // This change may be the last for long, if a driver works on after its job.
      updateIsDue = true;
      Daemons.startAfter(LATEST_UPDATE, "mapbook progress", this::showLatest);
    }
    begun.countDown();
  }

  private synchronized void showLatest() {
    updateIsDue = false;
    showProgress();
  }

  private synchronized void finish(boolean succeeded) {
    finished = true;
    List<WatchedJob> jobs = run.jobs();
    if (!jobs.isEmpty()) {
      List<Output> outputs =
          succeeded
              ? JobView.of(jobs, run.notices().notes(), options, notebook.code())
              : List.of(JobView.unfinished(snapshots()));
      for (int i = 0; i < outputs.size(); i++) {
        place(i, outputs.get(i));
      }
    }
  }

  /** Before the first job, a failure is the cell's own. */
  private void showLateFailure(Throwable failure) {
    String message = failure instanceof UserError ? failure.getMessage() : failure.toString();
    Output note = Piece.note(Look.BAD, String.valueOf(message)).output();
    showStatus(
        run.jobs().isEmpty() ? BLANK : withStatus(note, run.wasKilled() ? "killed" : "failed"));
  }

  private synchronized void showStatus(Output status) {
    place(JobView.OUTPUTS, status);
  }

  /** A report reads this to wait for a background run, and to learn that it failed. */
  private static Output withStatus(Output output, String status) {
    return new Output(output.data(), Map.of("mapbook", Map.of("background", status)));
  }

  private List<JobSnapshot> snapshots() {
    return run.jobs().stream().map(WatchedJob::snapshot).toList();
  }

  private void place(int index, Output output) {
    if (index < places.size()) {
      places.get(index).accept(output);
    } else {
      places.add(notebook.show(output));
    }
  }
}
