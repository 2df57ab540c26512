package mapbook.tasks.shuffle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.hadoop.mapreduce.TaskCounter.COMBINE_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.COMBINE_OUTPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_BYTES;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_INPUT_GROUPS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_OUTPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_SHUFFLE_BYTES;
import static org.apache.hadoop.mapreduce.TaskCounter.SHUFFLED_MAPS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import mapbook.tasks.LocalJobs;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.MarkableIterator;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each test runs one job with Hadoop's shuffle and with ours. */
class ShuffleTest {
  private final LocalJobs jobs = new LocalJobs();

  ShuffleTest() throws IOException {}

  enum Program {
    TEXT(job -> job.setPartitionerClass(Programs.ByValue.class)),
    BYTES(job -> job.setMapOutputKeyClass(BytesWritable.class)),
    INT(job -> job.setMapOutputKeyClass(IntWritable.class)),
    LONG(job -> job.setMapOutputKeyClass(LongWritable.class)),
    DECREASING(
        job -> {
          job.setMapOutputKeyClass(LongWritable.class);
          job.setSortComparatorClass(LongWritable.DecreasingComparator.class);
        }),
    ANY_CASE(
        job -> {
          job.setSortComparatorClass(Programs.AnyCase.class);
          job.setPartitionerClass(Programs.ByWord.class);
        }),
    SECONDARY_SORT(
        job -> {
          job.setMapOutputKeyClass(Programs.Pair.class);
          job.setGroupingComparatorClass(Programs.SameWord.class);
          job.setPartitionerClass(Programs.ByWord.class);
        }),
    COMBINER(
        job -> {
          job.setCombinerClass(Programs.Sum.class);
          job.setReducerClass(Programs.Sum.class);
        }),
    OLD_COMBINER(
        job -> {
          ((JobConf) job.getConfiguration()).setCombinerClass(Programs.OldSum.class);
          job.setReducerClass(Programs.Sum.class);
        });

    final Consumer<Job> setup;

    Program(Consumer<Job> setup) {
      this.setup = setup;
    }
  }

  @AfterEach
  void removeFiles() {
    jobs.close();
  }

