package mapbook.tasks.shuffle;

import java.io.IOException;
import mapbook.tasks.text.TaskMemory;
import org.apache.hadoop.fs.LocalDirAllocator;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Sorts a map task's records whenever its memory is full, combines them and writes them out. */
final class Spills<K, V> {
  private final MapOutputCollector.Context context;
  private final JobConf job;
  private final Class<K> keyClass;
  private final Class<V> valueClass;
  private final KeyOrder order;
  private final int sortBytesPerGroup;
  private final long memory;
  private final Task.@Nullable CombinerRunner<K, V> combiner;
  private final RunWriter writer;
  private final boolean fetched;
  private final Path file;
  private boolean spilled;

  Spills(MapOutputCollector.Context context, Class<K> keyClass, Class<V> valueClass)
      throws IOException, ClassNotFoundException {
    this.context = context;
    this.keyClass = keyClass;
    this.valueClass = valueClass;
    job = context.getJobConf();
    MapOutputFile files = context.getMapTask().getMapOutputFile();
    fetched = !LocalShuffle.class.getName().equals(job.get(MRConfig.SHUFFLE_CONSUMER_PLUGIN));
    file =
        fetched
            ? files.getSpillFileForWrite(0, LocalDirAllocator.SIZE_UNKNOWN)
            : SortedRun.fileOf(job);
    writer =
        new RunWriter(
            job, file, !fetched && files instanceof HeldOutput ? (HeldOutput) files : null);
    order = new KeyOrder(job.getOutputKeyComparator());
    sortBytesPerGroup = GroupSort.bytesPerGroup(order);
    long asked = (long) job.getInt(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB) << 20;
    memory = Math.min(asked, Math.min(TaskMemory.share(job) / 6, Groups.LARGEST));
    Task.TaskReporter reporter = context.getReporter();
    combiner =
        Task.CombinerRunner.create(
            job,
            context.getMapTask().getTaskID(),
            reporter.getCounter(TaskCounter.COMBINE_INPUT_RECORDS),
            reporter,
            null);
  }

  boolean isFull(Groups groups) {
    return groups.bytes(sortBytesPerGroup) >= memory;
  }

  /** Writes the groups as one run for each partition, and empties them. */
  void write(Groups groups) throws IOException, InterruptedException {
    write(groups, new GroupSort(groups, order).stable(job.getNumReduceTasks()));
  }

  void finish(Groups groups) throws IOException, InterruptedException {
    if (!spilled && groups.count > 0 && groups.count < Groups.UNGROUPED) {
      write(groups, new GroupSort(groups, order).likeHadoop());
    } else {
      write(groups);
    }
    long trailers = (long) RunWriter.HADOOP_TRAILER * job.getNumReduceTasks();
    long bytes = writer.finish() + trailers;
    count(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES, bytes);
    if (fetched) {
      writer.close();
      FetchedOutput.write(context, file, bytes);
    }
    context.getMapTask().getSortPhase().complete();
  }

  private void write(Groups groups, int[] sorted) throws IOException, InterruptedException {
    RunWriter out = writer;
    spilled = true;
    long before = out.records();
    SortedGroups records = new SortedGroups(groups, sorted);
    for (int partition; (partition = records.nextPartition()) >= 0; ) {
      if (combiner == null) {
        while (records.advance()) {
          out.append(records.key, records.sameKey, records.value, records.repeats);
        }
      } else {
        combine(combiner, records, out);
      }
      out.endRun(partition);
      context.getReporter().progress();
    }
    count(TaskCounter.SPILLED_RECORDS, out.records() - before);
    groups.clear();
  }

  private void combine(Task.CombinerRunner<K, V> runner, SortedGroups records, RunWriter out)
      throws IOException, InterruptedException {
    long before = out.records();
    try {
      if (job.getCombinerClass() == null) {
        combineByNewApi(records, appending(out));
      } else {
        runner.combine(records, appending(out));
      }
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
    count(TaskCounter.COMBINE_OUTPUT_RECORDS, out.records() - before);
  }

  @SuppressWarnings("unchecked") // What it writes is checked against the map's classes.
  private void combineByNewApi(SortedGroups records, OutputCollector<K, V> out)
      throws IOException, InterruptedException, ClassNotFoundException {
    RecordWriter<K, V> output =
        new RecordWriter<K, V>() {
          @Override
          public void write(K key, V value) throws IOException {
            out.collect(key, value);
          }

          @Override
          public void close(TaskAttemptContext task) {}
        };
    CombinerContext<K, V> input =
        new CombinerContext<>(context, keyClass, valueClass, records, output);
    Reducer<K, V, K, V> reducer =
        (Reducer<K, V, K, V>) ReflectionUtils.newInstance(input.getCombinerClass(), job);
    reducer.run(new WrappedReducer<K, V, K, V>().getReducerContext(input));
  }

  private OutputCollector<K, V> appending(RunWriter out) throws IOException {
    Buffer buffer = new Buffer();
    Serializer<K> keys = buffer.serializer(job, keyClass);
    Serializer<V> values = buffer.serializer(job, valueClass);
    DataInputBuffer keyBytes = new DataInputBuffer();
    DataInputBuffer valueBytes = new DataInputBuffer();
    return (key, value) -> {
      if (key.getClass() != keyClass) {
        throw new IOException("wrong key class: " + key.getClass() + " is not " + keyClass);
      }
      if (value.getClass() != valueClass) {
        throw new IOException("wrong value class: " + value.getClass() + " is not " + valueClass);
      }
      synchronized (buffer) {
        buffer.length = 0;
        keys.serialize(key);
        int keyLength = buffer.length;
        values.serialize(value);
        keyBytes.reset(buffer.bytes, 0, keyLength);
        valueBytes.reset(buffer.bytes, keyLength, buffer.length - keyLength);
        out.append(keyBytes, false, valueBytes, 1);
      }
    };
  }

  private void count(TaskCounter counter, long amount) {
    context.getReporter().getCounter(counter).increment(amount);
  }

  void close() throws IOException {
    writer.close();
  }
}
