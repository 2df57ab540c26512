package mapbook.kernel.shell;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;
import jdk.jshell.DeclarationSnippet;
import jdk.jshell.SourceCodeAnalysis.Completeness;
import jdk.jshell.SourceCodeAnalysis.CompletionInfo;
import jdk.jshell.TypeDeclSnippet;
import jdk.jshell.VarSnippet;
import mapbook.api.NotebookCode;
import mapbook.api.UserError;
import mapbook.jobs.JobResult;
import mapbook.usercode.bytecode.CellClasses;
import mapbook.usercode.libraries.LibraryLoader;
import mapbook.usercode.rewrite.Weaving;
import mapbook.usercode.scope.Daemons;
import mapbook.usercode.source.KeptClasses;
import mapbook.usercode.source.Masked;
import mapbook.usercode.source.Origin;
import mapbook.usercode.source.Origin.Place;
import org.jspecify.annotations.Nullable;

/**
 * The notebook's Java: runs code on the calling thread, and keeps its variables and classes. The
 * compiler has a thread of its own, since an interrupt would close the jars that it reads.
 */
public final class JavaShell {
  /**
   * What may stand before a snippet. A pasted class brings a package line, which JShell refuses.
   */
  private static final Pattern FILLER = Pattern.compile("(?:[\\s;]++|package\\s+[\\w.]+\\s*;)*+");

  /** Work for the compiler's thread. */
  interface Task<T> {
    T run(Snippets snippets) throws IOException;
  }

  private record Variable(String holder, String type) {}

  private final LibraryLoader libraries;
  private final CellLoader classes;
  private final ExecutorService compiler =
      Executors.newSingleThreadExecutor(work -> Daemons.create("compiler", work));
  private final CompletableFuture<Snippets> snippets;
  private @Nullable ProgramClasses programClasses;
  private volatile Map<String, Variable> variables = Map.of();
  private volatile Map<String, String> types = Map.of();
  private final Set<String> outdated = ConcurrentHashMap.newKeySet();

  /** By cell id, the versions of a cell that declared a type. */
  private final Map<String, List<Origin>> declaringCells = new ConcurrentHashMap<>();

  /** The weaving is made when a class needs it, since loading it would hold up the compiler. */
  public JavaShell(Supplier<Weaving> weaving) {
    libraries = new LibraryLoader(weaving);
    classes = new CellLoader(libraries, weaving);
    snippets = CompletableFuture.supplyAsync(() -> new Snippets(libraries, classes), compiler);
  }

  <T> T compiling(Task<T> task) {
    try {
      return snippets
          .thenApplyAsync(
              ready -> {
                try {
                  return task.run(ready);
                } catch (IOException e) {
                  throw new UserError("The compiler cannot read its class path: " + e, e);
                }
              },
              compiler)
          .join();
    } catch (CompletionException e) {
      return sneak(Objects.requireNonNull(e.getCause()));
    }
  }

  /** Lets the code that runs next use the classes of programs. */
  public void importFrom(KeptClasses kept, String code) {
    if (kept.isUnused()) {
      return;
    }
    compiling(
        s -> {
          if (programClasses == null) {
            programClasses = new ProgramClasses(kept, s, classes);
          }
          try {
            programClasses.prepare(code, code());
          } finally {
            noteDeclarations(s);
          }
          return code;
        });
  }

  /**
   * Runs code, a snippet at a time, up to its first error.
   *
   * @return the value of its last snippet, if that is an expression with no semicolon
   */
  public Optional<Object> run(String typed, Place start, Origin running) throws Exception {
    String code = Masked.of(typed).code();
    Optional<Object> value = Optional.empty();
    Matcher filler = FILLER.matcher(code);
    for (int at = 0;
        filler.region(at, code.length()).lookingAt() && filler.end() < code.length(); ) {
      String rest = code.substring(filler.end());
      CompletionInfo next = compiling(s -> s.jshell().sourceCodeAnalysis().analyzeCompletion(rest));
      if (next.completeness() == Completeness.EMPTY) {
        break;
      }
      boolean whole =
          next.completeness().isComplete() && next.completeness() != Completeness.UNKNOWN;
      String snippet = whole ? next.source() : rest;
      try {
        value = execute(compile(snippet, start.plus(filler.end()), running));
      } catch (Exception | Error e) {
        notRun(rest);
        throw e;
      }
      if (!outdated.isEmpty()) {
        outdated.removeAll(TopLevel.assignedAnywhere(snippet));
      }
      at = whole ? code.length() - next.remaining().length() : code.length();
    }
    return code.stripTrailing().endsWith(";") ? Optional.empty() : value;
  }

  /**
   * Notes that code failed or was not reached: its variables are old, and so are its edited types.
   */
  public void notRun(String typed) {
    outdated.addAll(TopLevel.assigned(typed));
    String code = Masked.of(typed).code();
    Set<String> declared = TopLevel.types(code);
    dropTypes(
        (type, source) -> declared.contains(type.name()) && !code.contains(type.source().strip()));
  }

  private List<String> dropTypes(BiPredicate<TypeDeclSnippet, Origin> old) {
    return compiling(
        s -> {
          List<String> names = s.dropTypes(old);
          noteDeclarations(s);
          return names;
        });
  }

  public boolean isOutdated(String variable) {
    return outdated.contains(variable);
  }

