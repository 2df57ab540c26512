package mapbook.usercode.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import mapbook.api.NotebookCode;

/**
 * The source of earlier cells, of which a program compiles what it uses. A cell that runs again
 * replaces all that it had, so a class that was renamed or removed in it is gone.
 */
public final class KeptSources {
  /**
   * A type of an earlier cell.
   *
   * @param leftOver it was part of another program, and so yields to any other type of its name
   */
  record Kept(Unit unit, boolean leftOver) {}

  /**
   * The types of one cell.
   *
   * @param javaCells the text of the Java cell that declared each of its names when it ran
   */
  private record Cell(
      Optional<String> id, boolean program, List<Unit> units, Map<String, String> javaCells) {}

  private final List<Cell> oldestFirst = new ArrayList<>();

  /**
   * Keeps the types of a cell.
   *
   * @param program whether the cell ran as a program, or is only there for later ones
   * @param id if there is none, a cell of the same kind with one of these types was this cell
   */
  public synchronized void keep(
      List<Unit> units, boolean program, Optional<String> id, NotebookCode notebook) {
    Set<String> names = units.stream().map(Unit::qualifiedName).collect(Collectors.toSet());
    if (id.isEmpty()) {
      oldestFirst.removeIf(
          cell ->
              cell.program() == program
                  && cell.units().stream().map(Unit::qualifiedName).anyMatch(names::contains));
    }
    Unit first = units.get(0);
    Origin origin = new Origin("the cell with " + first.simpleName(), first.origin().text());
    oldestFirst.add(
        new Cell(
            id,
            program,
            units.stream().map(unit -> unit.from(origin)).toList(),
            names.stream()
                .collect(Collectors.toMap(name -> name, name -> javaCell(name, notebook)))));
  }

  /** The same types for code that is about them, such as a test: to it no program is another's. */
  public synchronized KeptSources asSubjects() {
    KeptSources subjects = new KeptSources();
    oldestFirst.forEach(
        cell ->
            subjects.oldestFirst.add(new Cell(cell.id(), false, cell.units(), cell.javaCells())));
    return subjects;
  }

  public synchronized boolean isEmpty() {
    return oldestFirst.isEmpty();
  }

  /** The latest type of each simple name. */
  synchronized Map<String, Unit> bySimpleName(NotebookCode notebook) {
    Map<String, Kept> current = current(notebook);
    Map<String, Unit> latest = new HashMap<>();
    oldestFirst.stream()
        .flatMap(cell -> cell.units().stream())
        .filter(unit -> current.containsKey(unit.qualifiedName()))
        .forEach(unit -> latest.put(unit.simpleName(), unit));
    return latest;
  }

  public synchronized void forget(String cellId) {
    oldestFirst.removeIf(cell -> cell.id().equals(Optional.of(cellId)));
  }

  private static String javaCell(String type, NotebookCode notebook) {
    String binary = notebook.types().get(type);
    return binary == null ? "" : notebook.sources().getOrDefault(binary, "");
  }

  /** The latest type of each qualified name, unless a Java cell has declared that name since. */
  synchronized Map<String, Kept> current(NotebookCode notebook) {
    Map<String, Kept> byName = new TreeMap<>();
    for (Cell cell : oldestFirst) {
      for (Unit unit : cell.units()) {
        String name = unit.qualifiedName();
        String javaCell = javaCell(name, notebook);
        if (javaCell.isEmpty() || Objects.equals(javaCell, cell.javaCells().get(name))) {
          byName.put(name, new Kept(unit, cell.program()));
        }
      }
    }
    return byName;
  }
}
