package mapbook.usercode.bytecode;

import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Loads a class of a library with some methods changed. Fails if a change finds nothing to change.
 */
public final class ClassPatch {
  /** Changes a method if it is the one meant, and says whether it was. */
  private record Change(String method, String what, Predicate<MethodNode> edit) {}

  private final Class<?> neighbour;
  private final String name;
  private final List<Change> changes = new ArrayList<>();
  private @Nullable Class<?> stockSwitch;

  /** The neighbour is any other class of the same package. */
  public ClassPatch(Class<?> neighbour, String name) {
    this.neighbour = neighbour;
    this.name = name;
  }

  public ClassPatch edit(String method, Predicate<MethodNode> edit) {
    changes.add(new Change(method, method, edit));
    return this;
  }

  /**
   * As {@link ClassGraph#redirect}, for one method's calls of a {@code name} or {@code Owner.name}.
   */
  public ClassPatch redirect(String method, String called, Class<?> target) {
    changes.add(
        new Change(
            method,
            method + " calls " + called,
            code -> {
              boolean found = false;
              for (AbstractInsnNode step : code.instructions) {
                if (step instanceof MethodInsnNode call && isCalled(call, called)) {
                  ClassGraph.redirect(call, target);
                  found = true;
                }
              }
              return found;
            }));
    return this;
  }

  private static boolean isCalled(MethodInsnNode call, String name) {
    return call.name.equals(name) || (call.owner + "." + call.name).endsWith("/" + name);
  }

  /** Empties a method, for an edit to write it anew. */
  public static MethodNode clear(MethodNode code) {
    code.instructions.clear();
    code.tryCatchBlocks.clear();
    code.localVariables = null;
    return code;
  }

  /** Takes {@code synchronized} off a method. */
  public ClassPatch unlock(String method) {
    return edit(
        method,
        code -> {
          code.access &= ~Opcodes.ACC_SYNCHRONIZED;
          return true;
        });
  }

  /**
   * Has each changed method run its stock code while the class's field {@code stockRuns} is not 0.
   */
  public ClassPatch unlessStock(Class<?> owner) {
    stockSwitch = owner;
    return this;
  }

  /** Must come before anything loads the stock class. */
  public void define() {
    try {
      byte[] stock =
          ClassGraph.require(neighbour.getClassLoader(), neighbour.getPackageName() + "." + name);
      ClassNode node = ClassGraph.read(stock);
      Set<Integer> changed = new HashSet<>();
      for (Change change : changes) {
        List<Integer> fits =
            IntStream.range(0, node.methods.size())
                .filter(
                    i ->
                        node.methods.get(i).name.equals(change.method)
                            && change.edit.test(node.methods.get(i)))
                .boxed()
                .toList();
        if (fits.isEmpty()) {
          throw new LinkageError("A patch no longer fits " + name + ": " + change.what);
        }
        changed.addAll(fits);
      }
      Class<?> owner = stockSwitch;
      if (owner != null) {
        List<MethodNode> originals = ClassGraph.read(stock).methods;
        changed.forEach(i -> addDetour(node, node.methods.get(i), originals.get(i), owner));
      }
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      node.accept(writer);
      MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup())
          .defineClass(writer.toByteArray());
    } catch (ClassNotFoundException | IllegalAccessException e) {
      throw new LinkageError("Cannot load " + name, e);
    }
  }

  private static void addDetour(
      ClassNode node, MethodNode changed, MethodNode stock, Class<?> owner) {
    stock.name += "$stock";
    stock.access = (stock.access & Opcodes.ACC_SYNCHRONIZED) | Opcodes.ACC_PRIVATE;
    node.methods.add(stock);
    MethodNode detour = new MethodNode();
    GeneratorAdapter code =
        new GeneratorAdapter(detour, changed.access, changed.name, changed.desc);
    Label shortcut = new Label();
    code.getStatic(Type.getType(owner), "stockRuns", Type.INT_TYPE);
    code.ifZCmp(GeneratorAdapter.EQ, shortcut);
    code.loadThis();
    code.loadArgs();
    code.visitMethodInsn(Opcodes.INVOKESPECIAL, node.name, stock.name, stock.desc, false);
    code.returnValue();
    code.mark(shortcut);
    detour.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
    code.visitInsn(Opcodes.NOP);
    changed.instructions.insert(detour.instructions);
  }
}
