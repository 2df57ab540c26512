package mapbook.cells.results;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import mapbook.api.Call;
import mapbook.api.Notebook;
import mapbook.api.UserError;
import mapbook.cells.table.FileTable;
import mapbook.jobs.JobResult;
import mapbook.jobs.engine.WatchedJob;
import mapbook.jobs.engine.Workspace;
import mapbook.jobs.table.RowSource;
import mapbook.jobs.table.TablesawRows;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.Table;

/** Finds the job or the table that a user means. */
public final class Results {
  /** The description of an argument that {@link #job} reads. */
  public static final String JOB_HELP =
      "A result's variable or a job id; by default the latest job.";

  /** The description of an argument that {@link #table} reads. */
  public static final String TABLE_HELP = "A result's or a Table's variable, or a job id.";

  private final Workspace workspace;

  public Results(Workspace workspace) {
    this.workspace = workspace;
  }

  /** An argument that names a variable may have it in braces, as a path would. */
  public static String named(Call call, String argument) {
    String variable = call.variables().get(argument);
    return variable == null || call.notebook().variable(variable).orElse("") instanceof CharSequence
        ? argument
        : variable;
  }

  /** The variables that hold a job's result. */
  public static List<String> variables(Notebook notebook, WatchedJob job) {
    return notebook.variableNames().stream()
        .filter(
            name ->
                notebook.variable(name).orElse(null) instanceof JobResult result
                    && result.endsWith(job.id()))
        .toList();
  }

  /** The running jobs and the latest ended ones, oldest first. */
  public List<WatchedJob> jobs() {
    return workspace.jobs();
  }

  public Table table(Notebook notebook, String name) {
    Optional<Object> value = notebook.variable(name);
    if (value.isPresent()) {
      String type = value.get().getClass().getSimpleName();
      if (value.get() instanceof FileTable) {
        throw new UserError(
            "%s is a table of files, whose rows only a job reads. Make a result of it first:\n%%%%sql --as rows\nselect * from %1$s"
                .formatted(name));
      }
      return TableValues.of(value.get())
          .orElseThrow(
              () -> new UserError(name + " is of type " + type + ", not a result or a Table."));
    }
    return JobResult.of(job(notebook, name)).table();
  }

  /** The rows of the same, with their exact types, and not all in memory at once. */
  public RowSource rows(Notebook notebook, String name) throws IOException {
    Optional<Object> value = notebook.variable(name);
    if (value.orElse(null) instanceof JobResult result) {
      return result.files().rows();
    }
    return value.isPresent()
        ? new TablesawRows(table(notebook, name))
        : JobResult.of(job(notebook, name)).files().rows();
  }

  public WatchedJob job(Notebook notebook, @Nullable String name) {
    if (name == null) {
      List<WatchedJob> jobs = jobs();
      if (jobs.isEmpty()) {
        throw new UserError("No job has run in this kernel yet.");
      }
      return jobs.get(jobs.size() - 1);
    }
    if (notebook.variable(name).orElse(null) instanceof JobResult result) {
      return result.job();
    }
    return workspace
        .job(name.replaceFirst("^application_", "job_"))
        .orElseThrow(
            () ->
                new UserError(
                    name + " is neither a result bound by --as nor a job that %jobs lists."));
  }
}
