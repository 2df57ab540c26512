package mapbook.cells.history;

import java.util.ArrayList;
import java.util.List;
import mapbook.api.Call;
import mapbook.api.Magic;
import mapbook.api.UserError;
import mapbook.cells.results.Results;
import mapbook.jobs.engine.WatchedJob;
import mapbook.jobs.model.JobSnapshot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Kills jobs that run in the background. */
@Command(
    name = "%kill",
    description = "Kills a job that runs in the background.",
    footer = "%kill counts")
public final class KillMagic implements Magic {
  @Parameters(
      paramLabel = "JOB",
      description = "A result's variable or a job id; by default the one job that runs.")
  private List<String> names = new ArrayList<>();

  private final Results results;

  public KillMagic(Results results) {
    this.results = results;
  }

  @Override
  public void run(Call call) {
    List<WatchedJob> jobs =
        names.isEmpty()
            ? List.of(onlyRunning())
            : names.stream()
                .map(name -> results.job(call.notebook(), Results.named(call, name)))
                .toList();
    List<WatchedJob> running = jobs.stream().filter(job -> !job.ended()).toList();
    WatchedJob.killAll(running);
    for (WatchedJob job : jobs) {
      JobSnapshot.State state = job.snapshot().state();
      if (!state.ended()) {
        throw new UserError(
            job.id() + " was told to end, but has not yet. %jobs shows when it has.");
      }
      System.out.println(
          job.id()
              + (running.contains(job) && state == JobSnapshot.State.KILLED
                  ? ": killed"
                  : " had already ended (" + state.label() + "), so nothing was killed."));
    }
  }

  private WatchedJob onlyRunning() {
    List<WatchedJob> running = results.jobs().stream().filter(job -> !job.ended()).toList();
    if (running.size() != 1) {
      throw new UserError(
          running.isEmpty()
              ? "No job is running."
              : "Several jobs are running. Name one: %kill " + running.get(0).id());
    }
    return running.get(0);
  }
}
