package mapbook.jobs.program.errors;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import mapbook.api.NotebookCode;
import mapbook.jobs.model.Explainer;
import mapbook.jobs.model.TaskFailure;
import mapbook.usercode.bytecode.CellClasses;
import mapbook.usercode.errors.Traceback;
import mapbook.usercode.source.Origin;

/** Explains a stack trace by the user's own line, the record at hand and the usual advice. */
public final class UserFrames implements Explainer {

  private final Map<String, Origin> origins;
  private final Traceback traceback;
  private final NotebookCode notebook;

  /**
   * Explains failures of these classes, and of those of plain cells.
   *
   * @param origins the source of each top-level class that has one
   * @param inJar whether a class is the user's, with or without source
   */
  public UserFrames(Map<String, Origin> origins, Predicate<String> inJar, NotebookCode notebook) {
    this.origins = origins;
    traceback =
        new Traceback(
            type -> inJar.test(type) || notebook.classes().containsKey(type),
            frame -> origin(frame.getClassName()));
    this.notebook = notebook;
  }

  @Override
  public Optional<String> explain(TaskFailure failure) {
    Optional<Mistake> mistake = Mistakes.ofTask(failure);
    List<StackTraceElement> frames = frames(failure);
    return frames.isEmpty() && mistake.isEmpty()
        ? Optional.empty()
        : Optional.of(report(failure, frames, mistake));
  }

  /** Words what a program's main threw. */
  public String explainDriver(TaskFailure failure) {
    List<StackTraceElement> frames = frames(failure);
    String method = frames.isEmpty() ? "" : frames.get(0).getMethodName();
    return report(failure, frames, Mistakes.ofDriver(failure, method));
  }

  private String report(
      TaskFailure failure, List<StackTraceElement> frames, Optional<Mistake> mistake) {
    List<String> cause =
        mistake.map(Mistake::cause).orElseGet(() -> Explainer.general(failure)).lines().toList();
    String headline = cause.isEmpty() ? "" : cause.get(0);
    List<String> lines = new ArrayList<>();
    lines.add(traceback.lead(headline, frames));
    cause.stream().skip(1).forEach(lines::add);
    lines.addAll(traceback.callers(frames));
    failure.record().ifPresent(lines::add);
    mistake.map(Mistake::advice).filter(advice -> !advice.isEmpty()).ifPresent(lines::add);
    return CellClasses.plain(String.join("\n", lines));
  }

  /** The user's frames of the deepest cause that has any, innermost first. */
  private List<StackTraceElement> frames(TaskFailure failure) {
    return failure.causes().stream()
        .map(cause -> traceback.own(cause.frames()))
        .reduce(List.of(), (outer, inner) -> inner.isEmpty() ? outer : inner);
  }

  private Optional<Origin> origin(String type) {
    for (String name = type; ; name = name.substring(0, name.lastIndexOf('$'))) {
      String cell = notebook.sources().get(name);
      if (cell != null) {
        String simple = CellClasses.plain(name);
        String label = simple.equals(name) ? "an earlier cell" : "the cell with " + simple;
        return Optional.of(Origin.of(label, cell, 1));
      }
      if (origins.containsKey(name) || !name.contains("$")) {
        return Optional.ofNullable(origins.get(name));
      }
    }
  }
}
