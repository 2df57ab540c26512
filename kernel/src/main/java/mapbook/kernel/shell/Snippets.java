package mapbook.kernel.shell;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import jdk.jshell.ImportSnippet;
import jdk.jshell.JShell;
import jdk.jshell.MethodSnippet;
import jdk.jshell.Snippet;
import jdk.jshell.Snippet.SubKind;
import jdk.jshell.SnippetEvent;
import jdk.jshell.TypeDeclSnippet;
import jdk.jshell.VarSnippet;
import mapbook.usercode.bytecode.ClassGraph;
import mapbook.usercode.libraries.LibraryLoader;
import mapbook.usercode.source.CompileError;
import mapbook.usercode.source.CompileError.Complaint;
import mapbook.usercode.source.Origin;
import mapbook.usercode.source.Origin.Place;
import org.jspecify.annotations.Nullable;

/** Compiles snippets with JShell, and knows where each came from. For one thread. */
final class Snippets {
  private static final Set<SubKind> SHOWN =
      Set.of(
          SubKind.VAR_VALUE_SUBKIND,
          SubKind.TEMP_VAR_EXPRESSION_SUBKIND,
          SubKind.OTHER_EXPRESSION_SUBKIND);

  /**
   * What is left to do for a compiled snippet.
   *
   * @param shown whether the last start yields a value to show
   * @param lasting whether it declares something
   * @param replaced the classes that held the earlier values of its variables
   * @param reset the other variables that lose their values, as their class has changed
   */
  record Ready(
      List<DeferredExecution.Start> starts,
      boolean shown,
      boolean lasting,
      List<String> replaced,
      List<String> reset) {}

  private final DeferredExecution compiled = new DeferredExecution();
  private final Map<Snippet, Place> places = new LinkedHashMap<>();
  private final VariableFields homes = new VariableFields();
  private final CellLoader classes;
  private final JShell jshell;
  private @Nullable CompilerFiles files;

  Snippets(LibraryLoader libraries, CellLoader classes) {
    this.classes = classes;
    jshell =
        JShell.builder()
            .executionEngine(compiled, Map.of())
            .fileManager(standard -> files = new CompilerFiles(standard, libraries))
            // Inline concatenation links at once, and runs on a cluster's Java 8.
            // Without verbose diagnostics, Java 17 does not let a method call its earlier overload.
            .compilerOptions("-XDstringConcat=inline", "-g", "-Xlint:none", "-Xdiags:verbose")
            .build();
    jshell.eval(Imports.DEFAULTS);
  }

  JShell jshell() {
    return jshell;
  }

  CompilerFiles files() {
    return Objects.requireNonNull(files);
  }

  String className(Snippet snippet) {
    return jshell.sourceCodeAnalysis().wrapper(snippet).fullClassName();
  }

