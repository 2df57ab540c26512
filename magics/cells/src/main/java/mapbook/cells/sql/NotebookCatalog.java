package mapbook.cells.sql;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import mapbook.api.Notebook;
import mapbook.api.UserError;
import mapbook.cells.magic.MagicCompleter;
import mapbook.cells.magic.Spelling;
import mapbook.cells.table.TableInputs;
import mapbook.jobs.run.Run;
import mapbook.sql.parse.Catalog;
import mapbook.tasks.table.StoredTable;
import org.jspecify.annotations.Nullable;

/** The notebook's files and variables, as a query sees them. */
final class NotebookCatalog implements Catalog {
  private final Run run;
  private final Notebook notebook;
  private final TableInputs inputs;

  NotebookCatalog(Run run, Notebook notebook) {
    this.run = run;
    this.notebook = notebook;
    inputs = new TableInputs(run, notebook);
  }

  /** The variables that hold tables. */
  static List<String> tables(Notebook notebook) {
    return notebook.variableNames().stream()
        .filter(name -> notebook.variable(name).filter(TableInputs::isTable).isPresent())
        .toList();
  }

  /** The variable of that name, or else the only one that differs from it in case. */
  static Optional<String> variable(Notebook notebook, String name) {
    if (notebook.variable(name).filter(TableInputs::isTable).isPresent()) {
      return Optional.of(name);
    }
    List<String> alike = tables(notebook).stream().filter(name::equalsIgnoreCase).toList();
    return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
  }

  @Override
  public Entry table(String name, Quotes quotes) throws IOException {
    Optional<String> variable =
        quotes == Quotes.SINGLE || name.matches("(?s).*[./*].*")
            ? Optional.empty()
            : variable(notebook, name);
    if (variable.isEmpty() && quotes == Quotes.NONE) {
      throw new UserError(unknown(name));
    }
    StoredTable table =
        variable.isPresent()
            ? inputs.ofVariable(variable.get()).orElseThrow()
            : inputs.ofPath(name);
    return new Entry(table, String.join(", ", run.notices().takeInputs()));
  }

  private String unknown(String name) {
    List<String> known = tables(notebook);
    String meant = didYouMean(name, known);
    if (notebook.variable(name).isPresent()) {
      return "The variable " + name + " holds no table. If it holds a path, write {" + name + "}.";
    }
    Optional<String> file =
        MagicCompleter.files(notebook.folder(), name).stream()
            .filter(path -> path.matches(Pattern.quote(name) + "([./].*)?"))
            .findFirst();
    return "There is no table "
        + name
        + "."
        + (!meant.isEmpty()
            ? meant
            : file.map(path -> " For the file, write '" + path.replaceAll("/$", "") + "'.")
                .orElse(
                    " Write a path in quotes, as in from 'sales.csv', or name files with %table "
                        + name
                        + " PATH."));
  }

  @Override
  public @Nullable Object value(String name) {
    if (!notebook.variableNames().contains(name)) {
      throw new UserError(
          "There is no variable " + name + "." + didYouMean(name, notebook.variableNames()));
    }
    if (notebook.isOutdated(name)) {
      throw Notebook.outdated(name);
    }
    return run.sources().variable(name, notebook.variable(name).orElse(null));
  }

  @Override
  public String didYouMean(String typed, Collection<String> names) {
    return Spelling.didYouMean(typed, names);
  }
}
