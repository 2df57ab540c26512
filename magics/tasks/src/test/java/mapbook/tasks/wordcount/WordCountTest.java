package mapbook.tasks.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import mapbook.tasks.LocalJobs;
import mapbook.tasks.Maps;
import mapbook.tasks.RandomText;
import mapbook.tasks.count.Buckets;
import mapbook.tasks.count.Counts;
import mapbook.tasks.text.Source;
import mapbook.tasks.text.TextInput;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

class WordCountTest {
  private static final WordRules PLAIN = new WordRules(false, false, List.of(), 1);

  private LocalJobs jobs;

  @BeforeTry
  void makeFolder() throws IOException {
    jobs = new LocalJobs();
  }

  @AfterTry
  void removeFolder() {
    jobs.close();
  }

  private Job job(Path input, WordRules rules, boolean textbook) throws IOException {
    Job job = jobs.newJob();
    TextInput.setSources(job, List.of(new Source(LocalJobs.hadoop(input), "in")), UTF_8, false);
    WordCount.configure(job, rules, textbook);
    return job;
  }

  private Map<String, Long> count(String text, WordRules rules) throws Exception {
    return new Maps(job(jobs.write("a.txt", text.getBytes(UTF_8)), rules, false)).sums();
  }

  @Property(tries = 6, seed = "1", shrinking = ShrinkingMode.OFF)
  void theJobAgreesWithHadoopsWordCount(@ForAll Random random) throws Exception {
    for (int i = 0; i < 3; i++) {
      jobs.write("in/" + i, RandomText.of(random, random.nextInt(40_000)).getBytes(UTF_8));
    }
    Path input = jobs.folder.resolve("in");
    Job stock = jobs.newJob();
    FileInputFormat.addInputPath(stock, LocalJobs.hadoop(input));
    stock.setMapperClass(TokenCounterMapper.class);
    stock.setReducerClass(IntSumReducer.class);
    stock.setOutputKeyClass(Text.class);
    stock.setOutputValueClass(IntWritable.class);
    Job ours = job(input, PLAIN, random.nextInt(3) == 0);
    FileInputFormat.setMaxInputSplitSize(ours, 20_000 + random.nextInt(100_000));

    assertThat(jobs.parts(ours)).isEqualTo(jobs.parts(stock));
    for (Enum<?> counter :
        List.of(
            TaskCounter.MAP_INPUT_RECORDS,
            TaskCounter.REDUCE_INPUT_GROUPS,
            TaskCounter.REDUCE_OUTPUT_RECORDS)) {
      assertThat(ours.getCounters().findCounter(counter).getValue())
          .as(counter.name())
          .isEqualTo(stock.getCounters().findCounter(counter).getValue());
    }
    assertThat(ours.getCounters().findCounter(FileInputFormatCounter.BYTES_READ).getValue())
        .isEqualTo(org.apache.hadoop.fs.FileUtil.getDU(input.toFile()));
  }

  @Property(tries = 40, seed = "2", shrinking = ShrinkingMode.OFF)
  void bothMappersAgreeUnderAllRulesAndInLittleMemory(@ForAll Random random) throws Exception {
    byte[] text = RandomText.of(random, 1 << random.nextInt(18)).getBytes(UTF_8);
    Path input = jobs.write("a.txt", text);
    List<String> stop = random.nextBoolean() ? List.of("The a-b", "词") : List.of();
    WordRules rules =
        new WordRules(
            random.nextBoolean(),
            random.nextBoolean(),
            stop,
            random.nextBoolean() ? 1 : 2 + random.nextInt(2));
    Job fast = job(input, rules, false);
    FileInputFormat.setMaxInputSplitSize(fast, 1 + text.length / (1 + random.nextInt(9)));
    fast.getConfiguration().setLong(Counts.MEMORY, 1L << (10 + random.nextInt(16)));

    assertThat(new Maps(fast).sums()).isEqualTo(new Maps(job(input, rules, true)).sums());
  }

  @Property(tries = 6, seed = "3", shrinking = ShrinkingMode.OFF)
  void bucketsGiveTheLinesAndCountersOfTheSortedShuffle(@ForAll Random random) throws Exception {
    String text =
        RandomText.of(random, 1 << (8 + random.nextInt(12)))
            + " "
            + "long".repeat(random.nextInt(40_000));
    Path input = jobs.write("a.txt", text.getBytes(UTF_8));
    List<Job> both = List.of(job(input, PLAIN, false), job(input, PLAIN, false));
    long memory = 1L << (14 + random.nextInt(12));
    for (Job job : both) {
      FileInputFormat.setMaxInputSplitSize(job, 1 + text.length() / 2);
      job.getConfiguration().setLong(Counts.MEMORY, memory);
      job.setNumReduceTasks(2);
    }
    Buckets.use(both.get(1), 1L << (20 + random.nextInt(18)));
    assertThat(sortedLines(both.get(1))).isEqualTo(sortedLines(both.get(0)));
    for (TaskCounter counter :
        List.of(
            TaskCounter.MAP_OUTPUT_RECORDS,
            TaskCounter.REDUCE_INPUT_RECORDS,
            TaskCounter.REDUCE_INPUT_GROUPS,
            TaskCounter.REDUCE_OUTPUT_RECORDS)) {
      assertThat(both.get(1).getCounters().findCounter(counter).getValue())
          .as(counter.name())
          .isEqualTo(both.get(0).getCounters().findCounter(counter).getValue());
    }
  }

  private List<String> sortedLines(Job job) throws Exception {
    return Stream.of(String.join("", jobs.parts(job)).split("\n")).sorted().toList();
  }

  @Example
  void ngramsStayWithinALineAndLeapOverNoStopWord() throws Exception {
    assertThat(
            count(
                "to be  or\tnot to be\r\nthat\nis the question",
                new WordRules(false, false, List.of("the"), 2)))
        .isEqualTo(Map.of("to be", 2L, "be or", 1L, "or not", 1L, "not to", 1L));
  }

  @Example
  void lettersKeepTheirMarksAndStopwordsFollowTheSameRules() throws Exception {
    WordRules rules = new WordRules(true, true, List.of("DON'T"), 1);
    assertThat(count("Don't हिन्दी, CAFE\u0301_42 café ΟΔΟΣ οδος!", rules))
        .isEqualTo(Map.of("हिन्दी", 1L, "café", 2L, "42", 1L, "οδος", 2L));
  }

  @Example
  void aCorpusOnOneLineMayBeOfAnyLength() throws Exception {
    assertThat(count("one two ".repeat(9 << 20), PLAIN))
        .isEqualTo(Map.of("one", 9L << 20, "two", 9L << 20));
  }
}