  /** The snippets that are in force, oldest first. */
  <T extends Snippet> List<T> active(Class<T> kind) {
    return places.keySet().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The class whose field holds each variable. */
  Map<String, String> holders() {
    Map<String, String> holders = new HashMap<>();
    for (VarSnippet variable : active(VarSnippet.class)) {
      if (jshell.status(variable).isDefined()) {
        holders.put(variable.name(), homes.holderOf(variable.name()));
      }
    }
    return holders;
  }

  Ready compile(String code, Place place, Origin running) throws IOException {
    Map<String, String> before = holders();
    compiled.starts.clear();
    List<SnippetEvent> events = jshell.eval(code);
    Overloads overloads = new Overloads(this);
    List<MethodSnippet> setAside = overloads.setAsideIfInTheWay(events);
    if (!setAside.isEmpty()) {
      events = jshell.eval(code);
    }
    List<Snippet> fresh =
        events.stream().filter(e -> e.causeSnippet() == null).map(SnippetEvent::snippet).toList();
    fresh.forEach(snippet -> places.put(snippet, place));
    loadCompiled();
    List<DeferredExecution.Start> starts = List.copyOf(compiled.starts);
    overloads.restore(setAside);
    List<Complaint> complaints = new ArrayList<>();
    boolean lasting = false;
    for (Snippet snippet : fresh) {
      overloads.join(snippet);
      complaints.addAll(
          new Diagnoses(this)
              .complaints(snippet, new Place(place.source().seenFrom(running), place.index())));
      if (snippet.subKind() == SubKind.TEMP_VAR_EXPRESSION_SUBKIND
          || (snippet instanceof VarSnippet && !jshell.status(snippet).isDefined())) {
        // Every snippet in force is imported by each later one, which slows the compiler.
        jshell.drop(snippet);
        loadCompiled();
      } else if (snippet.kind().isPersistent()) {
        lasting = true;
      }
    }
    overloads.reuniteParted();
    places.keySet().removeIf(s -> !s.kind().isPersistent() || !jshell.status(s).isActive());
    if (!complaints.isEmpty()) {
      throw new CompileError(complaints, List.of());
    }
    Map<String, String> after = holders();
    before.entrySet().removeAll(after.entrySet());
    List<String> replaced = List.copyOf(before.values());
    fresh.stream()
        .filter(VarSnippet.class::isInstance)
        .forEach(variable -> before.remove(((VarSnippet) variable).name()));
    List<String> reset = before.keySet().stream().sorted().toList();
    for (Snippet snippet : fresh) {
      preferOverDefaults(snippet, place);
    }
    boolean shown = fresh.stream().anyMatch(snippet -> SHOWN.contains(snippet.subKind()));
    return new Ready(starts, shown, lasting, replaced, reset);
  }

  /** Drops types, each judged with the source that it came from, and returns their names. */
  List<String> dropTypes(BiPredicate<TypeDeclSnippet, Origin> old) {
    List<String> dropped = new ArrayList<>();
    for (TypeDeclSnippet type : active(TypeDeclSnippet.class)) {
      if (old.test(type, Objects.requireNonNull(places.get(type)).source())) {
        jshell.drop(type);
        places.remove(type);
        dropped.add(type.name());
      }
    }
    loadCompiled();
    return dropped;
  }

  void drop(List<Snippet> declared) {
    declared.forEach(jshell::drop);
    declared.forEach(places::remove);
    loadCompiled();
  }

  /** Whether a simple name stands for a type already. */
  boolean isType(String name) {
    String literal = name + ".class";
    String type = jshell.sourceCodeAnalysis().analyzeType(literal, literal.length());
    return type != null && type.contains(name);
  }

  /** Declares what the user did not type here, and returns what came of it. */
  List<Snippet> declareUnseen(String code, Place place) {
    List<Snippet> declared =
        jshell.eval(code).stream()
            .filter(event -> event.causeSnippet() == null && event.status().isActive())
            .map(SnippetEvent::snippet)
            .toList();
    declared.forEach(snippet -> places.put(snippet, place));
    loadCompiled();
    return declared;
  }

  private void preferOverDefaults(Snippet snippet, Place place) throws IOException {
    if (snippet instanceof ImportSnippet star
        && star.subKind() == SubKind.TYPE_IMPORT_ON_DEMAND_SUBKIND) {
      for (String name : Imports.contested(star.fullname().replace(".*", ""), files())) {
        String simple = name.substring(name.lastIndexOf('.') + 1);
        if (jshell.imports().noneMatch(i -> i.name().equals(simple))
            && jshell.types().noneMatch(type -> type.name().equals(simple))) {
          // This fails for a class that is not public, which is no rival anyway.
          declareUnseen("import " + name + ";", place);
        }
      }
    }
  }

  private void loadCompiled() {
    if (compiled.classes.isEmpty()) {
      return;
    }
    Map<String, List<CellLines.Wrapped>> byWrapper = new HashMap<>();
    places.forEach(
        (snippet, place) -> {
          if (snippet.kind() != Snippet.Kind.IMPORT && jshell.status(snippet).isDefined()) {
            var wrapper = jshell.sourceCodeAnalysis().wrapper(snippet);
            byWrapper
                .computeIfAbsent(wrapper.fullClassName(), name -> new ArrayList<>())
                .add(new CellLines.Wrapped(wrapper, place));
          }
        });
    byWrapper.keySet().stream()
        .map(compiled.classes::get)
        .filter(Objects::nonNull)
        .forEach(homes::declare);
    Map<String, CellLines> lines = new HashMap<>();
    compiled.classes.forEach(
        (name, bytecode) -> {
          List<CellLines.Wrapped> snippets = byWrapper.get(CellLoader.wrapperOf(name));
          if (snippets != null) {
            classes.add(
                name,
                homes.redirect(ClassGraph.read(bytecode)),
                lines.computeIfAbsent(CellLoader.wrapperOf(name), w -> new CellLines(snippets)));
          }
        });
    // JShell sends a class only once, even if its snippet comes into force later.
    compiled.classes.keySet().removeIf(name -> byWrapper.containsKey(CellLoader.wrapperOf(name)));
  }

  Map<Snippet, Place> places() {
    return places;
  }
}
