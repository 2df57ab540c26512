package mapbook.tasks.shuffle;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.jspecify.annotations.Nullable;

/**
 * The key or the value that a combiner sees. As in Hadoop, one object is filled anew for each
 * record.
 */
final class RecordField<T> {
  private final DataInputBuffer input = new DataInputBuffer();
  private final Deserializer<T> deserializer;

  /** The usual types are read in place, which saves a call for each byte. */
  private final boolean inPlace;

  @Nullable T object;

  RecordField(Configuration conf, Class<T> type) throws IOException {
    deserializer = new SerializationFactory(conf).getDeserializer(type);
    deserializer.open(input);
    inPlace =
        deserializer.getClass().getEnclosingClass() == WritableSerialization.class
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
      ((IntWritable) object).set(WritableComparator.readInt(bytes, start));
    } else {
      ((LongWritable) object).set(WritableComparator.readLong(bytes, start));
    }
  }
}
