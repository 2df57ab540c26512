package mapbook.jobs.testing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.mapreduce.task.ReduceContextImpl;
import org.apache.hadoop.util.Progress;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs a task in Hadoop's own contexts. As in a job, one object holds each record in turn and a
 * key's values can be read once, so a task that counts on more fails here too.
 */
@SuppressWarnings("unchecked") // Hadoop's types are erased.
final class FedTask {
  private final JobConf conf;
  private final FileSplit split;
  private final List<Map.Entry<Object, Object>> input;
  private final List<Map.Entry<Object, Object>> output = new ArrayList<>();
  private final Counting reporter = new Counting();

  FedTask(JobConf conf, FileSplit split, List<Map.Entry<Object, Object>> input) {
    this.conf = conf;
    this.split = split;
    this.input = input;
  }

  Emitted emitted(String task) {
    return new Emitted(task, output, new org.apache.hadoop.mapreduce.Counters(reporter.counters));
  }

  void map(Object task) throws IOException, InterruptedException {
    ReflectionUtils.setConf(task, conf);
    Reading records = new Reading();
    if (task instanceof Mapper<?, ?, ?, ?>) {
      var place =
          new org.apache.hadoop.mapreduce.lib.input.FileSplit(
              split.getPath(), 0, split.getLength(), new String[0]);
      ((Mapper<Object, Object, Object, Object>) task)
          .run(
              new WrappedMapper<>()
                  .getMapContext(
                      new MapContextImpl<>(
                          conf,
                          attempt(TaskType.MAP),
                          records,
                          new Writing(),
                          null,
                          reporter,
                          place)));
      return;
    }
    try (var old = (org.apache.hadoop.mapred.Mapper<Object, Object, Object, Object>) task) {
      while (records.nextKeyValue()) {
        old.map(records.getCurrentKey(), records.getCurrentValue(), this::collect, reporter);
      }
    }
  }

  void reduce(Object task) throws IOException, InterruptedException {
    ReflectionUtils.setConf(task, conf);
    Class<?> key = input.isEmpty() ? Text.class : input.get(0).getKey().getClass();
    Class<?> value = input.isEmpty() ? Text.class : input.get(0).getValue().getClass();
    conf.setMapOutputKeyClass(key);
    var groups =
        new ReduceContextImpl<>(
            conf,
            attempt(TaskType.REDUCE),
            new Shuffled(),
            new GenericCounter(),
            new GenericCounter(),
            new Writing(),
            null,
            reporter,
            (RawComparator<Object>) conf.getOutputValueGroupingComparator(),
            (Class<Object>) key,
            (Class<Object>) value);
    if (task instanceof Reducer<?, ?, ?, ?>) {
      ((Reducer<Object, Object, Object, Object>) task)
          .run(new WrappedReducer<>().getReducerContext(groups));
      return;
    }
    try (var old = (org.apache.hadoop.mapred.Reducer<Object, Object, Object, Object>) task) {
      while (groups.nextKey()) {
        old.reduce(groups.getCurrentKey(), groups.getValues().iterator(), this::collect, reporter);
      }
    }
  }

  private static TaskAttemptID attempt(TaskType type) {
    return new TaskAttemptID("test", 1, type, 0, 0);
  }

  private void collect(@Nullable Object key, @Nullable Object value) {
    output.add(Map.entry(Writables.copy(key, conf), Writables.copy(value, conf)));
  }

  private final class Reading extends RecordReader<Object, Object> {
    private final Iterator<Map.Entry<Object, Object>> rest = input.iterator();
    private Object key = NullWritable.get();
    private Object value = NullWritable.get();

    @Override
    public void initialize(
        org.apache.hadoop.mapreduce.InputSplit ignored, TaskAttemptContext task) {}

    @Override
    public boolean nextKeyValue() throws IOException {
      if (!rest.hasNext()) {
        return false;
      }
      Map.Entry<Object, Object> next = rest.next();
      key = refilled(key, next.getKey());
      value = refilled(value, next.getValue());
      return true;
    }

    private Object refilled(Object last, Object next) throws IOException {
      if (!(next instanceof Writable)) {
        return next;
      }
      return last.getClass().equals(next.getClass())
          ? ReflectionUtils.copy(conf, next, last)
          : Writables.copy(next, conf);
    }

    @Override
    public Object getCurrentKey() {
      return key;
    }

    @Override
    public Object getCurrentValue() {
      return value;
    }

    @Override
    public float getProgress() {
      return 0;
    }

    @Override
    public void close() {}
  }

  private final class Shuffled implements RawKeyValueIterator {
    private final DataInputBuffer key = new DataInputBuffer();
    private final DataInputBuffer value = new DataInputBuffer();
    private final Iterator<Map.Entry<Object, Object>> rest = input.iterator();

    @Override
    public boolean next() {
      if (!rest.hasNext()) {
        return false;
      }
      Map.Entry<Object, Object> next = rest.next();
      fill(key, next.getKey());
      fill(value, next.getValue());
      return true;
    }

    private static void fill(DataInputBuffer buffer, Object writable) {
      byte[] bytes = Writables.bytes((Writable) writable);
      buffer.reset(bytes, bytes.length);
    }

    @Override
    public DataInputBuffer getKey() {
      return key;
    }

    @Override
    public DataInputBuffer getValue() {
      return value;
    }

    @Override
    public Progress getProgress() {
      return new Progress();
    }

    @Override
    public void close() {}
  }

  private final class Writing extends RecordWriter<Object, Object> {
    @Override
    public void write(Object key, Object value) {
      collect(key, value);
    }

    @Override
    public void close(TaskAttemptContext task) {}
  }

  private final class Counting extends StatusReporter implements Reporter {
    final Counters counters = new Counters();

    @Override
    public Counters.Counter getCounter(Enum<?> name) {
      return counters.findCounter(name);
    }

    @Override
    public Counters.Counter getCounter(String group, String name) {
      return counters.findCounter(group, name);
    }

    @Override
    public void incrCounter(Enum<?> name, long amount) {
      getCounter(name).increment(amount);
    }

    @Override
    public void incrCounter(String group, String name, long amount) {
      getCounter(group, name).increment(amount);
    }

    @Override
    public InputSplit getInputSplit() {
      return split;
    }

    @Override
    public float getProgress() {
      return 0;
    }

    @Override
    public void progress() {}

    @Override
    public void setStatus(String status) {}
  }
}
