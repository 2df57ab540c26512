package mapbook.tasks.count;

import java.io.IOException;
import mapbook.tasks.text.Bytes;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * Shuffles sums by the hash of their keys, for an output that need not be sorted. Hadoop carries
 * blocks of the sums in one bucket, and a reducer adds up a bucket at a time, in a table that fits
 * the processor's cache. The counters of records count sums, not blocks.
 */
public final class Buckets implements Counts.Sink {
  private static final String COUNT = "mapbook.counts.buckets";
  private static final int FEWEST = 256;
  private static final int INPUT_PER_BUCKET = 1 << 20;
  private static final int ALL_BLOCKS = 8 << 20;

  /** Blocks gain nothing from a large spill, and the table of counts needs the memory. */
  private static final int SORT_MEGABYTES = 15;

  /** A sum in a block is its key's length, its count, and its key. */
  private static final int LONGEST_HEADER = 5 + 10;

  private final TaskInputOutputContext<?, ?, ? super IntWritable, ? super BytesWritable> context;
  private final byte[][] blocks;
  private final int[] used;
  private final int blockBytes;
  private long uncounted;

  Buckets(TaskInputOutputContext<?, ?, ? super IntWritable, ? super BytesWritable> context) {
    this.context = context;
    used = new int[context.getConfiguration().getInt(COUNT, FEWEST)];
    blocks = new byte[used.length][0];
    blockBytes = Math.max(256, ALL_BLOCKS / used.length);
  }

  /**
   * Changes a job that {@link Sums#reduce} has set up, and whose mapper uses {@link
   * Counts#intoShuffle}.
   */
  public static void use(Job job, long inputBytes) {
    job.getConfiguration().setInt(COUNT, (int) Math.max(FEWEST, inputBytes / INPUT_PER_BUCKET));
    job.getConfiguration().setInt(MRJobConfig.IO_SORT_MB, SORT_MEGABYTES);
    job.setMapOutputKeyClass(IntWritable.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setGroupingComparatorClass(IntWritable.Comparator.class);
    job.setReducerClass(Adder.class);
  }

  @Override
  public void accept(byte[] bytes, int start, int length, long count)
      throws IOException, InterruptedException {
    int bucket = (int) (((Bytes.hash(bytes, start, length) >>> 32) * used.length) >>> 32);
    if (used[bucket] + LONGEST_HEADER + length > blocks[bucket].length) {
      send(bucket);
      blocks[bucket] = new byte[Math.max(blockBytes, LONGEST_HEADER + length)];
    }
    byte[] block = blocks[bucket];
    int at = putNumber(block, putNumber(block, used[bucket], length), count);
    System.arraycopy(bytes, start, block, at, length);
    used[bucket] = at + length;
    uncounted++;
  }

  /** Seven bits a byte, the lowest first; the high bit says that more follow. */
  private static int putNumber(byte[] block, int at, long number) {
    for (; number >= 0x80; number >>>= 7) {
      block[at++] = (byte) (number | 0x80);
    }
    block[at] = (byte) number;
    return at + 1;
  }

  private void send(int bucket) throws IOException, InterruptedException {
    if (used[bucket] > 0) {
      context.write(new IntWritable(bucket), new BytesWritable(blocks[bucket], used[bucket]));
      used[bucket] = 0;
      // Hadoop has counted the block as one.
      uncounted--;
    }
  }

  @Override
  public void flush() throws IOException, InterruptedException {
    for (int bucket = 0; bucket < used.length; bucket++) {
      send(bucket);
    }
    context.getCounter(TaskCounter.MAP_OUTPUT_RECORDS).increment(uncounted);
    context.getCounter(TaskCounter.SPILLED_RECORDS).increment(uncounted);
    uncounted = 0;
  }

  /** Writes the keys of each bucket with their sums. */
  public static final class Adder extends Reducer<IntWritable, BytesWritable, Text, NullWritable> {
    private int at;

    @Override
    public void run(Context context) throws IOException, InterruptedException {
      SumLines lines = new SumLines(context);
      // A table that handed on its sums early would write a key twice.
      Counts sums = new Counts(Long.MAX_VALUE, lines::add);
      while (context.nextKey()) {
        for (BytesWritable block : context.getValues()) {
          context
              .getCounter(TaskCounter.REDUCE_INPUT_RECORDS)
              .increment(add(block.getBytes(), block.getLength(), sums) - 1);
        }
        context.getCounter(TaskCounter.REDUCE_INPUT_GROUPS).increment(sums.size() - 1);
        sums.flush();
      }
      lines.flush();
    }

    private int add(byte[] block, int end, Counts sums) throws IOException, InterruptedException {
      int added = 0;
      for (at = 0; at < end; added++) {
        int length = (int) number(block);
        long count = number(block);
        sums.add(block, at, length, count);
        at += length;
      }
      return added;
    }

    private long number(byte[] block) {
      long number = 0;
      for (int shift = 0; ; shift += 7) {
        byte b = block[at++];
        number |= (b & 0x7fL) << shift;
        if (b >= 0) {
          return number;
        }
      }
    }
  }
}
