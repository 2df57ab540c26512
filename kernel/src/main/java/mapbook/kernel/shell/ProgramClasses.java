package mapbook.kernel.shell;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jdk.jshell.Snippet;
import mapbook.api.NotebookCode;
import mapbook.usercode.source.CompileError;
import mapbook.usercode.source.KeptClasses;
import mapbook.usercode.source.Masked;
import mapbook.usercode.source.Origin;
import mapbook.usercode.source.Origin.Place;

/**
 * Imports the classes of %%mapreduce and %%source cells that plain cells name. For the compiler's
 * thread.
 */
final class ProgramClasses {
  private static final Pattern NAME =
      Pattern.compile(
          "(?<![.\\p{javaJavaIdentifierPart}])\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+");
  private static final Place NOWHERE = new Place(new Origin("", ""), 0);

  private final KeptClasses kept;
  private final Snippets snippets;
  private final CellLoader classes;
  private final Map<String, List<Snippet>> imports = new HashMap<>();

  ProgramClasses(KeptClasses kept, Snippets snippets, CellLoader classes) {
    this.kept = kept;
    this.snippets = snippets;
    this.classes = classes;
  }

  /**
   * Readies the shell for this code. The latest cell to declare a name has it, but none takes it
   * from an import.
   */
  void prepare(String code, NotebookCode notebook) throws IOException {
    String bare = Masked.of(code).bare();
    Set<String> named =
        NAME.matcher(bare).results().map(MatchResult::group).collect(Collectors.toSet());
    Set<String> own = new HashSet<>(TopLevel.types(code));
    named.stream()
        .filter(
            name ->
                imports.containsKey(name)
                    && Pattern.compile("\\bimport\\s[^;]*\\." + Pattern.quote(name) + "\\s*;")
                        .matcher(bare)
                        .find())
        .forEach(own::add);
    Set<String> before = Set.copyOf(imports.keySet());
    Set<String> available = new TreeSet<>(kept.names(notebook));
    available.removeAll(own);
    boolean changed = kept.forgetIfChanged(notebook);
    for (String name : before) {
      if (changed || !available.contains(name)) {
        snippets.drop(Objects.requireNonNull(imports.remove(name)));
      }
    }
    for (String name : available) {
      // Methods of earlier cells may use one that this code does not name.
      boolean wanted =
          before.contains(name)
              || (named.contains(name)
                  && (notebook.types().containsKey(name) || !snippets.isType(name)));
      if (wanted && !imports.containsKey(name)) {
        try {
          add(name, notebook);
        } catch (CompileError e) {
          if (named.contains(name)) {
            throw e;
          }
        }
      }
    }
  }

  private void add(String name, NotebookCode notebook) throws IOException {
    String binary =
        kept.compile(
            name,
            notebook,
            version -> {
              version
                  .classes()
                  .forEach(
                      (type, bytecode) ->
                          classes.addAsItIs(type, bytecode, new CellLines(version.origin())));
              snippets.files().add(version.classes());
            });
    snippets.dropTypes((type, source) -> type.name().equals(name));
    imports.put(name, snippets.declareUnseen("import " + binary + ";", NOWHERE));
  }
}
