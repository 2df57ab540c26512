package mapbook.tasks.shuffle;

import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Writes a map task's file of {@link SortedRun}s. */
final class RunWriter implements Closeable {
  /** In Hadoop's format each partition of a map ends with two marks and a checksum. */
  static final int HADOOP_TRAILER = 6;

  private static final int CHUNK = 128 << 10;
  private static final int HEAP_PER_HELD_BYTE = 16;

  private final JobConf map;
  private final Path file;
  private final @Nullable HeldOutput holder;
  private @Nullable OutputStream out;
  private final Buffer pending = new Buffer();
  private final Buffer index = new Buffer();
  private int runs;
  private long allHadoopBytes;
  private long written;
  private long runStart;
  private long hadoopBytes;
  private long records;

  RunWriter(JobConf map, Path file, @Nullable HeldOutput holder) {
    this.map = map;
    this.file = file;
    this.holder = holder;
  }

  void append(DataInputBuffer key, boolean sameKey, DataInputBuffer value, int repeats)
      throws IOException {
    int keyLength = key.getLength() - key.getPosition();
    int valueLength = value.getLength() - value.getPosition();
    pending.writeNumber(sameKey ? 0 : keyLength + 1);
    pending.writeNumber(valueLength);
    pending.writeNumber(repeats);
    if (!sameKey) {
      pending.write(key.getData(), key.getPosition(), keyLength);
    }
    pending.write(value.getData(), value.getPosition(), valueLength);
    int lengths = WritableUtils.getVIntSize(keyLength) + WritableUtils.getVIntSize(valueLength);
    hadoopBytes += ((long) lengths + keyLength + valueLength) * repeats;
    records += repeats;
    if (pending.length >= CHUNK) {
      drain();
    }
  }

  void endRun(int partition) throws IOException {
    long end = written + pending.length;
    SortedRun.writeEntry(new DataOutputStream(index), partition, runStart, end, hadoopBytes);
    runs++;
    allHadoopBytes += hadoopBytes;
    runStart = end;
    hadoopBytes = 0;
  }

  long records() {
    return records;
  }

  /** Writes the index, and returns the size of all records in Hadoop's format. */
  long finish() throws IOException {
    new DataOutputStream(index).writeInt(runs);
    pending.write(index.bytes, 0, index.length);
    long room =
        Runtime.getRuntime().maxMemory() / HEAP_PER_HELD_BYTE / Math.max(1, map.getNumMapTasks());
    if (out == null && holder != null && pending.length <= room) {
      holder.hold(Arrays.copyOf(pending.bytes, pending.length));
    } else {
      drain();
    }
    return allHadoopBytes;
  }

  private void drain() throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException();
    }
    if (out == null) {
      out = SortedRun.disk(map).create(file);
    }
    out.write(pending.bytes, 0, pending.length);
    written += pending.length;
    pending.length = 0;
  }

  @Override
  public void close() throws IOException {
    if (out != null) {
      out.close();
    }
  }
}