  /** Hot and rare words, some with long beginnings in common, and runs of equal values. */
  private Path input(Random random, int lines) throws IOException {
    String[] stems = {"", "a", "A", "é", "sixsix", "seven77", "\0", "x".repeat(150)};
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < lines; i++) {
      int stem = random.nextInt(50) == 0 ? stems.length - 1 : random.nextInt(stems.length - 1);
      int word = random.nextInt(1 << random.nextInt(18));
      text.append(stems[stem]).append(word == 0 ? "" : Integer.toString(word, 36));
      text.append(' ').append(random.nextInt(3) == 0 ? random.nextInt(100) - 50 : 1).append('\n');
    }
    return jobs.write("in.txt", text.toString().getBytes(UTF_8));
  }

  private Job job(Path input, boolean tuned, Consumer<Job> setup) throws IOException {
    Job job = jobs.newJob();
    FileInputFormat.addInputPath(job, LocalJobs.hadoop(input));
    job.setMapperClass(Programs.Emit.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(LongWritable.class);
    job.setReducerClass(Programs.Describe.class);
    setup.accept(job);
    if (tuned) {
      var conf = job.getConfiguration();
      conf.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, GroupingCollector.class.getName());
      if (!conf.getBoolean("fetched", false)) {
        conf.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, LocalShuffle.class.getName());
      }
    }
    return job;
  }

  private void assertSame(Path input, Consumer<Job> setup, List<TaskCounter> more)
      throws Exception {
    Job stock = job(input, false, setup);
    Job tuned = job(input, true, setup);
    assertThat(jobs.parts(tuned).equals(jobs.parts(stock))).as("the same part files").isTrue();
    List<TaskCounter> counters = new ArrayList<>(more);
    counters.addAll(
        List.of(MAP_OUTPUT_RECORDS, REDUCE_INPUT_GROUPS, REDUCE_OUTPUT_RECORDS, SHUFFLED_MAPS));
    for (TaskCounter counter : counters) {
      assertThat(tuned.getCounters().findCounter(counter).getValue())
          .as(counter.name())
          .isEqualTo(stock.getCounters().findCounter(counter).getValue());
    }
  }

  private static List<TaskCounter> volumes() {
    return List.of(
        MAP_OUTPUT_BYTES,
        MAP_OUTPUT_MATERIALIZED_BYTES,
        REDUCE_SHUFFLE_BYTES,
        REDUCE_INPUT_RECORDS,
        COMBINE_INPUT_RECORDS,
        COMBINE_OUTPUT_RECORDS);
  }

  @ParameterizedTest
  @EnumSource
  void outputAndCountersAreHadoopsWithSpillsAndSeveralTasks(Program program) throws Exception {
    Random random = new Random(Long.getLong("seed", 1) * 100 + program.ordinal());
    Path input = input(random, 130_000);
    int reducers = 1 + random.nextInt(3);
    int splitBytes = 700_000 + random.nextInt(500_000);
    int megabytes = 1 + random.nextInt(2);
    assertSame(
        input,
        program.setup.andThen(
            job -> {
              job.setNumReduceTasks(reducers);
              job.getConfiguration().setInt(MRJobConfig.IO_SORT_MB, megabytes);
              FileInputFormat.setMaxInputSplitSize(job, splitBytes);
            }),
        // What a combiner leaves depends on where the spills fall.
        program.name().endsWith("COMBINER") ? List.of(MAP_OUTPUT_BYTES) : volumes());
  }

  @ParameterizedTest
  @EnumSource(names = {"TEXT", "ANY_CASE", "SECONDARY_SORT", "COMBINER"})
  void aSmallJobEvenKeepsHadoopsOrderOfValues(Program program) throws Exception {
    assertSame(
        input(new Random(program.ordinal()), 3000),
        program.setup.andThen(
            job -> {
              job.setNumReduceTasks(2);
              job.getConfiguration().setBoolean("keep.order", true);
            }),
        volumes());
  }

  @ParameterizedTest
  @EnumSource(names = {"TEXT", "SECONDARY_SORT", "COMBINER"})
  void hadoopsOwnShuffleCanFetchTheRuns(Program program) throws Exception {
    assertSame(
        input(new Random(program.ordinal()), 130_000),
        program.setup.andThen(
            job -> {
              job.setNumReduceTasks(3);
              job.getConfiguration().setBoolean("fetched", true);
              job.getConfiguration().setInt(MRJobConfig.IO_SORT_MB, 1);
              FileInputFormat.setMaxInputSplitSize(job, 900_000);
            }),
        program == Program.COMBINER ? List.of(MAP_OUTPUT_BYTES) : volumes());
  }

  @Test
  void aCombinerMayMarkSpoilAndLeaveItsValuesAsOnHadoop() throws Exception {
    assertSame(
        input(new Random(1), 3000),
        job -> {
          job.setCombinerClass(Erratic.class);
          job.getConfiguration().setBoolean("keep.order", true);
        },
        volumes());
  }

  /** Writes all that it sees, by steps that only its input decides. */
  static final class Erratic extends Reducer<Text, LongWritable, Text, LongWritable> {
    private final Random random = new Random(1);

    @Override
    protected void reduce(Text key, Iterable<LongWritable> all, Context context)
        throws IOException, InterruptedException {
      MarkableIterator<LongWritable> values = new MarkableIterator<>(all.iterator());
      Text first = new Text(key);
      int marked = random.nextInt(3);
      int step = 0;
      for (; values.hasNext() && random.nextInt(40) > 0; step++) {
        if (step == marked) {
          values.mark();
        }
        LongWritable value = values.next();
        context.write(first, new LongWritable(value.get() * 1000 + key.getLength()));
        // Hadoop marks by writing these objects out.
        if (step >= marked) {
          value.set(step);
          key.clear();
        }
      }
      if (step > marked && !values.hasNext()) {
        for (values.reset(); values.hasNext(); ) {
          context.write(first, values.next());
        }
      }
    }
  }

  @Test
  void repeatedRecordsReachACombinerFresh() throws Exception {
    assertSame(
        input(new Random(2), 130_000),
        job -> {
          job.setCombinerClass(Spoiling.class);
          job.setReducerClass(Programs.Sum.class);
        },
        List.of(COMBINE_INPUT_RECORDS, COMBINE_OUTPUT_RECORDS));
  }

  static final class Spoiling extends Reducer<Text, LongWritable, Text, LongWritable> {
    @Override
    protected void reduce(Text key, Iterable<LongWritable> values, Context context)
        throws IOException, InterruptedException {
      for (LongWritable value : values) {
        context.write(key, value);
        key.clear();
        value.set(-1);
      }
    }
  }

  @Test
  void aComparatorThatNeverSaysEqualKeepsDuplicatesApart() throws Exception {
    assertSame(
        input(new Random(1), 60_000),
        job -> {
          job.setMapOutputKeyClass(IntWritable.class);
          job.setSortComparatorClass(Programs.NeverEqual.class);
          job.setReducerClass(KeysOnly.class);
        },
        volumes());
  }

  @Test
  void recordsLargerThanTheBufferAndEmptyMapsPass() throws Exception {
    String giant = "g".repeat(3 << 20);
    assertSame(
        jobs.write("in.txt", "b 1\n%s 2\na 3\n%s 4\n".formatted(giant, giant).getBytes(UTF_8)),
        job -> {
          job.setNumReduceTasks(5);
          job.getConfiguration().setInt(MRJobConfig.IO_SORT_MB, 1);
          FileInputFormat.setMaxInputSplitSize(job, 2 << 20);
        },
        List.of(REDUCE_INPUT_RECORDS));
  }

  @Test
  void aCombinerFailureFailsTheJobEvenIfTheMapperSwallowsIt() throws Exception {
    Job job = job(input(new Random(1), 40_000), true, Program.TEXT.setup);
    job.getConfiguration().setInt(MRJobConfig.IO_SORT_MB, 1);
    job.setMapperClass(Swallowing.class);
    job.setCombinerClass(FailingOnce.class);
    job.setOutputFormatClass(NullOutputFormat.class);
    assertThat(job.waitForCompletion(false)).isFalse();
  }

  @Test
  void severalThreadsMayEmitAtOnce() throws Exception {
    assertSame(
        input(new Random(1), 30_000),
        job -> {
          job.setMapperClass(Threaded.class);
          job.getConfiguration().setInt(MRJobConfig.IO_SORT_MB, 1);
        },
        volumes());
  }

  static final class Threaded extends Mapper<LongWritable, Text, Text, LongWritable> {
    private final List<String> lines = new ArrayList<>();

    @Override
    protected void map(LongWritable offset, Text line, Context context) {
      lines.add(line.toString());
    }

    @Override
    protected void cleanup(Context context) throws InterruptedException {
      Callable<Void> emit =
          () -> {
            for (String line : lines) {
              context.write(new Text(line), new LongWritable(line.length()));
            }
            return null;
          };
      ExecutorService threads = Executors.newFixedThreadPool(4);
      threads.invokeAll(Collections.nCopies(8, emit));
      threads.shutdown();
    }
  }

  static final class KeysOnly extends Reducer<Object, LongWritable, Object, String> {
    @Override
    protected void reduce(Object key, Iterable<LongWritable> values, Context context)
        throws IOException, InterruptedException {
      context.write(key, "");
    }
  }

  static final class Swallowing extends Mapper<LongWritable, Text, Text, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context) {
      try {
        context.write(line, offset);
      } catch (Exception e) {
        context.getCounter("test", "swallowed").increment(1);
      }
    }
  }

  static final class FailingOnce extends Reducer<Text, LongWritable, Text, LongWritable> {
    @Override
    protected void setup(Context context) throws IOException {
      if (context.getCounter("test", "swallowed").getValue() == 0) {
        throw new IOException("the first spill fails");
      }
    }
  }
}
