package mapbook.cells.table;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import mapbook.api.Call;
import mapbook.api.Magic;
import mapbook.api.Notebook;
import mapbook.api.UserError;
import mapbook.cells.kv.StoreTable;
import mapbook.jobs.JobResult;
import mapbook.jobs.result.Preview;
import mapbook.jobs.table.RowSource;
import mapbook.jobs.table.TablesawRows;
import mapbook.sql.table.TableOptions;
import mapbook.sql.table.Tables;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tech.tablesaw.api.Table;

@Command(
    name = "%head",
    description =
        "Shows the first rows of files or of a table, with the format and the types that a job would use.",
    footer = {"%head sales.csv", "%head hits --top 3"})
public final class HeadMagic implements Magic {
  private static final int MOST_ROWS = 10_000;

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH|NAME",
      description = "Files, folders or globs; or the variable of a %table, a result or a Table.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = {"--top", "-n"},
      paramLabel = "N",
      description = "Shows this many rows, not 10.")
  private int top = 10;

  @Mixin private FormatOptions format = new FormatOptions();

  @Override
  public void run(Call call) throws Exception {
    if (top < 0 || top > MOST_ROWS) {
      throw new UserError("--top takes 0 to " + MOST_ROWS + ".");
    }
    Notebook notebook = call.notebook();
    String name = call.variables().getOrDefault(paths.get(0), paths.get(0));
    Object value =
        paths.size() == 1
            ? notebook.variable(name).filter(TableInputs::isTable).orElse(null)
            : null;
    boolean hasOptions = !format.options("").equals(TableOptions.DEFAULTS);
    if (value != null && notebook.isOutdated(name)) {
      throw Notebook.outdated(name);
    }
    if (value != null && hasOptions) {
      throw new UserError(
          name
              + " is a table already. Options such as these go with a path: %head ./"
              + name
              + " ...");
    }
    if (value instanceof JobResult result) {
      notebook.show(
          HeadView.of(result.files().rows().schema(), result.files().preview(top)).output());
      return;
    }
    if (value instanceof Table table) {
      RowSource rows = new TablesawRows(table.first(top));
      Preview.Builder first = new Preview.Builder(rows.schema());
      rows.forEach(first::add);
      notebook.show(
          HeadView.of(
                  rows.schema(), first.build(name, table.rowCount(), false, OptionalLong.empty()))
              .output());
      return;
    }
    String line = TableLine.of(spec).replaceAll("(^| )(--top|-n)[ =]?\\d+", "").strip();
    TableOptions options =
        value instanceof FileTable table
            ? table.options()
            : format.options(
                hasOptions ? "%table " + Tables.nameFor(paths.get(0)) + " " + line : "");

    StoreTable store = value instanceof FileTable table ? table.store() : null;
    TableLine.look(
        call,
        (inputs, run) ->
            notebook.show(
                HeadView.of(
                        inputs.head(
                            value instanceof FileTable table
                                ? table.pathsNow(inputs.conf())
                                : paths,
                            store,
                            options,
                            top),
                        inputs.conf(),
                        top,
                        run.notices().notes())
                    .asResult()
                    .output()));
  }
}
