package mapbook.kernel.ipynb;

import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A notebook that has been run.
 *
 * @param reached how many cells, from the top, had their turn
 */
public record ExecutedNotebook(
    NotebookFile notebook,
    Map<String, String> parameters,
    ZonedDateTime started,
    Duration took,
    int reached,
    @Nullable Failure failure) {

  /** The cell's place in the notebook as saved, which lacks the cell that sets the parameters. */
  public long numberOf(Cell cell) {
    return notebook.cells().subList(0, notebook.cells().indexOf(cell) + 1).stream()
        .filter(above -> parameters.isEmpty() || !above.hasTag(Parameters.INJECTED_TAG))
        .count();
  }

  /** The last heading above the cell, by which a reader who sees no cells can find it. */
  public Optional<String> headingAbove(Cell cell) {
    return notebook.cells().subList(0, notebook.cells().indexOf(cell)).stream()
        .filter(above -> !above.hasTag("remove-cell"))
        .flatMap(ExecutedNotebook::prose)
        .flatMap(prose -> prose.replaceAll("(?ms)^```.*?^```", "").lines())
        .filter(line -> line.matches("#{1,6} +\\S.*"))
        .reduce((earlier, later) -> later)
        .map(line -> line.replaceAll("^#+|[*`]", "").strip());
  }

  private static Stream<String> prose(Cell cell) {
    return cell.type().equals("markdown")
        ? Stream.of(cell.source())
        : cell.outputs().stream()
            .map(output -> Json.object(output, "data"))
            .filter(data -> data.has("text/markdown"))
            .map(data -> Json.text(data, "text/plain"));
  }

  /** The cell that failed the run, and the error as the kernel gave it, colour codes included. */
  public record Failure(Cell cell, String error) {}
}
