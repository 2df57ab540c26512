package mapbook.jobs.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import eu.maveniverse.maven.mima.context.Context;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.TIPStatus;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskReport;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the embedded engine has of a cluster: attempts, timeouts, reports and live counters. */
@Timeout(120)
class AttemptsTest {
  private static final List<String> ALL =
      List.of("a\t1", "aa\t1", "b\t1", "bb\t1", "c\t1", "cc\t1", "d\t1", "dd\t1");

  @TempDir Path folder;
  private Job job;

  /** Goes wrong at the key that the job names for this phase, in its first few attempts. */
  private static void misbehave(TaskAttemptContext task, Text key)
      throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    String phase = task.getTaskAttemptID().getTaskType().name();
    int attempt = task.getTaskAttemptID().getId();
    if (!key.toString().matches(conf.get("bad." + phase, ""))
        || attempt >= conf.getInt("bad.attempts", 1)) {
      return;
    }
    switch (conf.get("bad.way", "throw")) {
      case "hang" -> Thread.sleep(Long.MAX_VALUE);
      case "dawdle" -> {
        for (int i = 0; i < 150; i++) {
          task.progress();
          Thread.sleep(20);
        }
      }
      default -> throw new IOException("flaky " + key + " in attempt " + attempt);
    }
  }

  static class Lines extends Mapper<Object, Text, Text, LongWritable> {
    @Override
    protected void map(Object at, Text line, Context out) throws IOException, InterruptedException {
      out.getCounter("own", "mapped").increment(1);
      out.write(line, new LongWritable(1));
      misbehave(out, line);
    }
  }

  static class Copy extends Reducer<Text, LongWritable, Text, LongWritable> {
    @Override
    protected void reduce(Text key, Iterable<LongWritable> values, Context out)
        throws IOException, InterruptedException {
      out.getCounter("own", "reduced").increment(1);
      super.reduce(key, values, out);
      misbehave(out, key);
    }
  }

  static class Totals extends Reducer<Text, LongWritable, Text, LongWritable> {
    @Override
    public void run(Context out) throws IOException, InterruptedException {
      var counters = new Cluster(out.getConfiguration()).getJob(out.getJobID()).getCounters();
      for (var counter :
          List.of(
              counters.findCounter("own", "mapped"),
              counters.findCounter(TaskCounter.MAP_INPUT_RECORDS))) {
        out.write(new Text(counter.getName()), new LongWritable(counter.getValue()));
      }
    }
  }

  @BeforeEach
  void writeInput() throws IOException {
    Path input = Files.createDirectory(folder.resolve("in"));
    for (String name : List.of("a", "b", "c", "d")) {
      Files.writeString(input.resolve(name + ".txt"), name + "\n" + name + name + "\n");
    }
  }

  /** Each setting is KEY=VALUE. */
  private Runs.Ran run(boolean stock, String... settings) throws Exception {
    return Runs.run(
        stock,
        () -> {
          job = Job.getInstance();
          job.setMapperClass(Lines.class);
          job.setReducerClass(Copy.class);
          job.setOutputKeyClass(Text.class);
          job.setOutputValueClass(LongWritable.class);
          FileInputFormat.addInputPath(job, new org.apache.hadoop.fs.Path(folder + "/in"));
          FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(folder + "/out"));
          for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            job.getConfiguration().set(parts[0], parts[1]);
          }
          return job.waitForCompletion(false);
        });
  }

  private List<String> output() throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder.resolve("out"))) {
      for (Path file : files.toList()) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines.stream().sorted().toList();
  }

  private long own(String counter) throws IOException {
    return job.getCounters().findCounter("own", counter).getValue();
  }

  private long counted(Enum<?> counter) throws IOException {
    return job.getCounters().findCounter(counter).getValue();
  }

  @Test
  void noThreadOfATaskOutlivesItsJob() throws Exception {
    String id = run(false, "bad.MAP=bb", "mapreduce.map.maxattempts=2").job().plan().id();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().contains(id.replace("job", "Task attempt"))) {
        thread.join(10_000);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
    assertThat(output()).isEqualTo(ALL);
  }

  @Test
  void aTaskIsTriedOnceUnlessTheJobAsksForMore() {
    assertThatThrownBy(() -> run(false, "bad.MAP=bb")).hasMessageContaining("bb in attempt 0");
    assertThatThrownBy(() -> run(false, "bad.REDUCE=bb")).hasMessageContaining("bb in attempt 0");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void failedAttemptsLeaveNeitherOutputNorCounts(boolean stock) throws Exception {
    Runs.Ran ran =
        run(
            stock,
            "bad.MAP=bb",
            "bad.REDUCE=cc",
            "bad.attempts=2",
            "mapreduce.map.maxattempts=3",
            "mapreduce.reduce.maxattempts=3");

    assertThat(output()).isEqualTo(ALL);
    assertThat(List.of(own("mapped"), own("reduced"), counted(TaskCounter.REDUCE_OUTPUT_RECORDS)))
        .containsOnly(8L);
    assertThat(List.of(counted(JobCounter.NUM_FAILED_MAPS), counted(JobCounter.NUM_FAILED_REDUCES)))
        .containsOnly(2L);
    assertThat(counted(JobCounter.TOTAL_LAUNCHED_MAPS)).isEqualTo(6);
    assertThat(ran.job().progress().tasks())
        .extracting(task -> task.failures().size())
        .containsExactlyInAnyOrder(0, 0, 0, 2, 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "2"})
  void aRetriedMapOfAMapOnlyJobWritesOnce(String algorithm) throws Exception {
    run(
        false,
        "bad.MAP=bb|dd",
        "mapreduce.map.maxattempts=2",
        "mapreduce.job.reduces=0",
        "mapreduce.fileoutputcommitter.algorithm.version=" + algorithm);

    assertThat(output()).isEqualTo(ALL);
  }

  @Test
  void theLastAttemptsFailureFailsTheJob() {
    assertThatThrownBy(
            () -> run(false, "bad.MAP=bb", "bad.attempts=9", "mapreduce.map.maxattempts=3"))
        .hasMessageContaining("bb in attempt 2");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"MAP", "REDUCE"})
  void aSilentTaskTimesOut(String phase) {
    assertThatThrownBy(
            () -> run(false, "bad." + phase + "=bb", "bad.way=hang", "mapreduce.task.timeout=500"))
        .hasMessageContainingAll("no progress for 500 ms", "mapreduce.task.timeout");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void anAttemptThatTimedOutIsRetried() throws Exception {
    run(
        false,
        "bad.MAP=bb",
        "bad.way=hang",
        "mapreduce.task.timeout=1000",
        "mapreduce.map.maxattempts=4");

    assertThat(output()).isEqualTo(ALL);
    assertThat(own("mapped")).isEqualTo(8);
    assertThat(counted(JobCounter.NUM_FAILED_MAPS)).isPositive();
  }

  @Test
  void aTaskThatReportsProgressOutlastsTheTimeout() throws Exception {
    run(false, "bad.MAP=bb", "bad.way=dawdle", "mapreduce.task.timeout=1500");

    assertThat(output()).isEqualTo(ALL);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aShareOfTheMapsMayFailAndTheirSplitsAreNamed(boolean stock) throws Exception {
    Runs.Ran ran = run(stock, "bad.MAP=bb", "mapreduce.map.failures.maxpercent=25");

    assertThat(output()).isEqualTo(ALL.stream().filter(row -> !row.startsWith("b")).toList());
    assertThat(own("mapped")).isEqualTo(6);
    assertThat(ran.job().progress().note())
        .contains("1 of 4 map tasks failed", "b.txt")
        .doesNotContain("a.txt");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void reducersEndThoughEveryMapHasFailed(boolean stock) throws Exception {
    Runs.Ran ran = run(stock, "bad.MAP=..", "mapreduce.map.failures.maxpercent=100");

    assertThat(output()).isEmpty();
    assertThat(ran.job().progress().note()).contains("4 of 4 map tasks failed");
  }

  @Test
  void moreFailuresThanTheShareFailTheJob() {
    assertThatThrownBy(() -> run(false, "bad.MAP=bb|cc", "mapreduce.map.failures.maxpercent=49"))
        .hasMessageContaining("flaky");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aShareOfTheReducersMayFailAndTheirPartitionsAreNamed() throws Exception {
    Runs.Ran ran =
        run(
            false,
            "bad.REDUCE=d",
            "mapreduce.job.reduces=2",
            "mapreduce.reduce.failures.maxpercent=50");

    assertThat(ran.job().progress().note()).contains("1 of 2 reduce tasks failed", "partition 1");
    assertThat(output()).containsExactly("a\t1", "c\t1");
  }

  @Test
  void aDriverGetsReportsEventsAndDiagnostics() throws Exception {
    run(false, "bad.MAP=bb", "mapreduce.map.maxattempts=2");

    TaskReport[] maps = job.getTaskReports(TaskType.MAP);
    assertThat(maps).extracting(TaskReport::getCurrentStatus).containsOnly(TIPStatus.COMPLETE);
    assertThat(maps)
        .extracting(map -> map.getTaskCounters().findCounter("own", "mapped").getValue())
        .containsExactly(2L, 2L, 2L, 2L);
    assertThat(maps)
        .filteredOn(map -> map.getDiagnostics().length > 0)
        .extracting(map -> map.getSuccessfulTaskAttemptId().getId())
        .containsExactly(1);
    assertThat(job.getTaskReports(TaskType.REDUCE)).hasSize(1);

    TaskCompletionEvent[] events = job.getTaskCompletionEvents(0, 100);
    assertThat(events).hasSize(6);
    List<TaskCompletionEvent> failed =
        Stream.of(events)
            .filter(event -> event.getStatus() == TaskCompletionEvent.Status.FAILED)
            .toList();
    assertThat(failed).hasSize(1);
    assertThat(job.getTaskDiagnostics(failed.get(0).getTaskAttemptId()))
        .singleElement()
        .asString()
        .contains("flaky bb in attempt 0");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aReducerReadsTheCountersOfTheMapsThatSucceeded(boolean stock) throws Exception {
    run(
        stock,
        "bad.MAP=bb",
        "mapreduce.map.maxattempts=2",
        "mapreduce.job.reduce.class=" + Totals.class.getName());

    assertThat(output()).containsExactly("MAP_INPUT_RECORDS\t8", "mapped\t8");
  }

  @Test
  void settingsThatNeedAClusterAreNamedOnceUnlessTheyAreOff() throws Exception {
    Runs.Ran ran =
        run(
            false,
            "mapreduce.map.speculative=true",
            "mapreduce.reduce.speculative=false",
            "mapreduce.map.memory.mb=4096");

    assertThat(ran.notes())
        .singleElement()
        .asString()
        .contains("mapreduce.map.speculative", "mapreduce.map.memory.mb", "%cluster start")
        .doesNotContain("reduce.speculative");
  }

  @Test
  void aJobThatChoosesNothingGetsNoNote() throws Exception {
    assertThat(run(false).notes()).isEmpty();
  }
}
