package mapbook.tasks.count;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * A reducer's lines of key, tab and sum. It writes many at once, which saves Hadoop's work on each.
 */
final class SumLines {
  private static final int BLOCK = 64 << 10;
  private static final int LONGEST_TAIL = 21;

  private final TaskInputOutputContext<?, ?, Text, NullWritable> context;
  private final Text text = new Text();
  private byte[] block = {};
  private int used;
  private int lines;

  SumLines(TaskInputOutputContext<?, ?, Text, NullWritable> context) {
    this.context = context;
  }

  void add(byte[] key, int start, int length, long sum) throws IOException, InterruptedException {
    if (used + length + LONGEST_TAIL > block.length) {
      flush();
      if (length + LONGEST_TAIL > block.length) {
        block = new byte[BLOCK + length];
      }
    }
    System.arraycopy(key, start, block, used, length);
    used += length;
    block[used++] = '\t';
    for (long rest = sum; rest > 9; rest /= 10) {
      used++;
    }
    long rest = sum;
    for (int at = used; rest > 0 || at == used; rest /= 10) {
      block[at--] = (byte) ('0' + rest % 10);
    }
    block[++used] = '\n';
    used++;
    lines++;
  }

  void flush() throws IOException, InterruptedException {
    if (lines > 0) {
      // Hadoop adds a line end and counts one record, but the records of text are its lines.
      text.set(block, 0, used - 1);
      context.write(text, NullWritable.get());
      context.getCounter(TaskCounter.REDUCE_OUTPUT_RECORDS).increment(lines - 1);
      used = 0;
      lines = 0;
    }
  }
}
