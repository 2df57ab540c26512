package mapbook.jobs.patches;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import mapbook.usercode.bytecode.ClassPatch;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.MethodNode;

/**
 * Takes detours out of what Hadoop does for every record, with the same results: {@code Text} goes
 * through charset coders, progress takes two locks, and a counter searches its own name. That is a
 * fifth of an ordinary program's time, and there is no plug point for it.
 */
public final class RecordShortcuts {
  /** What the JDK's encoder for UTF-8 expects. */
  private static final float BYTES_PER_CHAR = 1.1f;

  private RecordShortcuts() {}

  /** Writes {@code Text.set(String)} anew. */
  static boolean setWithoutEncoder(MethodNode set) {
    if (!set.desc.equals("(Ljava/lang/String;)V")) {
      return false;
    }
    Type text = Type.getObjectType("org/apache/hadoop/io/Text");
    Type shortcuts = Type.getType(RecordShortcuts.class);
    GeneratorAdapter code =
        new GeneratorAdapter(ClassPatch.clear(set), set.access, set.name, set.desc);
    code.loadThis();
    code.loadArg(0);
    code.invokeStatic(shortcuts, Method.getMethod("byte[] encode(String)"));
    code.dup2();
    code.arrayLength();
    code.putField(text, "length", Type.INT_TYPE);
    code.loadArg(0);
    code.invokeStatic(shortcuts, Method.getMethod("byte[] withRoom(byte[], String)"));
    code.putField(text, "bytes", Type.getType(byte[].class));
    code.loadThis();
    code.loadArg(0);
    code.invokeVirtual(Type.getType(String.class), Method.getMethod("int length()"));
    code.putField(text, "textLength", Type.INT_TYPE);
    code.returnValue();
    return true;
  }

  public static byte[] encode(String string) {
    return string.getBytes(UTF_8);
  }

  /** Programs see the encoder's spare room in {@code Text.getBytes()}, so it is here too. */
  public static byte[] withRoom(byte[] bytes, String string) {
    int room = (int) (string.length() * BYTES_PER_CHAR);
    while (room < bytes.length) {
      room = Math.addExact(room, room + 1);
    }
    return room == bytes.length ? bytes : Arrays.copyOf(bytes, room);
  }

  /** Called by {@code Text.toString}. */
  public static String decode(byte[] bytes, int start, int length) {
    return new String(bytes, start, length, UTF_8);
  }

  /**
   * Called by {@code FrameworkCounter.increment}, to learn whether it keeps a maximum. Those of
   * records and bytes do not.
   */
  public static @Nullable String name(Enum<?> counter) {
    return counter instanceof TaskCounter task && task.compareTo(TaskCounter.SPILLED_RECORDS) <= 0
        ? null
        : counter.name();
  }

  /** Raises the flag of progress. Mostly it is up, and a volatile write would stall the core. */
  public static void set(AtomicBoolean flag, boolean value) {
    if (flag.get() != value) {
      flag.set(value);
    }
  }

  public static boolean endsWith(@Nullable String name, String suffix) {
    return name != null && name.endsWith(suffix);
  }
}
