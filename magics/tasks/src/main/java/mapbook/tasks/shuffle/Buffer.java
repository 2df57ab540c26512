package mapbook.tasks.shuffle;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;

/** A growing array to write to. Unlike the JDK's and Hadoop's, it takes no locks. */
final class Buffer extends OutputStream {
  static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  byte[] bytes = new byte[4096];
  int length;

  /** A serializer that appends to this buffer. */
  <T> Serializer<T> serializer(Configuration conf, Class<T> type) throws IOException {
    Serializer<T> serializer = new SerializationFactory(conf).getSerializer(type);
    if (serializer == null) {
      throw new IOException(
          "Hadoop cannot serialize "
              + type.getName()
              + ", so a mapper cannot emit it. Use a Writable, such as Text or IntWritable.");
    }
    serializer.open(new Data(this));
    return serializer;
  }

  @Override
  public void write(int b) {
    if (length == bytes.length) {
      grow(1);
    }
    bytes[length++] = (byte) b;
  }

  @Override
  public void write(byte[] from, int start, int count) {
    if (count > bytes.length - length) {
      grow(count);
    }
    System.arraycopy(from, start, bytes, length, count);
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

  private void grow(int count) {
    long doubled = Math.min(2L * bytes.length, LARGEST_ARRAY);
    bytes = Arrays.copyOf(bytes, (int) Math.max(doubled, Math.addExact(length, count)));
  }

  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // The collector holds the lock.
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
