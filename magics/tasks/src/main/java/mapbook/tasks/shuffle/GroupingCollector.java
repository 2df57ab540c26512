package mapbook.tasks.shuffle;

import java.io.IOException;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/**
 * Takes a mapper's output in place of Hadoop's sort buffer. Any thread may emit, as there, but a
 * lock for each record is slow: the first thread to emit has a batch to itself, and alone writes
 * the counters until the end.
 */
@SuppressWarnings("NullAway.Init") // Hadoop calls init first.
public final class GroupingCollector<K, V> implements MapOutputCollector<K, V> {
  private final Groups groups = new Groups();
  private Spills spills;
  private Inlet own;
  private Inlet shared;
  private int partitions;
  private Tally records;
  private Tally bytes;

  /** Set once, under the lock. A thread that finds another here, or none, takes the lock. */
  private @Nullable Thread owner;

  private long sharedRecords;
  private long sharedBytes;
  private boolean flushed;
  private @Nullable Throwable failure;

  @Override
  public void init(Context context) throws IOException {
    JobConf job = context.getJobConf();
    SerializationFactory serializations = new SerializationFactory(job);
    own = new Inlet(job, serializations);
    shared = new Inlet(job, serializations);
    spills = new Spills(context, serializations);
    partitions = job.getNumReduceTasks();
    records = new Tally(context, TaskCounter.MAP_OUTPUT_RECORDS);
    bytes = new Tally(context, TaskCounter.MAP_OUTPUT_BYTES);
  }

  @Override
  public void collect(K key, V value, int partition) throws IOException, InterruptedException {
    if (Thread.currentThread().equals(owner)) {
      bytes.add(own.add(key, value, partition));
      records.add(1);
    } else {
      collectWithLock(key, value, partition);
    }
  }

  private synchronized void collectWithLock(K key, V value, int partition)
      throws IOException, InterruptedException {
    if (owner == null) {
      owner = Thread.currentThread();
      collect(key, value, partition);
    } else {
      int length = shared.add(key, value, partition);
      sharedBytes += length;
      sharedRecords++;
    }
  }

  /** A batch, and the means to fill it. */
  private final class Inlet {
    final Batch batch = new Batch();
    private final RecordEncoder<K, V> encoder;

    Inlet(JobConf job, SerializationFactory serializations) throws IOException {
      encoder = new RecordEncoder<>(job, serializations, batch.data);
    }

    /** Returns the record's size. */
    int add(K key, V value, int partition) throws IOException, InterruptedException {
      if (key.getClass() != encoder.keyType) {
        throw mismatch("key", encoder.keyType, key);
      }
      if (value.getClass() != encoder.valueType) {
        throw mismatch("value", encoder.valueType, value);
      }
      if (partition < 0 || partition >= partitions) {
        throw new IOException("Illegal partition for " + key + " (" + partition + ")");
      }
      checkFailure();
      int start = batch.key(batch.count);
      int valueStart = encoder.writeKey(key, start);
      int end = encoder.writeValue(value, valueStart);
      if (batch.add(valueStart, end, partition)) {
        take(batch);
      }
      return end - start;
    }
  }

  private static IOException mismatch(String part, Class<?> expected, Object received) {
    return new IOException(
        String.format(
            "Type mismatch in %s from map: expected %s, received %s",
            part, expected.getName(), received.getClass().getName()));
  }

  /** A failure is kept, since the mapper that it passes through may swallow it. */
  private synchronized void take(Batch batch) throws IOException, InterruptedException {
    checkFailure();
    try {
      groups.addAll(batch);
      batch.count = 0;
      if (spills.isFull(groups)) {
        spills.write(groups);
      }
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  private void checkFailure() throws IOException {
    if (failure != null) {
      throw new IOException("Spill failed", failure);
    }
  }

  /** Hadoop also calls this after a failure, and then may not call {@link #close}. */
  @Override
  public synchronized void flush() throws IOException, InterruptedException {
    if (flushed) {
      return;
    }
    flushed = true;
    try {
      checkFailure();
      records.add(sharedRecords);
      bytes.add(sharedBytes);
      groups.addAll(own.batch);
      groups.addAll(shared.batch);
      spills.finish(groups);
    } finally {
      close();
    }
  }

  @Override
  public void close() throws IOException {
    spills.close();
  }
}