  /**
   * Drops the types that a cell no longer declares. A cell that now declares none is being used for
   * something else, perhaps to try them out.
   */
  public void replaceCell(String id, Origin cell) {
    Set<String> declared = TopLevel.types(cell.text());
    if (declared.isEmpty()) {
      return;
    }
    List<Origin> versions = declaringCells.computeIfAbsent(id, first -> new ArrayList<>());
    versions.add(cell);
    List<String> dropped =
        dropTypes((type, source) -> versions.contains(source) && !declared.contains(type.name()));
    if (!dropped.isEmpty()) {
      System.err.println("No longer in this cell, and so removed: " + String.join(", ", dropped));
    }
  }

  private Snippets.Ready compile(String snippet, Place place, Origin running) {
    return compiling(
        s -> {
          try {
            return s.compile(snippet, place, running);
          } finally {
            noteDeclarations(s);
          }
        });
  }

  private void noteDeclarations(Snippets s) {
    Map<String, Variable> newVariables = new HashMap<>();
    Map<String, String> newTypes = new HashMap<>();
    Map<String, String> holders = s.holders();
    for (DeclarationSnippet declared : s.active(DeclarationSnippet.class)) {
      if (!s.jshell().status(declared).isDefined()) {
        continue;
      }
      if (declared instanceof VarSnippet variable) {
        newVariables.put(
            variable.name(),
            new Variable(
                Objects.requireNonNull(holders.get(variable.name())), variable.typeName()));
      } else if (declared instanceof TypeDeclSnippet) {
        newTypes.put(declared.name(), s.className(declared) + "$" + declared.name());
      }
    }
    variables = newVariables;
    types = newTypes;
  }

  private Optional<Object> execute(Snippets.Ready ready) throws Exception {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    if (!ready.reset().isEmpty()) {
      System.err.printf(
          "These variables lose their values, as their types have changed: %s%n",
          String.join(", ", ready.reset()));
    }
    for (String holder : ready.replaced()) {
      classes.release(holder);
    }
    Object value = null;
    for (DeferredExecution.Start start : ready.starts()) {
      Method method = classes.loadClass(start.className()).getDeclaredMethod(start.method());
      method.setAccessible(true);
      try {
        value = method.invoke(null);
      } catch (InvocationTargetException e) {
        return sneak(Objects.requireNonNull(e.getCause()));
      } finally {
        if (!ready.lasting()) {
          classes.forgetStatement(start.className());
        }
      }
    }
    return ready.shown() ? Optional.ofNullable(value) : Optional.empty();
  }

  // Cells may throw anything, and what they throw must reach the user as it is.
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T, E extends Throwable> T sneak(Throwable thrown) throws E {
    throw (E) thrown;
  }

  public void awaitCompiler() {
    snippets.join();
  }

  /**
   * Runs a snippet that leaves no trace, so that the first real one, or the first {@code --as},
   * finds all warm.
   */
  public void warmUp() {
    Origin source =
        new Origin(
            "",
            "List.of(1).stream().map(n -> \"\" + n).count() > 1 ? (%s) null : null"
                .formatted(JobResult.class.getName()));
    try {
      run(source.text(), new Place(source, 0), source);
    } catch (Exception e) {
      throw new IllegalStateException("The compiler's warm-up failed", e);
    }
  }

  /** Whether code declares types, and does nothing else. */
  public static boolean onlyDeclares(String code) {
    return TopLevel.onlyDeclares(code);
  }

  /** Notices of declarations in this source that cannot be used yet. */
  public List<String> waiting(Origin source) {
    return compiling(s -> new Diagnoses(s).waiting(source));
  }

  public Set<String> variableNames() {
    return variables.keySet();
  }

  public Optional<Object> variable(String name) {
    try {
      return variables.containsKey(name)
          ? Optional.ofNullable(field(name).get(null))
          : Optional.empty();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot read the variable " + name, e);
    }
  }

  public void bind(String name, Object value) {
    if (!SourceVersion.isName(name) || name.contains(".")) {
      throw new UserError(name + " cannot be the name of a Java variable.");
    }
    Class<?> type = value.getClass();
    while (type.getCanonicalName() == null || !Modifier.isPublic(type.getModifiers())) {
      type = type.getSuperclass();
    }
    try {
      if (!variables.containsKey(name) || field(name).getType() != type) {
        Origin declaration = new Origin("--as", type.getCanonicalName() + " " + name + ";");
        for (String holder :
            compile(declaration.text(), new Place(declaration, 0), declaration).replaced()) {
          classes.release(holder);
        }
      }
      field(name).set(null, value);
      outdated.remove(name);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot set the variable " + name, e);
    }
  }

  private Field field(String name) throws ReflectiveOperationException {
    Variable variable = Objects.requireNonNull(variables.get(name));
    Field field = classes.loadClass(variable.holder()).getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Adds jars and folders of classes, and says where they do not take effect. */
  public void addLibraries(List<Path> paths) {
    Set<String> notices =
        compiling(
            s -> {
              Set<String> found = libraries.add(paths);
              // This makes JShell forget which packages it has read.
              s.jshell().addToClasspath("");
              return found;
            });
    notices.forEach(System.err::println);
  }

  /** Loads the cells' classes, the libraries and all of the kernel's. */
  public ClassLoader loader() {
    return classes;
  }

  public NotebookCode code() {
    Map<String, byte[]> bytecode = classes.bytecode();
    Map<String, String> sources = new HashMap<>();
    for (String name : bytecode.keySet()) {
      if (name.matches(CellClasses.WRAPPER + "(\\.[^$]+)?") || types.containsValue(name)) {
        classes.lines(name).ifPresent(lines -> sources.put(name, lines.source().text()));
      }
    }
    return new NotebookCode(classes, libraries.paths(), bytecode, types, sources);
  }

  CellLoader classes() {
    return classes;
  }

  @Nullable String typeOf(String variable) {
    Variable known = variables.get(variable);
    return known == null ? null : known.type();
  }
}
