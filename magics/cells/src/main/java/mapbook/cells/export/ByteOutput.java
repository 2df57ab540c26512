package mapbook.cells.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.Objects;
import mapbook.tasks.table.DataType;
import mapbook.tasks.table.Fields;

/** Buffers a file's bytes. Unlike the JDK's buffers, it takes no lock for each. */
final class ByteOutput implements AutoCloseable {
  private final OutputStream out;
  private final byte[] buffer = new byte[1 << 16];
  private int size;

  ByteOutput(OutputStream out) {
    this.out = out;
  }

  ByteOutput put(int value) throws IOException {
    if (size == buffer.length) {
      drain();
    }
    buffer[size++] = (byte) value;
    return this;
  }

  ByteOutput put(byte[] bytes, int start, int length) throws IOException {
    if (length > buffer.length - size) {
      drain();
      out.write(bytes, start, length);
    } else {
      System.arraycopy(bytes, start, buffer, size, length);
      size += length;
    }
    return this;
  }

  ByteOutput put(byte[] bytes) throws IOException {
    return put(bytes, 0, bytes.length);
  }

  ByteOutput put(String text) throws IOException {
    return put(text.getBytes(UTF_8));
  }

  /** A value that is neither NULL nor text. A number has all its digits, and no exponent. */
  ByteOutput put(Fields row, int column) throws IOException {
    if (row.schema().type(column).kind() != DataType.Kind.DOUBLE) {
      return put(Objects.requireNonNull(row.getString(column)));
    }
    String text = Double.toString(row.rawDouble(column));
    if (text.indexOf('E') < 0) {
      return put(text);
    }
    BigDecimal exact = new BigDecimal(text).stripTrailingZeros();
    return put(exact.setScale(Math.max(1, exact.scale())).toPlainString());
  }

  void drain() throws IOException {
    out.write(buffer, 0, size);
    size = 0;
  }

  @Override
  public void close() throws IOException {
    try (out) {
      drain();
    }
  }
}
