package mapbook.tasks.count;

import java.io.IOException;
import mapbook.tasks.text.Bytes;
import mapbook.tasks.text.TaskMemory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * Counts byte strings within a mapper, so that only the sums reach the shuffle. When its memory is
 * full it hands the sums on and starts afresh. Call {@link #flush} at the end.
 */
public final class Counts {
  /** Overrides the bytes that one table may take. */
  public static final String MEMORY = "mapbook.counts.bytes";

  /** The most keys in one call of {@link #addAll}. */
  public static final int BATCH = 1024;

  /** Receives sums. The bytes are valid during the call only. */
  public interface Sink {
    void accept(byte[] bytes, int start, int length, long count)
        throws IOException, InterruptedException;

    /** Called when a table has handed on all that it had. */
    default void flush() throws IOException, InterruptedException {}
  }

  private final ShortKeys shortKeys = new ShortKeys();
  private final LongKeys longKeys = new LongKeys();
  private final long[] packed = new long[BATCH];
  private final int[] longEdges = new int[2 * BATCH];
  private final long memory;
  private final Sink sink;

  public Counts(Configuration conf, Sink sink) {
    this(conf.getLong(MEMORY, Math.min(TaskMemory.share(conf) / 5, 256 << 20)), sink);
  }

  Counts(long memory, Sink sink) {
    this.memory = memory;
    this.sink = sink;
  }

  /** Counts whose sums become the mapper's output. */
  public static Counts into(TaskInputOutputContext<?, ?, Text, LongWritable> context) {
    return new Counts(context.getConfiguration(), output(context));
  }

  /** The same, for a job that may use {@link Buckets}. */
  public static Counts intoShuffle(TaskInputOutputContext<?, ?, Writable, Writable> context) {
    return new Counts(
        context.getConfiguration(),
        context.getMapOutputKeyClass() == Text.class ? output(context) : new Buckets(context));
  }

  /** The mapper's output as a sink. */
  public static Sink output(
      TaskInputOutputContext<?, ?, ? super Text, ? super LongWritable> context) {
    Text key = new Text();
    LongWritable sum = new LongWritable();
    return (bytes, start, length, count) -> {
      key.set(bytes, start, length);
      sum.set(count);
      context.write(key, sum);
    };
  }

  public void add(byte[] bytes, int start, int length, long count)
      throws IOException, InterruptedException {
    makeRoom(1);
    if (length <= ShortKeys.LONGEST) {
      shortKeys.add(ShortKeys.pack(Bytes.head(bytes, start, length), length), count);
    } else {
      longKeys.add(bytes, start, length, count);
    }
  }

  /**
   * Adds one for each of many keys, which lets their cache misses overlap.
   *
   * @param bytes has at least 16 bytes after the start of each key
   * @param edges the start and the end of each key in turn
   */
  public void addAll(byte[] bytes, int[] edges, int keys) throws IOException, InterruptedException {
    makeRoom(keys);
    int shorts = 0;
    int longs = 0;
    // Each key is written to both lists and kept in one, as a branch on its length is a coin toss.
    for (int i = 0; i < keys; i++) {
      int start = edges[2 * i];
      int end = edges[2 * i + 1];
      int length = end - start;
      packed[shorts] = ShortKeys.pack(Bytes.longAt(bytes, start) & ~(-1L << (8 * length)), length);
      longEdges[2 * longs] = start;
      longEdges[2 * longs + 1] = end;
      int isLong = (ShortKeys.LONGEST - length) >>> 31;
      longs += isLong;
      shorts += 1 - isLong;
    }
    shortKeys.addAll(packed, shorts);
    longKeys.addAll(bytes, longEdges, longs);
  }

  /** Hands all sums to the sink, in no order, and forgets them. */
  public void flush() throws IOException, InterruptedException {
    shortKeys.drain(sink);
    longKeys.drain(sink);
    sink.flush();
  }

  int size() {
    return shortKeys.size + longKeys.size;
  }

  private void makeRoom(int keys) throws IOException, InterruptedException {
    if (!shortKeys.hasRoom(keys) || !longKeys.hasRoom(keys)) {
      if (shortKeys.bytesWithRoom(keys) + longKeys.bytesWithRoom(keys) > memory) {
        flush();
      }
      shortKeys.makeRoom(keys);
      longKeys.makeRoom(keys);
    }
  }
}
