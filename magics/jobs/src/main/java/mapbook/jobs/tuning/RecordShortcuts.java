package mapbook.jobs.tuning;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mapbook.jobs.embedded.HadoopClasses;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.counters.CounterGroupBase;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Takes detours out of what Hadoop does for every record, with the same results: {@code Text} goes
 * through charset coders, progress takes two locks, and a counter searches its own name. That is a
 * fifth of an ordinary program's time, and there is no plug point for it.
 */
public final class RecordShortcuts {
  private static final String SELF = Type.getInternalName(RecordShortcuts.class);

  /** What the JDK's encoder for UTF-8 expects. */
  private static final float BYTES_PER_CHAR = 1.1f;

  private RecordShortcuts() {}

  /** Must come before the first cell, which may well load {@code Text}. */
  public static void install() {
    redirect(Writable.class, "Text", Map.of("set", "encode", "toString", "decode"));
    redirect(
        CounterGroupBase.class,
        "FrameworkCounterGroup$FrameworkCounter",
        Map.of("increment", "endsWith"));
    // A task's thread alone writes its progress, and then sets a volatile flag for the reporter.
    HadoopClasses.defineUnlocked(Progressable.class, "Progress", Set.of("phase", "set"));
  }

  /** Called by {@code Text.set}. */
  public static ByteBuffer encode(@Nullable String string, boolean replace)
      throws CharacterCodingException {
    if (string == null || !replace) {
      return Text.encode(string, replace);
    }
    byte[] bytes = string.getBytes(UTF_8);
    // Programs see the encoder's spare room in Text.getBytes(), so it is here too.
    int room = (int) (string.length() * BYTES_PER_CHAR);
    while (room < bytes.length) {
      room = Math.addExact(room, room + 1);
    }
    return ByteBuffer.wrap(
        room == bytes.length ? bytes : Arrays.copyOf(bytes, room), 0, bytes.length);
  }

  /** Called by {@code Text.toString}. */
  public static String decode(byte[] bytes, int start, int length) {
    return new String(bytes, start, length, UTF_8);
  }

  /** Called by {@code FrameworkCounter.increment}, to learn whether it keeps a maximum. */
  public static boolean endsWith(String name, String suffix) {
    return name.charAt(name.length() - 1) == suffix.charAt(suffix.length() - 1)
        && name.endsWith(suffix);
  }

  /** Points one call in each of some methods at its namesake here. */
  private static void redirect(Class<?> neighbour, String name, Map<String, String> callByMethod) {
    List<String> redirected = new ArrayList<>();
    HadoopClasses.define(
        neighbour,
        name,
        (method, code) ->
            !callByMethod.containsKey(method)
                ? code
                : new MethodVisitor(Opcodes.ASM9, code) {
                  @Override
                  public void visitMethodInsn(
                      int opcode, String owner, String call, String type, boolean onInterface) {
                    if (!call.equals(callByMethod.get(method))) {
                      super.visitMethodInsn(opcode, owner, call, type, onInterface);
                      return;
                    }
                    String receiver = opcode == Opcodes.INVOKESTATIC ? "" : "L" + owner + ";";
                    super.visitMethodInsn(
                        Opcodes.INVOKESTATIC,
                        SELF,
                        call,
                        "(" + receiver + type.substring(1),
                        false);
                    redirected.add(call);
                  }
                });
    if (redirected.size() != callByMethod.size()) {
      throw new LinkageError("This Hadoop's " + name + " calls only " + redirected);
    }
  }
}
