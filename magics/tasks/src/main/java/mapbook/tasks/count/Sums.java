package mapbook.tasks.count;

import java.io.IOException;
import mapbook.tasks.text.Bytes;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** The reduce side of every job that counts: it writes lines of key, tab and sum. */
public final class Sums {
  private Sums() {}

  /**
   * Sets the job's reducer and output types.
   *
   * @param textbook whether the mapper emits ones, which a combiner should add up
   */
  public static void reduce(Job job, boolean textbook) {
    job.getConfiguration().set(TextOutputFormat.SEPARATOR, "\t");
    job.setOutputKeyClass(Text.class);
    job.setMapOutputValueClass(LongWritable.class);
    if (textbook) {
      job.setCombinerClass(LongSumReducer.class);
      job.setReducerClass(LongSumReducer.class);
      job.setOutputValueClass(LongWritable.class);
    } else {
      job.setGroupingComparatorClass(SameKey.class);
      job.setReducerClass(WholeLines.class);
      job.setOutputValueClass(NullWritable.class);
    }
  }

  /** Grouping needs no order, and most neighbours differ in their length already. */
  public static final class SameKey extends Text.Comparator {
    @Override
    public int compare(byte[] a, int atA, int lengthA, byte[] b, int atB, int lengthB) {
      return lengthA == lengthB && Bytes.equal(a, atA, b, atB, lengthA) ? 0 : 1;
    }
  }

  /** Writes each key with the sum of its counts. */
  public static final class WholeLines extends Reducer<Text, LongWritable, Text, NullWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      SumLines lines = new SumLines(context);
      while (context.nextKey()) {
        long sum = 0;
        for (LongWritable count : context.getValues()) {
          sum += count.get();
        }
        lines.add(context.getCurrentKey().getBytes(), 0, context.getCurrentKey().getLength(), sum);
      }
      lines.flush();
    }
  }
}
