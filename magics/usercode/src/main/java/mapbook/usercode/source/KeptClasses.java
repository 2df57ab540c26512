package mapbook.usercode.source;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import mapbook.api.NotebookCode;
import mapbook.usercode.bytecode.CellClasses;
import mapbook.usercode.bytecode.ClassGraph;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/**
 * Compiles the classes of %%mapreduce and %%source cells for plain cells. Those cannot import from
 * the unnamed package, nor load two classes of one name, so each version gets a package of its own.
 * That is named like a wrapper of JShell's, so that all else takes the class for a plain cell's.
 */
public final class KeptClasses {
  /** Far above the numbers of JShell's snippets. */
  private static final int FIRST_NUMBER = 1_000_000_000;

  /** A top-level class with those inside it, by their new binary names. */
  public record Version(Map<String, byte[]> classes, Origin origin) {}

  /** A type in force, with the classes of plain cells that its names stood for. */
  private record Compiled(String pkg, String text, Map<String, String> ofCells) {}

  private final KeptSources kept;
  private final Javac javac;
  private final Map<String, Compiled> compiled = new HashMap<>();
  private int number = FIRST_NUMBER;

  public KeptClasses(KeptSources kept, Javac javac) {
    this.kept = kept;
    this.javac = javac;
  }

  public boolean isUnused() {
    return kept.isEmpty() && compiled.isEmpty();
  }

  /** The simple names of the kept types. */
  public Set<String> names(NotebookCode notebook) {
    return kept.bySimpleName(notebook).keySet();
  }

  /** Forgets all that was compiled if any of it has changed, and tells whether it has. */
  public boolean forgetIfChanged(NotebookCode notebook) {
    Map<String, KeptSources.Kept> now = kept.current(notebook);
    boolean changed =
        compiled.entrySet().stream()
            .anyMatch(
                type ->
                    !now.containsKey(type.getKey())
                        || !type.getValue()
                            .equals(
                                described(
                                    type.getValue().pkg(),
                                    now.get(type.getKey()).unit(),
                                    notebook)));
    if (changed) {
      compiled.clear();
    }
    return changed;
  }

  private Compiled described(String pkg, Unit unit, NotebookCode notebook) {
    Map<String, String> ofCells = new HashMap<>(notebook.types());
    ofCells.keySet().retainAll(unit.names());
    ofCells.keySet().removeAll(names(notebook));
    return new Compiled(pkg, unit.origin().text(), ofCells);
  }

  /**
   * Compiles a type with what it uses, hands over those that are new, and returns the name to
   * import.
   *
   * @throws CompileError if the type has errors
   */
  public String compile(String simpleName, NotebookCode notebook, Consumer<Version> loader)
      throws IOException {
    Unit root = Objects.requireNonNull(kept.bySimpleName(notebook).get(simpleName));
    if (!compiled.containsKey(root.qualifiedName())) {
      Javac.Compiled all = javac.compile(List.of(root), List.of(), kept.asSubjects(), notebook);
      Map<String, KeptSources.Kept> now = kept.current(notebook);
      List<String> fresh =
          all.origins().keySet().stream().filter(name -> !compiled.containsKey(name)).toList();
      for (String name : fresh) {
        compiled.put(
            name,
            described(
                CellClasses.PACKAGE + ".$JShell$" + ++number,
                Objects.requireNonNull(now.get(name)).unit(),
                notebook));
      }
      for (String name : fresh) {
        Map<String, byte[]> classes = new HashMap<>();
        all.classes()
            .forEach(
                (type, bytecode) -> {
                  if (type.equals(name) || type.startsWith(name + "$")) {
                    classes.put(renamed(type), CellClasses.opened(moved(bytecode)));
                  }
                });
        loader.accept(new Version(classes, Objects.requireNonNull(all.origins().get(name))));
      }
    }
    return renamed(root.qualifiedName());
  }

  private String renamed(String binary) {
    Compiled outer = compiled.getOrDefault(binary, compiled.get(binary.replaceFirst("\\$.*", "")));
    return outer == null
        ? binary
        : outer.pkg() + "." + binary.substring(binary.lastIndexOf('.') + 1);
  }

  /** Classes that shared a package no longer do, so what it let them see becomes public. */
  private byte[] moved(byte[] bytecode) {
    ClassNode node = new ClassNode();
    Remapper names =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String internalName) {
            return renamed(internalName.replace('/', '.')).replace('.', '/');
          }
        };
    ClassGraph.read(bytecode).accept(new ClassRemapper(node, names));
    node.fields.forEach(field -> field.access &= ~Opcodes.ACC_PROTECTED);
    node.methods.forEach(method -> method.access &= ~Opcodes.ACC_PROTECTED);
    return ClassGraph.write(node);
  }
}
