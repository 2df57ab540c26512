package mapbook.cells.table;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mapbook.api.Notebook;
import mapbook.api.UserError;
import mapbook.cells.kv.StoreTable;
import mapbook.jobs.JobResult;
import mapbook.jobs.files.Input;
import mapbook.jobs.files.Places;
import mapbook.jobs.input.JobInputs;
import mapbook.jobs.model.Notices;
import mapbook.jobs.result.JobOutput;
import mapbook.jobs.run.JobPaths;
import mapbook.jobs.run.Run;
import mapbook.jobs.table.RowSource;
import mapbook.jobs.table.TablesawRows;
import mapbook.sql.table.DescribedTable;
import mapbook.sql.table.TableFormat;
import mapbook.sql.table.TableOptions;
import mapbook.sql.table.Tables;
import mapbook.tasks.table.RowFile;
import mapbook.tasks.table.RowOutput;
import mapbook.tasks.table.RowWriter;
import mapbook.tasks.table.Schema;
import mapbook.tasks.table.StoredTable;
import mapbook.tasks.text.Source;
import mapbook.tasks.text.TextInput;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.Table;

/**
 * Turns paths and variables into tables that the tasks of a run can read, embedded or on a cluster.
 */
public final class TableInputs {
  static final String STORE = "Oracle NoSQL";
  private static final int STORE_SAMPLE = 100;

  private final Run run;
  private final Notebook notebook;
  private final Configuration conf = Run.configuration();

  public TableInputs(Run run, Notebook notebook) {
    this.run = run;
    this.notebook = notebook;
    conf.setClassLoader(notebook.code().loader());
  }

  public static boolean isTable(Object value) {
    return value instanceof FileTable || value instanceof JobResult || value instanceof Table;
  }

  /** A file, folder or glob, as the user has typed it. */
  public StoredTable ofPath(String typed) throws IOException {
    return describe(List.of(typed), TableOptions.DEFAULTS).table();
  }

  /** Empty unless the variable holds a %table, a job's result or a Tablesaw table. */
  public Optional<StoredTable> ofVariable(String name) throws IOException {
    Object value =
        run.sources()
            .variable(name, notebook.variable(name).filter(TableInputs::isTable).orElse(null));
    if (value != null && notebook.isOutdated(name)) {
      throw Notebook.outdated(name);
    }
    if (value instanceof FileTable files) {
      StoreTable store = files.store();
      return Optional.of(
          (store == null
                  ? describe(files.pathsNow(conf), files.options())
                  : describe(store.name(), store.all(run, notebook), files.options()))
              .table());
    }
    if (value == null) {
      return Optional.empty();
    }
    run.notices().reads(name);
    if (value instanceof JobResult result) {
      JobOutput output = result.files();
      Optional<StoredTable> inPlace =
          Places.isLocal(output.folder()) == run.engine().embedded()
              ? output.stored()
              : Optional.empty();
      return Optional.of(inPlace.isPresent() ? inPlace.get() : copy(output.rows()));
    }
    return Optional.of(copy(new TablesawRows((Table) value)));
  }

  /** Paths, or one {@code {name}}; see {@link mapbook.api.Call#variables}. */
  public StoredTable ofArguments(List<String> typed, Map<String, String> variables)
      throws IOException {
    for (String argument : typed) {
      String name = variables.get(argument);
      Optional<StoredTable> table = name == null ? Optional.empty() : ofVariable(name);
      if (table.isPresent() && typed.size() > 1) {
        throw new UserError(
            "A mapper of Fields reads one table, so {"
                + name
                + "} must be its only --input. To combine tables, use %%sql.");
      } else if (table.isPresent()) {
        return table.get();
      }
    }
    return describe(typed, TableOptions.DEFAULTS).table();
  }

  /** Enough of a table to show so many rows. */
  DescribedTable head(
      List<String> typed, @Nullable StoreTable store, TableOptions options, int rows)
      throws IOException {
    return store == null
        ? describe(typed, options)
        : describe(
            store.name(), store.first(Math.max(rows + 1, STORE_SAMPLE), run, notebook), options);
  }

  private DescribedTable describe(List<String> typed, TableOptions options) throws IOException {
    List<Input> inputs = JobPaths.visible(run.paths().inputs(typed, conf), run.notices());
    // As for any job: archives are unpacked, the run's own output is spared, and hidden files are
    // noted.
    JobConf listing = new JobConf(conf);
    TextInput.replaceSources(
        listing, inputs.stream().map(input -> new Source(input.path(), input.label())).toList());
    JobInputs files = new JobInputs(listing, run.engine()::temporaryOutput, run::note);
    run.scope().onClose(files::close);
    files.prepare(
        run.options().output() == null ? Optional.empty() : Optional.of(run.paths().output(conf)));
    DescribedTable table = Tables.describe(conf, TextInput.sources(listing), typed, options);
    table.warnings().forEach(run::note);
    if (table.format().equals(TableFormat.SEQUENCE.toString())) { // Its classes may be among them.
      notebook.code().libraries().forEach(run::ship);
    }
    return table;
  }

  private DescribedTable describe(String name, StoreTable.Fetched rows, TableOptions options)
      throws IOException {
    Schema typed = rows.typed();
    if (rows.lines() == null) {
      return new DescribedTable(
          new StoredTable(typed, List.of(), 0), STORE, true, List.of(), List.of());
    }
    DescribedTable table =
        Tables.describe(
            conf, List.of(new Source(rows.lines(), name)), List.of(name), options.forJsonOf(typed));
    return new DescribedTable(table.table(), STORE, table.whole(), table.remarks(), List.of());
  }

  Configuration conf() {
    return conf;
  }

  private StoredTable copy(RowSource rows) throws IOException {
    java.nio.file.Path folder = run.temporaryFolder("table");
    Schema schema = rows.schema();
    try (RowWriter writer = new RowFile.Writer(conf, Places.of(folder.resolve("rows")), schema)) {
      rows.forEach(writer::write);
    }
    Path placed = run.engine().inputs("file:" + folder, conf, new Notices()).get(0).path();
    return RowOutput.table(conf, placed, schema);
  }
}
