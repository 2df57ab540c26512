package mapbook.cells.sql;

import mapbook.api.Call;
import mapbook.api.JobOptions;
import mapbook.api.Magic;
import mapbook.api.UserError;
import mapbook.cells.magic.Nbgrader;
import mapbook.jobs.run.Run;
import mapbook.sql.parse.InvalidQuery;
import mapbook.sql.query.Query;
import mapbook.usercode.source.Origin;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "%%sql",
    description = {
      "Runs a query as Hadoop jobs.",
      "A table is a path in quotes, or a variable that holds a %table, a result or a Table. {name} is a variable's value. The dialect is DuckDB's."
    },
    footer = {
      "%%sql --as totals",
      "select city, sum(amount) total from 'sales.csv' group by city order by total desc"
    })
public final class SqlMagic implements Magic {
  @Option(names = "--explain", description = "Draws the jobs instead of running them.")
  private boolean explain;

  @Mixin private JobOptions options = new JobOptions();

  @Override
  public void run(Call call) throws Exception {
    Nbgrader.unlessUnanswered(call, () -> query(call));
  }

  private void query(Call call) throws Exception {
    if (explain && options.variable().isPresent()) {
      throw new UserError(
          "--explain runs no job, so there is no result for --as. Leave out one of them.");
    }
    Origin cell =
        Origin.of("this cell", Nbgrader.withoutMarkers(call.body()), Math.max(1, call.bodyLine()));
    options.run(
        call,
        jobs -> {
          Run run = Run.of(jobs);
          try {
            Query query = Query.of(cell.text(), new NotebookCatalog(run, call.notebook()));
            if (explain) {
              call.notebook().show(PlanView.of(query.explain(run, options.traced())).output());
            } else {
              query.run(run, options.traced());
            }
          } catch (InvalidQuery e) {
            String message = String.valueOf(e.getMessage()).strip();
            throw new UserError(
                e.start() < 0
                    ? message
                    : cell.report(cell.lineAt(e.start()), message)
                        + cell.carets(e.start(), e.end() - e.start()),
                e);
          }
        });
  }
}
