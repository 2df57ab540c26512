package mapbook.usercode.source;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mapbook.api.NotebookCode;
import mapbook.api.UserError;

/** What a user has named as a program: source, folders of source, and classes by their names. */
public final class Selection {
  private final KeptSources kept;
  private final NotebookCode notebook;

  /** The units that are compiled in any case; of a folder, only what they use is. */
  private final Set<Unit> roots = new LinkedHashSet<>();

  private final List<Unit> inFolders = new ArrayList<>();
  private final List<Unit> neighbours = new ArrayList<>();
  private final List<Unit> whole = new ArrayList<>();
  private final List<String> byName = new ArrayList<>();
  private final List<String> otherClasses = new ArrayList<>();
  private final Map<String, byte[]> resources = new HashMap<>();

  public Selection(KeptSources kept, NotebookCode notebook) {
    this.kept = kept;
    this.notebook = notebook;
  }

  public void add(List<Unit> units) {
    roots.addAll(units);
    whole.addAll(units);
  }

  public void addFolder(List<Unit> units, Map<String, byte[]> folderResources) {
    inFolders.addAll(units);
    whole.addAll(units);
    resources.putAll(folderResources);
  }

  /** Adds types that the program may use, but that are no candidates for running it. */
  public void addNeighbours(List<Unit> units) {
    neighbours.addAll(units);
  }

  /** Adds a class of an earlier cell or of a library; false if there is none of this name. */
  public boolean addClass(String name) {
    Optional<String> found = name.matches(Unit.DOTTED) ? find(name) : Optional.empty();
    if (found.isPresent()) {
      roots.stream()
          .filter(unit -> unit.qualifiedName().equals(found.get()) && !whole.contains(unit))
          .forEach(whole::add);
      byName.add(found.get());
    }
    return found.isPresent();
  }

  /** Makes the class of this name part of the program, and returns its binary name. */
  public String use(String name) {
    return find(name.replace('$', '.'))
        .orElseThrow(() -> new UserError("There is no class " + name + "."));
  }

  /** The same for the class that drives the program, if its source shows one. */
  public Optional<String> useDriver() {
    Optional<Unit> driver = Drivers.among(whole);
    driver.ifPresent(roots::add);
    return driver.map(Unit::qualifiedName);
  }

  /** The same for all that was added. */
  public List<String> useAll() {
    roots.addAll(inFolders);
    return Stream.concat(whole.stream().map(Unit::qualifiedName), byName.stream()).toList();
  }

  /** Whether any source that the program might use has this text. */
  public boolean mentions(String text) {
    return Stream.of(whole, neighbours, kept(false), kept(true))
        .flatMap(List::stream)
        .anyMatch(unit -> unit.mentions(text));
  }

  /** The same for the source that was named. */
  public boolean namedMentions(String text) {
    return roots.stream().anyMatch(unit -> unit.mentions(text));
  }

  /** The classes that were named and have no source here: those of plain cells and libraries. */
  public List<String> otherClasses() {
    return otherClasses;
  }

  public Map<String, byte[]> resources() {
    return resources;
  }

  public Javac.Compiled compile(Javac javac, NotebookCode code) throws IOException {
    Map<List<String>, Unit> beside = new LinkedHashMap<>();
    // One file may have been reached by several names.
    Stream.concat(neighbours.stream(), inFolders.stream())
        .forEach(unit -> beside.put(List.of(unit.origin().name(), unit.qualifiedName()), unit));
    return roots.isEmpty()
        ? new Javac.Compiled(Map.of(), Map.of())
        : javac.compile(List.copyOf(roots), List.copyOf(beside.values()), kept, code);
  }

  private List<Unit> kept(boolean leftOver) {
    return kept.current(notebook).values().stream()
        .filter(type -> type.leftOver() == leftOver)
        .map(KeptSources.Kept::unit)
        .toList();
  }

  private Optional<String> find(String name) {
    return inSource(name, whole)
        .or(() -> inSource(name, kept(false)))
        .or(() -> inPlainCell(name))
        .or(() -> inSource(name, kept(true)))
        .or(() -> inLibrary(name));
  }

  /** Takes a name with or without its package, and a member class with or without its outer one. */
  private Optional<String> inSource(String name, List<Unit> units) {
    Map<String, Unit> found = new HashMap<>();
    for (Unit unit : units) {
      for (String declared : unit.declared()) {
        String binary =
            unit.qualifiedName() + (declared.equals(unit.simpleName()) ? "" : "$" + declared);
        if (("." + binary.replace('$', '.')).endsWith("." + name)) {
          found.put(binary, unit);
        }
      }
    }
    if (found.containsKey(name)) {
      found.keySet().retainAll(Set.of(name));
    } else if (found.size() > 1) {
      throw new UserError(
          found.keySet().stream()
              .map(binary -> binary.replace('$', '.'))
              .sorted()
              .collect(Collectors.joining(" or ", name + " could be ", ". Give its full name.")));
    }
    roots.addAll(found.values());
    return found.keySet().stream().findFirst();
  }

  private Optional<String> inPlainCell(String name) {
    String outer = name.split("\\.", 2)[0];
    return other(
        Optional.ofNullable(notebook.types().get(outer))
            .map(binary -> binary + name.substring(outer.length()).replace('.', '$'))
            .filter(notebook.classes()::containsKey));
  }

  private Optional<String> inLibrary(String name) {
    return other(
        Optional.of(name)
            .filter(type -> CommonTypes.isPublic(type, notebook.loader()))
            .or(
                () ->
                    CommonTypes.find(name, CommonTypes.Api.NEW)
                        .filter(t -> t.contains(".mapreduce."))));
  }

  private Optional<String> other(Optional<String> binary) {
    binary.ifPresent(otherClasses::add);
    return binary;
  }
}
