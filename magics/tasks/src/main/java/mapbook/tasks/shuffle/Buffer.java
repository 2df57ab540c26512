package mapbook.tasks.shuffle;

import java.io.DataOutputStream;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing array to write to. Unlike the JDK's and Hadoop's, it takes no locks. */
final class Buffer extends OutputStream {
  static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  byte[] bytes = new byte[4096];
  int length;

  DataOutputStream asStream() {
    return new Data(this);
  }

  @Override
  public void write(int b) {
    withRoom(length, 1)[length++] = (byte) b;
  }

  @Override
  public void write(byte[] from, int start, int count) {
    System.arraycopy(from, start, withRoom(length, count), length, count);
    length += count;
  }

  /** Seven bits a byte, the lowest first; the high bit says that more follow. */
  void writeNumber(int number) {
    for (; number >= 0x80; number >>>= 7) {
      write(number | 0x80);
    }
    write(number);
  }

  /** Loads a byte into the cache. An empty key or value may start past the array's end. */
  int touch(int at) {
    return bytes[Math.min(at, bytes.length - 1)];
  }

  /** The array, grown so that it has this many bytes from a place on. */
  byte[] withRoom(int at, int count) {
    if (count > bytes.length - at) {
      grow(Math.addExact(at, count));
    }
    return bytes;
  }

  /** Sizes are powers of two, so that a limit on the length is one on the array. */
  private void grow(int least) {
    long size = Math.min(Long.highestOneBit(least - 1L) << 1, LARGEST_ARRAY);
    bytes = Arrays.copyOf(bytes, (int) Math.max(size, least));
  }

  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // One thread at a time writes.
  private static final class Data extends DataOutputStream {
    private final Buffer buffer;

    Data(Buffer buffer) {
      super(buffer);
      this.buffer = buffer;
    }

    @Override
    public void write(int b) {
      buffer.write(b);
    }

    @Override
    public void write(byte[] from, int start, int count) {
      buffer.write(from, start, count);
    }
  }
}
