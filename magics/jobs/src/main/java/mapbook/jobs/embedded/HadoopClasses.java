package mapbook.jobs.embedded;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Loads a class of Hadoop with some calls changed, where it has no plug point. */
public final class HadoopClasses {
  private HadoopClasses() {}

  /**
   * Must come before anything loads the stock class.
   *
   * @param neighbour any other class of its package
   * @param change gets each method's name and writer, and returns the visitor for its code
   */
  public static void define(
      Class<?> neighbour, String name, BiFunction<String, MethodVisitor, MethodVisitor> change) {
    define(neighbour, name, change, Set.of());
  }

  /** Loads a class in which the named methods are not {@code synchronized}. */
  public static void defineUnlocked(Class<?> neighbour, String name, Set<String> methods) {
    define(neighbour, name, (method, code) -> code, methods);
  }

  private static void define(
      Class<?> neighbour,
      String name,
      BiFunction<String, MethodVisitor, MethodVisitor> change,
      Set<String> unlocked) {
    try (InputStream stock =
        Objects.requireNonNull(neighbour.getResourceAsStream(name + ".class"))) {
      ClassReader reader = new ClassReader(stock);
      ClassWriter writer = new ClassWriter(reader, 0);
      reader.accept(
          new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                int access, String method, String descriptor, String signature, String[] thrown) {
              int flags = unlocked.contains(method) ? access & ~Opcodes.ACC_SYNCHRONIZED : access;
              return change.apply(
                  method, super.visitMethod(flags, method, descriptor, signature, thrown));
            }
          },
          0);
      MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup())
          .defineClass(writer.toByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot load " + name, e);
    }
  }
}
