package mapbook.tasks.shuffle;

import java.io.IOException;
import mapbook.tasks.text.Bytes;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.jspecify.annotations.Nullable;

/**
 * The key or the value that a combiner sees. As in Hadoop, one object is filled anew for each
 * record.
 */
final class FieldReader<T> {
  private final DataInputBuffer input = new DataInputBuffer();
  private final Deserializer<T> deserializer;

  private final boolean inPlace;

  @Nullable T object;

  FieldReader(SerializationFactory serializations, Class<T> type) throws IOException {
    deserializer = serializations.getDeserializer(type);
    deserializer.open(input);
    inPlace = isUsual(type, deserializer);
  }

  /** The usual types are read and written in place, which saves a call for each byte. */
  static boolean isUsual(Class<?> type, Object coder) {
    return coder.getClass().getEnclosingClass() == WritableSerialization.class
        && (type == Text.class || type == IntWritable.class || type == LongWritable.class);
  }

  void read(byte[] bytes, int start, int end) throws IOException {
    if (!inPlace || object == null) {
      input.reset(bytes, start, end - start);
      object = deserializer.deserialize(object);
    } else if (object instanceof Text) {
      int text = start + WritableUtils.decodeVIntSize(bytes[start]);
      ((Text) object).set(bytes, text, end - text);
    } else if (object instanceof IntWritable) {
      ((IntWritable) object)
          .set(Integer.reverseBytes((int) Bytes.head(bytes, start, Integer.BYTES)));
    } else {
      ((LongWritable) object).set(Long.reverseBytes(Bytes.longAt(bytes, start)));
    }
  }
}
