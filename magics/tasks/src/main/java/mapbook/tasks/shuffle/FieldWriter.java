package mapbook.tasks.shuffle;

import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;

/** Appends keys or values of one class to a buffer. */
final class FieldWriter<T> {
  final Class<T> type;

  private final Buffer buffer;
  private final Serializer<T> serializer;
  private final boolean inPlace;

  FieldWriter(SerializationFactory serializations, Class<T> type, Buffer buffer)
      throws IOException {
    this.type = type;
    this.buffer = buffer;
    serializer = serializations.getSerializer(type);
    if (serializer == null) {
      throw new IOException(
          "Hadoop cannot serialize "
              + type.getName()
              + ", so a mapper cannot emit it. Use a Writable, such as Text or IntWritable.");
    }
    serializer.open(buffer.asStream());
    inPlace = FieldReader.isUsual(type, serializer);
  }

  void write(T field) throws IOException {
    if (inPlace && field instanceof IntWritable) {
      buffer.writeHead(Integer.reverseBytes(((IntWritable) field).get()), Integer.BYTES);
    } else if (inPlace && field instanceof LongWritable) {
      buffer.writeHead(Long.reverseBytes(((LongWritable) field).get()), Long.BYTES);
    } else if (inPlace && ((Text) field).getLength() <= Byte.MAX_VALUE) {
      Text text = (Text) field;
      buffer.write(text.getLength());
      buffer.write(text.getBytes(), 0, text.getLength());
    } else {
      serializer.serialize(field);
    }
  }
}
