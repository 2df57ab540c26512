package mapbook.cells.job;

import java.io.IOException;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import mapbook.api.JobOptions;
import mapbook.api.NotebookCode;
import mapbook.api.Output;
import mapbook.cells.advice.AdviceView;
import mapbook.cells.counters.CountersView;
import mapbook.cells.trace.TraceView;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;
import mapbook.jobs.JobResult;
import mapbook.jobs.engine.WatchedJob;
import mapbook.jobs.model.JobSnapshot;
import mapbook.jobs.trace.Tracing;

/**
 * What a cell shows of jobs that have ended: a summary with any traces and the last job's top rows,
 * their chart, and the counters with any advice. These are separate outputs, because a front end
 * shows one form of each.
 */
public final class JobView {
  static final int OUTPUTS = 3;

  private JobView() {}

  static List<Output> of(
      List<WatchedJob> jobs, List<String> notes, ViewOptions options, NotebookCode code) {
    List<JobSnapshot> snapshots = jobs.stream().map(WatchedJob::snapshot).toList();
    WatchedJob last = jobs.get(jobs.size() - 1);
    List<Piece> advice = options.advises() ? AdviceView.of(jobs, options.cell(), code) : List.of();
    CompletableFuture<Output> counters =
        CompletableFuture.supplyAsync(() -> CountersView.brief(last.snapshot(), advice).output());
    Optional<OutputView> output = last.output().map(files -> OutputView.of(files, options));
    List<Piece> head = new ArrayList<>(List.of(SummaryView.of(snapshots)));
    notes.forEach(note -> head.add(Piece.note(Look.WARM, note).asResult()));
    head.addAll(traces(jobs));
    output.ifPresent(view -> head.add(view.rows()));

    List<Output> outputs = new ArrayList<>(List.of(withProvenance(Piece.of(head), snapshots)));
    output.flatMap(OutputView::chart).ifPresent(outputs::add);
    outputs.add(counters.join());
    return outputs;
  }

  private static List<Piece> traces(List<WatchedJob> jobs) {
    List<Piece> pieces = new ArrayList<>();
    for (WatchedJob job : jobs) {
      try {
        Tracing.collect(job.snapshot(), job.conf()).ifPresent(t -> pieces.add(TraceView.of(t)));
      } catch (IOException e) {
        pieces.add(Piece.note(Look.WARM, "The trace of " + job.id() + " could not be read: " + e));
      }
    }
    return pieces;
  }

  /** A job of an earlier cell, as it stands now. */
  public static List<Output> again(WatchedJob job, NotebookCode code) {
    JobSnapshot snapshot = job.snapshot();
    if (snapshot.state() == JobSnapshot.State.SUCCEEDED && !job.lostOutput()) {
      // Its own cell has told a report that it ran.
      return of(List.of(job), List.of(), ViewOptions.DEFAULT, code).stream()
          .map(JobView::withoutProvenance)
          .toList();
    }
    String news =
        job.lostOutput()
            ? "Its output was temporary, and no variable held it. Run the job again with --as NAME."
            : snapshot.failure();
    return List.of(
        (news.isEmpty()
                ? summary(snapshot)
                : Piece.of(List.of(summary(snapshot), Piece.note(Look.WARM, news))))
            .output());
  }

  private static Output withoutProvenance(Output output) {
    return output.data().containsKey("text/html") ? new Output(output.data(), Map.of()) : output;
  }

  /** The line that says what ran where, in a view that is not updated. */
  public static Piece summary(JobSnapshot job) {
    return job.state().ended()
        ? SummaryView.of(job)
        : Piece.of(
            List.of(
                SummaryView.of(job),
                Piece.caption("As of " + now() + ". Run this cell again for later figures.")));
  }

  /** No update reaches a view after a reload or a restart, so each says when it was true. */
  static Output live(List<JobSnapshot> jobs) {
    return Piece.of(
            List.of(
                SummaryView.of(jobs),
                Piece.caption(
                    "As of "
                        + now()
                        + ". If that time stands still, this view is no longer updated: %jobs tells how the job stands.")))
        .output();
  }

  public static String now() {
    return DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss O", Locale.ROOT)
        .format(ZonedDateTime.now(ZoneId.systemDefault()));
  }

  static Output unfinished(List<JobSnapshot> jobs) {
    return withProvenance(SummaryView.of(jobs), jobs);
  }

  /** A result that ends a cell. */
  public static Output of(JobResult result) {
    WatchedJob job = result.job();
    List<Piece> pieces = new ArrayList<>(List.of(SummaryView.of(job.snapshot())));
    ViewOptions rowsOnly =
        new ViewOptions(JobOptions.USUAL_ROWS, "none", ViewOptions.DEFAULT.cell(), false);
    job.output().ifPresent(files -> pieces.add(OutputView.of(files, rowsOnly).rows()));
    return Piece.of(pieces).output();
  }

  /** A report reads this to say what ran where, on which input. */
  private static Output withProvenance(Piece piece, List<JobSnapshot> jobs) {
    List<Map<String, Object>> ran = jobs.stream().map(JobView::provenance).toList();
    return new Output(piece.output().data(), Map.of("mapbook", Map.of("jobs", ran)));
  }

  private static Map<String, Object> provenance(JobSnapshot job) {
    JobSnapshot.Plan plan = job.plan();
    return Map.of(
        "id", plan.id(),
        "name", plan.name(),
        "where", plan.where(),
        "inputs", plan.inputs(),
        "output", plan.output(),
        "seconds", job.elapsed().toMillis() / 1000.0,
        "state", job.state().label());
  }
}
