package mapbook.tasks.shuffle;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.task.TaskInputOutputContextImpl;
import org.jspecify.annotations.Nullable;

/**
 * Feeds one partition of a spill to a combiner of the new API. Most of its records repeat the one
 * before them, and Hadoop's own context would copy and compare the key for each.
 */
final class CombinerContext<K, V> extends TaskInputOutputContextImpl<K, V, K, V>
    implements ReduceContext<K, V, K, V> {
  private final SortedGroups records;
  private final RawComparator<?> grouping;
  private final Tally taken;
  private final FieldReader<K> key;
  private final FieldReader<V> value;
  private final Values values = new Values();
  private final byte[] bytes;
  private int keyStart;
  private int keyEnd;
  private int valueStart;
  private int valueEnd;

  /** How often the current record is still to come. */
  private int repeats;

  private boolean equalsItself;
  private boolean hasMore;
  private boolean followerIsSame;

  CombinerContext(
      MapOutputCollector.Context map,
      FieldReader<K> key,
      FieldReader<V> value,
      SortedGroups records,
      RecordWriter<K, V> output)
      throws IOException {
    super(map.getJobConf(), map.getMapTask().getTaskID(), output, null, map.getReporter());
    JobConf job = map.getJobConf();
    this.records = records;
    grouping = job.getCombinerKeyGroupingComparator();
    taken = new Tally(map, TaskCounter.COMBINE_INPUT_RECORDS);
    this.key = key;
    this.value = value;
    hasMore = records.advance();
    bytes = records.key.getData();
  }

  @Override
  public boolean nextKey() throws IOException {
    while (nextIsSame()) {
      nextKeyValue();
    }
    return nextKeyValue();
  }

  private boolean nextIsSame() {
    return repeats > 0 ? equalsItself : followerIsSame;
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    if (repeats == 0 && !hasMore) {
      key.object = null;
      value.object = null;
      return false;
    }
    values.firstIsDue = !nextIsSame();
    if (values.firstIsDue) {
      values.resetBackupStore();
    }
    if (repeats == 0) {
      advance();
    }
    take();
    return true;
  }

  private void take() throws IOException {
    repeats--;
    key.read(bytes, keyStart, keyEnd);
    value.read(bytes, valueStart, valueEnd);
    taken.add(1);
  }

  private void advance() {
    keyStart = records.key.getPosition();
    keyEnd = records.key.getLength();
    valueStart = records.value.getPosition();
    valueEnd = records.value.getLength();
    repeats = records.repeats;
    // A comparator may keep even equal keys apart.
    equalsItself = repeats > 1 && isSame(keyStart, keyEnd);
    hasMore = records.advance();
    followerIsSame = hasMore && isSame(records.key.getPosition(), records.key.getLength());
  }

  private boolean isSame(int start, int end) {
    return grouping.compare(bytes, keyStart, keyEnd - keyStart, bytes, start, end - start) == 0;
  }

  @Override
  public @Nullable K getCurrentKey() {
    return key.object;
  }

  @Override
  public @Nullable V getCurrentValue() {
    return value.object;
  }

  @Override
  public Iterable<V> getValues() {
    return () -> values;
  }

  private final class Values implements ReduceContext.ValueIterator<V> {
    boolean firstIsDue;

    /** The start and end of each value since the first mark; null before it. */
    private @Nullable List<int[]> kept;

    private int mark;
    private int next;

    @Override
    public boolean hasNext() {
      return firstIsDue || nextIsSame() || (kept != null && next < kept.size());
    }

    @Override
    public V next() {
      try {
        if (repeats > 0 && equalsItself && kept == null && !firstIsDue) {
          take();
        } else if (kept != null && next < kept.size()) {
          int[] again = kept.get(next++);
          value.read(bytes, again[0], again[1]);
        } else if (firstIsDue) {
          firstIsDue = false;
        } else if (nextIsSame()) {
          nextKeyValue();
          if (kept != null) {
            kept.add(new int[] {valueStart, valueEnd});
            next++;
          }
        } else {
          throw new NoSuchElementException("This key has no more values.");
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return Objects.requireNonNull(value.object);
    }

    @Override
    public void mark() {
      if (kept == null) {
        kept = new ArrayList<>();
        kept.add(new int[] {valueStart, valueEnd});
        next = firstIsDue ? 0 : 1;
        firstIsDue = false;
      }
      mark = Math.max(0, Math.max(mark, next - 1));
    }

    @Override
    public void reset() throws IOException {
      if (kept == null || mark < 0) {
        throw new IOException("The values have no mark to go back to.");
      }
      next = mark;
    }

    @Override
    public void clearMark() {
      mark = -1;
    }

    @Override
    public void resetBackupStore() {
      kept = null;
      mark = 0;
    }
  }
}
