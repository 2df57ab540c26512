package mapbook.tasks.shuffle;

import java.io.IOException;
import mapbook.tasks.text.Bytes;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapred.JobConf;

/** Serializes what a job's mapper or combiner emits into a buffer. */
final class RecordEncoder<K, V> {
  final Class<K> keyType;
  final Class<V> valueType;

  private final Buffer buffer;
  private final Serializer<K> keys;
  private final Serializer<V> values;
  private final boolean keysInPlace;
  private final boolean valuesInPlace;

  @SuppressWarnings("unchecked") // Callers check each record's classes against these.
  RecordEncoder(JobConf job, SerializationFactory serializations, Buffer buffer)
      throws IOException {
    this.buffer = buffer;
    keyType = (Class<K>) job.getMapOutputKeyClass();
    valueType = (Class<V>) job.getMapOutputValueClass();
    keys = open(serializations, keyType, buffer);
    values = open(serializations, valueType, buffer);
    keysInPlace = FieldReader.isUsual(keyType, keys);
    valuesInPlace = FieldReader.isUsual(valueType, values);
  }

  private static <T> Serializer<T> open(
      SerializationFactory serializations, Class<T> type, Buffer buffer) throws IOException {
    Serializer<T> serializer = serializations.getSerializer(type);
    if (serializer == null) {
      throw new IOException(
          "Hadoop cannot serialize "
              + type.getName()
              + ", so a mapper cannot emit it. Use a Writable, such as Text or IntWritable.");
    }
    serializer.open(buffer.asStream());
    return serializer;
  }

  /** Writes at a place in the buffer, whatever its length, and returns where the key ends. */
  int writeKey(K key, int at) throws IOException {
    return keysInPlace && key instanceof Text
        ? writeText((Text) key, at)
        : write(keys, keysInPlace, key, at);
  }

  int writeValue(V value, int at) throws IOException {
    return valuesInPlace && value instanceof IntWritable
        ? writeHead(Integer.reverseBytes(((IntWritable) value).get()), Integer.BYTES, at)
        : write(values, valuesInPlace, value, at);
  }

  private <T> int write(Serializer<T> serializer, boolean inPlace, T field, int at)
      throws IOException {
    if (!inPlace) {
      buffer.length = at;
      serializer.serialize(field);
      return buffer.length;
    } else if (field instanceof IntWritable) {
      return writeHead(Integer.reverseBytes(((IntWritable) field).get()), Integer.BYTES, at);
    } else if (field instanceof LongWritable) {
      return writeHead(Long.reverseBytes(((LongWritable) field).get()), Long.BYTES, at);
    }
    return writeText((Text) field, at);
  }

  /** Writes the lowest bytes of a long, the lowest first. */
  private int writeHead(long eight, int count, int at) {
    Bytes.setLong(buffer.withRoom(at, Long.BYTES), at, eight);
    return at + count;
  }

  private int writeText(Text text, int at) throws IOException {
    int length = text.getLength();
    if (length > Byte.MAX_VALUE) {
      buffer.length = at;
      text.write(buffer.asStream());
      return buffer.length;
    }
    byte[] bytes = buffer.withRoom(at, 1 + length);
    bytes[at] = (byte) length;
    System.arraycopy(text.getBytes(), 0, bytes, at + 1, length);
    return at + 1 + length;
  }
}
