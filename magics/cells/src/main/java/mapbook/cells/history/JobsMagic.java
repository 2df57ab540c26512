package mapbook.cells.history;

import java.util.List;
import mapbook.api.Call;
import mapbook.api.Magic;
import mapbook.api.Notebook;
import mapbook.cells.job.JobView;
import mapbook.cells.results.Results;
import mapbook.cells.view.Figures;
import mapbook.cells.view.Grid;
import mapbook.cells.view.Piece;
import mapbook.jobs.JobResult;
import mapbook.jobs.engine.JobHistory;
import mapbook.jobs.engine.WatchedJob;
import mapbook.jobs.model.JobSnapshot;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists this kernel's jobs, or shows one of them again. */
@Command(
    name = "%jobs",
    description =
        "Lists this kernel's running jobs and the latest "
            + JobHistory.LENGTH
            + " that have ended, with their progress and variables. Given one, shows how it stands, or its result.",
    footer = {"%jobs", "%jobs counts"})
public final class JobsMagic implements Magic {
  @Parameters(arity = "0..1", paramLabel = "JOB", description = "A result's variable or a job id.")
  private @Nullable String name;

  @Option(
      names = "--as",
      paramLabel = "NAME",
      description = "Binds that job's result to a variable.")
  private @Nullable String variable;

  private final Results results;

  public JobsMagic(Results results) {
    this.results = results;
  }

  @Override
  public void run(Call call) {
    Notebook notebook = call.notebook();
    if (name == null && variable == null) {
      notebook.show(list(notebook).output());
      return;
    }
    WatchedJob job = results.job(notebook, name == null ? null : Results.named(call, name));
    if (variable != null) {

      notebook.bind(variable, JobResult.of(job));
    }
    JobView.again(job, notebook.code()).forEach(notebook::show);
  }

  private Piece list(Notebook notebook) {
    List<WatchedJob> jobs = results.jobs();
    if (jobs.isEmpty()) {
      return Piece.caption("No job has run in this kernel yet.");
    }
    Grid grid = Grid.of("id", "variable", "state", ">time", "job", "on", "input", "output");
    String example = "";
    for (WatchedJob job : jobs) {
      JobSnapshot now = job.snapshot();
      JobSnapshot.Plan plan = now.plan();
      List<String> variables = Results.variables(notebook, job);
      example = variables.isEmpty() ? plan.id() : variables.get(0);
      grid.add(
          List.of(
              plan.id(),
              String.join(", ", variables),
              state(now),
              Figures.time(now.elapsed()),
              plan.name(),
              plan.where(),
              String.join(", ", plan.inputs()),
              plan.output()));
    }
    return Piece.of(
        List.of(
            grid.piece(),
            Piece.caption(
                "As of %s. Name a job's variable or id for its result: %%jobs %s"
                    .formatted(JobView.now(), example))));
  }

  private static String state(JobSnapshot job) {
    if (job.state() != JobSnapshot.State.RUNNING) {
      return job.state().label();
    }
    return "running: map "
        + (int) (job.progress().map() * 100)
        + "%"
        + (job.plan().reduces() == 0
            ? ""
            : ", reduce " + (int) (job.progress().reduce() * 100) + "%");
  }
}
