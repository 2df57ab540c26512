package mapbook.tasks.shuffle;

import java.io.IOException;
import mapbook.tasks.text.Bytes;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;

/** The job's sort comparator, and the short cuts that its class allows. */
final class KeyOrder {
  /** How many bytes of a string one prefix holds. Its last byte is the length, up to one more. */
  static final int PREFIX_BYTES = 7;

  private enum Kind {
    TEXT,
    BYTES,
    INT,
    LONG,
    /** The comparator would deserialize both keys at every comparison; once is enough. */
    OBJECTS,
    OPAQUE
  }

  private final RawComparator<?> comparator;
  private final Kind kind;
  private final DataInputBuffer input = new DataInputBuffer();

  KeyOrder(RawComparator<?> comparator) {
    this.comparator = comparator;
    kind = kindOf(comparator.getClass());
  }

  private static Kind kindOf(Class<?> type) {
    if (type == Text.Comparator.class) {
      return Kind.TEXT;
    } else if (type == BytesWritable.Comparator.class) {
      return Kind.BYTES;
    } else if (type == IntWritable.Comparator.class) {
      return Kind.INT;
    } else if (type == LongWritable.Comparator.class) {
      return Kind.LONG;
    }
    Class<?>[] raw = {byte[].class, int.class, int.class, byte[].class, int.class, int.class};
    try {
      boolean inherited =
          type.getMethod("compare", raw).getDeclaringClass() == WritableComparator.class;
      return inherited ? Kind.OBJECTS : Kind.OPAQUE;
    } catch (NoSuchMethodException e) {
      throw new LinkageError("Every RawComparator compares bytes", e);
    }
  }

  boolean hasPrefixes() {
    return kind != Kind.OBJECTS && kind != Kind.OPAQUE;
  }

  boolean makesObjects() {
    return kind == Kind.OBJECTS;
  }

  /** Among keys that agree in their first {@code depth} bytes, it sorts as they do, unsigned. */
  long prefix(byte[] bytes, int start, int length, int depth) {
    if (kind == Kind.INT || kind == Kind.LONG) {
      return Long.reverseBytes(Bytes.head(bytes, start, kind == Kind.INT ? 4 : 8)) ^ Long.MIN_VALUE;
    }
    int skip = depth + (kind == Kind.TEXT ? WritableUtils.decodeVIntSize(bytes[start]) : 4);
    int left = length - skip;
    return Long.reverseBytes(Bytes.head(bytes, start + skip, Math.min(left, PREFIX_BYTES)))
        | Math.min(left, PREFIX_BYTES + 1);
  }

  /** Whether keys that share this prefix may still differ. */
  boolean goesOn(long prefix) {
    return (kind == Kind.TEXT || kind == Kind.BYTES) && (prefix & 0xff) > PREFIX_BYTES;
  }

  void locate(Key key, byte[] bytes, int start, int length) {
    key.bytes = bytes;
    key.start = start;
    key.length = length;
    if (hasPrefixes()) {
      key.prefix = prefix(bytes, start, length, 0);
    }
  }

  /** Readies a located key for a comparator of objects. */
  void deserialize(Key key) throws IOException {
    if (kind == Kind.OBJECTS) {
      WritableComparable<?> object =
          key.object == null ? ((WritableComparator) comparator).newKey() : key.object;
      input.reset(key.bytes, key.start, key.length);
      object.readFields(input);
      key.object = object;
    }
  }

  int compare(Key a, Key b) {
    if (a.prefix != b.prefix) {
      return Long.compareUnsigned(a.prefix, b.prefix);
    } else if (kind == Kind.OBJECTS) {
      return ((WritableComparator) comparator).compare(a.object, b.object);
    } else if (kind != Kind.OPAQUE && !goesOn(a.prefix)) {
      return 0;
    }
    return comparator.compare(a.bytes, a.start, a.length, b.bytes, b.start, b.length);
  }
}
