package mapbook.tasks.text;

import static java.lang.invoke.MethodType.methodType;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads and writes byte arrays eight bytes at a time. The first byte is the lowest of the long. */
public final class Bytes {
  /** The lowest bit of each byte. Times a byte, it gives eight copies of that byte. */
  public static final long ONES = 0x0101010101010101L;

  public static final long HIGH_BITS = ONES << 7;
  public static final long LOW_BITS = 0x7f * ONES;

  /** An odd factor that spreads a value's bits upwards. */
  public static final long MIXER = 0x9E3779B97F4A7C15L;

  private static final MethodHandle LONG_AT =
      access("GET", "longAtOnJava8", methodType(long.class, byte[].class, int.class));
  private static final MethodHandle SET_LONG =
      access("SET", "setLongOnJava8", methodType(void.class, byte[].class, int.class, long.class));

  private Bytes() {}

  /** The eight bytes from {@code at}, which must all lie within the array. */
  public static long longAt(byte[] bytes, int at) {
    try {
      return (long) LONG_AT.invokeExact(bytes, at);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  public static void setLong(byte[] bytes, int at, long eight) {
    try {
      SET_LONG.invokeExact(bytes, at, eight);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  /** Up to eight of the {@code length} bytes from {@code at}, filled up with zeros. */
  public static long head(byte[] bytes, int at, int length) {
    if (length > 0 && at <= bytes.length - 8) {
      return longAt(bytes, at) & (-1L >>> (64 - 8 * Math.min(length, 8)));
    }
    long head = 0;
    for (int i = 0; i < length; i++) {
      head |= (bytes[at + i] & 0xffL) << (8 * i);
    }
    return head;
  }

  /** Up to eight characters of ASCII, as {@link #head} would read them. */
  public static long word(String ascii) {
    return head(ascii.getBytes(US_ASCII), 0, ascii.length());
  }

  /** The high bit of each of the eight bytes that equals the ASCII character. */
  public static long equalTo(long eight, char ascii) {
    return ~((((eight & LOW_BITS) ^ (ascii * ONES)) + LOW_BITS) | eight) & HIGH_BITS;
  }

  /** Like {@link #equalTo}, in fewer steps, but right only up to the first byte that is equal. */
  public static long firstEqualTo(long eight, char ascii) {
    long differences = eight ^ (ascii * ONES);
    return (differences - ONES) & ~differences & HIGH_BITS;
  }

  /** Where the ASCII character first occurs in the range, or else {@code to}. */
  public static int indexOf(byte[] bytes, char ascii, int from, int to) {
    int at = from;

    while (at < to && at <= bytes.length - 16) {
      long first = firstEqualTo(longAt(bytes, at), ascii);
      long second = firstEqualTo(longAt(bytes, at + 8), ascii);
      if ((first | second) != 0) {
        int before = Long.numberOfTrailingZeros(first);
        before += Long.numberOfTrailingZeros(second) & -(before >>> 6);
        return Math.min(to, at + (before >>> 3));
      }
      at += 16;
    }
    while (at < to && bytes[at] != ascii) {
      at++;
    }
    return Math.min(at, to);
  }

  /** The sum of the eight bytes, each from 0 to 255. */
  static int sum(long eight) {
    long pairs = (eight & 0x00ff00ff00ff00ffL) + ((eight >>> 8) & 0x00ff00ff00ff00ffL);
    return (int) ((pairs * 0x0001000100010001L) >>> 48);
  }

  /** Spreads a value so that the high bits of the result depend on all of it. */
  public static long mix(long value) {
    long product = value * MIXER;
    return (product ^ (product >>> 32)) * MIXER;
  }

  /** A hash whose high bits are the best. */
  public static long hash(byte[] bytes, int at, int length) {
    if (length < 8) {
      return mix(length ^ (head(bytes, at, length) << 8));
    }
    // Overlapping reads cover up to 32 bytes with no branch on the length, which is a coin toss.
    int last = length - 8;
    long hash = stir(length * MIXER, longAt(bytes, at));
    hash = stir(hash, longAt(bytes, at + Math.min(8, last)));
    hash = stir(hash, longAt(bytes, at + Math.min(16, last)));
    for (int i = 24; i < last; i += 8) {
      hash = stir(hash, longAt(bytes, at + i));
    }
    return mix(hash ^ longAt(bytes, at + last));
  }

  private static long stir(long hash, long eight) {
    long product = (hash ^ eight) * MIXER;
    return product ^ (product >>> 29);
  }

  public static boolean equal(byte[] a, int atA, byte[] b, int atB, int length) {
    return length < 8
        ? head(a, atA, length) == head(b, atB, length)
        : differences(a, atA, b, atB, length) == 0;
  }

  /** Zero if two ranges of eight bytes or more are equal. */
  public static long differences(byte[] a, int atA, byte[] b, int atB, int length) {
    int last = length - 8;
    int second = Math.min(8, last);
    int third = Math.min(16, last);
    long differing =
        (longAt(a, atA) ^ longAt(b, atB))
            | (longAt(a, atA + second) ^ longAt(b, atB + second))
            | (longAt(a, atA + third) ^ longAt(b, atB + third))
            | (longAt(a, atA + last) ^ longAt(b, atB + last));
    for (int i = 24; i < last; i += 8) {
      differing |= longAt(a, atA + i) ^ longAt(b, atB + i);
    }
    return differing;
  }

  /** This module is built for Java 8, so the faster view of later versions is looked up. */
  private static MethodHandle access(String mode, String onJava8, MethodType type) {
    try {
      try {
        Class<?> modes = Class.forName("java.lang.invoke.VarHandle$AccessMode");
        Object view =
            MethodHandles.class
                .getMethod("byteArrayViewVarHandle", Class.class, ByteOrder.class)
                .invoke(null, long[].class, ByteOrder.LITTLE_ENDIAN);
        return (MethodHandle)
            Class.forName("java.lang.invoke.VarHandle")
                .getMethod("toMethodHandle", modes)
                .invoke(view, modes.getField(mode).get(null));
      } catch (ClassNotFoundException java8) {
        return MethodHandles.lookup().findStatic(Bytes.class, onJava8, type);
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("No way to reach a long in a byte array", e);
    }
  }

  static long longAtOnJava8(byte[] bytes, int at) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getLong(at);
  }

  static void setLongOnJava8(byte[] bytes, int at, long eight) {
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putLong(at, eight);
  }
}
