package mapbook.cells.markdown;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mapbook.api.Call;
import mapbook.api.Magic;
import mapbook.api.Notebook;
import mapbook.api.Output;
import mapbook.api.UserError;
import mapbook.cells.magic.Spelling;
import mapbook.cells.results.TableValues;
import mapbook.cells.view.Grid;
import mapbook.cells.view.Numbers;
import mapbook.tasks.table.ValueText;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

@Command(
    name = "%%markdown",
    description =
        "Shows the rest of the cell as Markdown. {name} is a variable's value, as text, and"
            + " {result.column} the value in a result's first row. A format may follow, as in {share:.1f}.",
    footer = {"%%markdown", "We served **{totals.requests}** requests from `{log}`."})
public final class MarkdownMagic implements Magic {
  /** What stands for NULL, and for the first row of a table that has none. */
  private static final String NOTHING = "none";

  @Override
  public void run(Call call) {
    Template text = new Template(call.body(), field -> text(call.notebook(), field));
    call.notebook()
        .show(
            new Output(
                Map.of("text/markdown", text.markdown(), "text/plain", text.plain()), Map.of()));
  }

  private static String text(Notebook notebook, Template.Field field) {
    String name = field.name();
    if (!notebook.variableNames().contains(name)) {
      throw new UserError(
          "There is no variable %s.%s To show the braces themselves, write \\%s"
              .formatted(name, Spelling.didYouMean(name, notebook.variableNames()), field.typed()));
    }
    if (notebook.isOutdated(name)) {
      throw Notebook.outdated(name);
    }
    Object value = notebook.variable(name).orElse(null);
    Optional<Table> table = Optional.ofNullable(value).flatMap(TableValues::of);
    if (table.isPresent()) {
      Column<?> column = column(table.get(), field);
      return write(
          column.isEmpty() || column.isMissing(0) ? null : column.get(0), column.name(), field);
    }
    if (field.column() != null) {
      throw new UserError(
          "%s is not a result or a Table, so it has no column %s. Put the value into a variable in a cell above, and name that."
              .formatted(name, field.column()));
    }
    return write(value, name, field);
  }

  private static Column<?> column(Table table, Template.Field field) {
    if (field.column() == null && table.columnCount() == 1 && table.rowCount() <= 1) {
      return table.column(0);
    }
    return table.columns().stream()
        .filter(column -> column.name().equalsIgnoreCase(field.column()))
        .findFirst()
        .orElseThrow(
            () ->
                new UserError(
                    "%s names no column of %s. For a value of its first row, write one of: %s"
                        .formatted(
                            field.typed(),
                            field.name(),
                            table.columnNames().stream()
                                .map(column -> "{" + field.name() + "." + column + "}")
                                .collect(Collectors.joining(", ")))));
  }

  private static String write(@Nullable Object value, String name, Template.Field field) {
    if (value == null) {
      return NOTHING;
    }
    String format = field.format();
    if (format != null) {
      boolean decimals = value instanceof Number && format.matches(".*[feg]");
      try {
        return String.format(
            Locale.ENGLISH, "%" + format, decimals ? new BigDecimal(value.toString()) : value);
      } catch (IllegalArgumentException e) {
        throw new UserError(
            "The format in %s does not suit the value %s. Leave it out, or take one of Java's, such as .2f for two decimals."
                .formatted(field.typed(), Grid.legible(value.toString())),
            e);
      }
    }
    if (value instanceof Collection<?> items) {
      return items.stream().map(item -> write(item, name, field)).collect(Collectors.joining(", "));
    }
    if (value.getClass().isArray()) {
      return write(
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList(),
          name,
          field);
    }
    String text = ValueText.of(value);
    return value instanceof Number ? Numbers.column(name, List.of(text)).get(0) : text;
  }
}
