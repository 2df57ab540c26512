package mapbook.tasks.shuffle;

import java.io.IOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.util.ReflectionUtils;

/** Runs a job's combiner, of either API, and writes what it emits into a run. */
final class Combiner<K, V> extends RecordWriter<K, V> implements OutputCollector<K, V> {
  private final MapOutputCollector.Context map;
  private final SerializationFactory serializations;
  private final RunWriter out;
  private final Buffer buffer = new Buffer();
  private final RecordEncoder<K, V> encoder;
  private final DataInputBuffer keyBytes = new DataInputBuffer();
  private final DataInputBuffer valueBytes = new DataInputBuffer();

  Combiner(MapOutputCollector.Context map, SerializationFactory serializations, RunWriter out)
      throws IOException {
    this.map = map;
    this.serializations = serializations;
    this.out = out;
    encoder = new RecordEncoder<>(map.getJobConf(), serializations, buffer);
  }

  static boolean isSet(JobConf job) {
    return job.getCombinerClass() != null || job.get(MRJobConfig.COMBINE_CLASS_ATTR) != null;
  }

  /** Combines the records of one partition. */
  void combine(SortedGroups records) throws IOException, InterruptedException {
    long before = out.records();
    Task.TaskReporter reporter = map.getReporter();
    try {
      if (map.getJobConf().getCombinerClass() == null) {
        combineByNewApi(records);
      } else {
        Task.CombinerRunner.<K, V>create(
                map.getJobConf(),
                map.getMapTask().getTaskID(),
                reporter.getCounter(TaskCounter.COMBINE_INPUT_RECORDS),
                reporter,
                null)
            .combine(records, this);
      }
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
    reporter.getCounter(TaskCounter.COMBINE_OUTPUT_RECORDS).increment(out.records() - before);
  }

  @SuppressWarnings("unchecked") // What it writes is checked against the map's classes.
  private void combineByNewApi(SortedGroups records)
      throws IOException, InterruptedException, ClassNotFoundException {
    CombinerContext<K, V> input =
        new CombinerContext<>(
            map,
            new FieldReader<>(serializations, encoder.keyType),
            new FieldReader<>(serializations, encoder.valueType),
            records,
            this);
    Reducer<K, V, K, V> reducer =
        (Reducer<K, V, K, V>)
            ReflectionUtils.newInstance(input.getCombinerClass(), map.getJobConf());
    reducer.run(new WrappedReducer<K, V, K, V>().getReducerContext(input));
  }

  @Override
  public synchronized void collect(K key, V value) throws IOException {
    if (key.getClass() != encoder.keyType) {
      throw new IOException("wrong key class: " + key.getClass() + " is not " + encoder.keyType);
    }
    if (value.getClass() != encoder.valueType) {
      throw new IOException(
          "wrong value class: " + value.getClass() + " is not " + encoder.valueType);
    }
    int keyEnd = encoder.writeKey(key, 0);
    int end = encoder.writeValue(value, keyEnd);
    keyBytes.reset(buffer.bytes, 0, keyEnd);
    valueBytes.reset(buffer.bytes, keyEnd, end - keyEnd);
    out.append(keyBytes, false, valueBytes, 1);
  }

  @Override
  public void write(K key, V value) throws IOException {
    collect(key, value);
  }

  @Override
  public void close(TaskAttemptContext task) {}
}
