package mapbook.usercode.source;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import mapbook.api.NotebookCode;
import mapbook.api.UserError;
import mapbook.usercode.source.CommonTypes.Api;
import mapbook.usercode.source.KeptSources.Kept;
import mapbook.usercode.source.Unit.Import;

/**
 * Finds what each name in a program stands for, which yields the units to compile and their implied
 * imports. An import is implied only for a name to which Java's own rules give no meaning.
 */
final class Linker {
  private final Map<String, Kept> known;
  private final Map<String, List<Kept>> bySimpleName = new HashMap<>();
  private final Map<String, List<Unit>> inFolders;
  private final NotebookCode notebook;
  private final Api programApi;
  private final Set<Unit> needed = new HashSet<>();
  private final Deque<Unit> waiting = new ArrayDeque<>();

  Linker(List<Unit> roots, List<Unit> beside, KeptSources kept, NotebookCode notebook) {
    this.known = kept.current(notebook);
    this.inFolders = beside.stream().collect(Collectors.groupingBy(Unit::qualifiedName));
    this.notebook = notebook;
    this.programApi = Api.of(roots).orElse(Api.NEW);
    beside.forEach(unit -> known.put(unit.qualifiedName(), new Kept(unit, false)));
    roots.forEach(unit -> known.put(unit.qualifiedName(), new Kept(unit, false)));
    for (Kept type : known.values()) {
      bySimpleName.computeIfAbsent(type.unit().simpleName(), name -> new ArrayList<>()).add(type);
    }
    roots.forEach(this::need);
  }

  /** The roots and all that they use. */
  List<Linked> link() {
    List<Linked> linked = new ArrayList<>();
    while (!waiting.isEmpty()) {
      linked.add(new Scope(waiting.remove()).link());
    }
    return linked;
  }

  private void need(Unit unit) {
    List<Unit> twins = inFolders.getOrDefault(unit.qualifiedName(), List.of());
    if (twins.size() > 1 && twins.contains(unit)) {
      throw new UserError(
          "%s is declared both in %s and in %s. Name the folder of one program, or add the file that you mean after the folder."
              .formatted(
                  unit.qualifiedName(),
                  twins.get(0).origin().name(),
                  twins.get(1).origin().name()));
    }

    if (needed.add(unit)) {
      waiting.add(unit);
    }
  }

  /** Compiles the type that a qualified name is, or is a member of. */
  private boolean needOwner(String dotted) {
    for (String name = dotted;
        name.contains(".");
        name = name.substring(0, name.lastIndexOf('.'))) {
      Kept type = known.get(name);
      if (type != null) {
        need(type.unit());
        return true;
      }
    }
    return false;
  }

  private final class Scope {
    private final Unit unit;
    private final Api api;
    private final Set<String> declared;
    private final Set<Import> written = new LinkedHashSet<>();
    private final Set<String> implied = new LinkedHashSet<>();

    Scope(Unit unit) {
      this.unit = unit;
      this.api = Api.of(List.of(unit)).orElse(programApi);
      this.declared = unit.declared();
    }

    /** Unused imports are left out: an IDE leaves behind many that lead nowhere. */
    Linked link() {
      unit.requireDecoded();
      implied.addAll(unit.implied());
      unit.dottedNames().forEach(Linker.this::needOwner);
      for (Import line : unit.header().imports()) {
        if (line.onDemand() && (needOwner(line.owner()) || !isSourcePackage(line.owner()))) {
          written.add(line);
        }
      }
      unit.names().stream().filter(name -> !name.equals(unit.simpleName())).forEach(this::resolve);
      return new Linked(unit, written, implied);
    }

    private boolean isSourcePackage(String pkg) {
      return known.values().stream().anyMatch(type -> type.unit().header().pkg().equals(pkg));
    }

    private void resolve(String name) {
      List<Import> imports = unit.header().imports();
      if (unit.implied().stream().anyMatch(target -> target.endsWith("." + name))
          || written.addAll(single(name, imports))
          || useSource(name, type -> isCurrent(type) && isInPackage(type))) {
        return;
      }
      List<Import> wildcards = onDemand(name, imports);
      written.addAll(wildcards);
      if (!wildcards.isEmpty()
          || useEarlierImport(name)
          || useSource(name, this::isCurrent)
          || useCellClass(name)
          || isOnClassPath("java.lang." + name)
          || isOnClassPath(unit.qualify(name))) {
        return;
      }
      Optional<String> common =
          Character.isUpperCase(name.charAt(0)) ? CommonTypes.find(name, api) : Optional.empty();
      if (common.isPresent()) {
        implied.add(common.get());
      } else if (!useSource(name, this::isInPackage)) {
        useSource(name, type -> true);
      }
    }

    private List<Import> single(String name, List<Import> imports) {
      List<Import> found = imports.stream().filter(i -> i.simpleName().equals(name)).toList();
      found.forEach(line -> needOwner(line.target()));
      return found;
    }

    private List<Import> onDemand(String name, List<Import> imports) {
      return imports.stream().filter(i -> i.onDemand() && provides(i.owner(), name)).toList();
    }

    private boolean provides(String owner, String name) {
      Kept outer = known.get(owner);
      if (outer != null) {
        return outer.unit().declared().contains(name);
      }
      return needOwner(owner + "." + name)
          || isOnClassPath(owner + "." + name)
          || (Character.isUpperCase(name.charAt(0)) && isOnClassPath(owner + "$" + name));
    }

    private boolean isOnClassPath(String type) {
      return Character.isUpperCase(type.charAt(type.lastIndexOf('.') + 1))
          && CommonTypes.isPublic(type, notebook.loader());
    }

    private boolean useEarlierImport(String name) {
      List<Import> earlier = unit.header().earlier();
      List<Import> found = single(name, earlier);
      if (found.isEmpty()) {
        found = onDemand(name, earlier);
      }
      if (found.isEmpty()) {
        return false;
      }
      Import nearest = found.get(found.size() - 1);
      implied.add((nearest.isStatic() ? "static " : "") + nearest.owner() + "." + name);
      return true;
    }

    private boolean isCurrent(Kept type) {
      return !type.leftOver() || type.unit().origin().equals(unit.origin());
    }

    private boolean isInPackage(Kept type) {
      return type.unit().header().pkg().equals(unit.header().pkg());
    }

    private boolean useSource(String name, Predicate<Kept> eligible) {
      List<Kept> found =
          bySimpleName.getOrDefault(name, List.of()).stream()
              .filter(eligible)
              .filter(type -> isInPackage(type) || isImportable(type))
              .toList();
      if (found.isEmpty() || declared.contains(name)) {
        return false;
      }
      // Without an import the compiler either finds an inherited member type, or reports the name.
      if (found.size() == 1) {
        need(found.get(0).unit());
        if (!isInPackage(found.get(0))) {
          implied.add(found.get(0).unit().qualifiedName());
        }
      }
      return true;
    }

    /** Packages may hold a String or a Context of their own, which must not leak into others. */
    private boolean isImportable(Kept type) {
      String name = type.unit().simpleName();
      return !type.unit().header().pkg().isEmpty()
          && Character.isUpperCase(name.charAt(0))
          && !name.equals("Context")
          && !isOnClassPath("java.lang." + name);
    }

    private boolean useCellClass(String name) {
      String binary = notebook.types().get(name);
      if (binary == null || declared.contains(name)) {
        return false;
      }
      implied.add(binary.substring(0, binary.length() - name.length() - 1) + "." + name);
      return true;
    }
  }
}
