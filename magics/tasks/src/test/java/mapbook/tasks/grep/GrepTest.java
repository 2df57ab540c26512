package mapbook.tasks.grep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mapbook.tasks.LocalJobs;
import mapbook.tasks.Maps;
import mapbook.tasks.RandomText;
import mapbook.tasks.grep.Search.Flag;
import mapbook.tasks.text.BadInput;
import mapbook.tasks.text.Source;
import mapbook.tasks.text.TextInput;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.RegexMapper;

class GrepTest {
  private LocalJobs jobs;

  @BeforeTry
  void makeFolder() throws IOException {
    jobs = new LocalJobs();
  }

  @AfterTry
  void removeFolder() {
    jobs.close();
  }

  private Job job(String pattern, Grep.By by, boolean textbook, Flag... flags) throws IOException {
    Job job = jobs.newJob();
    Source source = new Source(LocalJobs.hadoop(jobs.folder.resolve("in")), "in");
    TextInput.setSources(job, List.of(source), UTF_8, false);
    Grep.configure(job, new Search(pattern, Set.of(flags)), by, textbook);
    return job;
  }

  @Property(tries = 8, seed = "1", shrinking = ShrinkingMode.OFF)
  void linesAreNumberedAndOrderedAcrossSplitsAndReducers(@ForAll Random random) throws Exception {
    boolean invert = random.nextInt(3) == 0;
    StringBuilder expected = new StringBuilder();
    long lineCount = 0;
    for (int file = 0; file < 4; file++) {
      String text = RandomText.of(random, random.nextInt(1500));
      jobs.write("in/" + file, text.getBytes(UTF_8));
      List<String> lines = text.lines().toList();
      lineCount += lines.size();
      for (int i = 0; i < lines.size(); i++) {
        if (lines.get(i).contains("whale") != invert) {
          expected.append("in/%d\t%d\t%s\n".formatted(file, i + 1, lines.get(i)));
        }
      }
    }
    Flag flag = invert ? Flag.INVERT : Flag.FIXED;
    Job job = job("whale", Grep.By.LINE, random.nextInt(3) == 0, flag);
    FileInputFormat.setMaxInputSplitSize(job, 600 + random.nextInt(1500));
    job.setNumReduceTasks(1 + random.nextInt(3));

    assertThat(String.join("", jobs.parts(job))).isEqualTo(expected.toString());
    assertThat(job.getCounters().findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue())
        .isEqualTo(lineCount);
  }

  @Property(tries = 15, seed = "2", shrinking = ShrinkingMode.OFF)
  void countsAgreeWithHadoopsRegexMapperAndTheTextbook(@ForAll Random random) throws Exception {
    jobs.write("in/a", RandomText.of(random, 80_000).getBytes(UTF_8));
    String pattern = List.of("wh(a|e)le|词", "[a-z]+_", "(?iu)the\\s?k").get(random.nextInt(3));
    Job stock = jobs.newJob();
    FileInputFormat.addInputPath(stock, LocalJobs.hadoop(jobs.folder.resolve("in")));
    stock.setMapperClass(RegexMapper.class);
    stock.getConfiguration().set(RegexMapper.PATTERN, "(?U)" + pattern);
    Job matches = job(pattern, Grep.By.MATCH, random.nextInt(3) == 0);
    Job files = job(pattern, Grep.By.FILE, false, Flag.INVERT);
    FileInputFormat.setMaxInputSplitSize(matches, 5000 + random.nextInt(200_000));
    FileInputFormat.setMaxInputSplitSize(files, 5000 + random.nextInt(200_000));

    assertThat(new Maps(matches).sums()).isNotEmpty().isEqualTo(new Maps(stock).sums());
    assertThat(new Maps(files).sums())
        .isEqualTo(new Maps(job(pattern, Grep.By.FILE, true, Flag.INVERT)).sums());
  }

  @Example
  void wordsEndAtUnicodeLettersAndFixedTextIsNoPattern() throws Exception {
    jobs.write("in/a", "café caf ${x} a.c abc c++".getBytes(UTF_8));
    assertThat(new Maps(job("caf|c\\+\\+", Grep.By.MATCH, false, Flag.WORD)).sums())
        .isEqualTo(Map.of("caf", 1L, "c++", 1L));
    assertThat(new Maps(job(" ${x} a.", Grep.By.MATCH, false, Flag.FIXED)).sums())
        .isEqualTo(Map.of(" ${x} a.", 1L));
  }

  @Example
  void aPatternThatOverflowsTheStackSaysHowToAdviceIt() throws Exception {
    jobs.write("in/a", new Text("ab".repeat(1_000_000) + "c").copyBytes());
    assertThatThrownBy(() -> new Maps(job("(a|b|xy)*(?=c)", Grep.By.MATCH, false)))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("[ab]*");
  }

  @Example
  void aPatternOnWhichJavaBacktracksForEverGetsItsAnswer() throws Exception {
    jobs.write(
        "in/a", ("a".repeat(200) + "!\n" + "a".repeat(29) + "\n" + "a".repeat(30)).getBytes(UTF_8));
    assertThat(new Maps(job("(.*a){30}$", Grep.By.FILE, false)).sums())
        .isEqualTo(Map.of("in/a", 1L));
  }

  @Example
  void linesThatAreNotAsciiNeedNoBacktrackingEither() throws Exception {
    jobs.write("in/a", ("я词".repeat(200) + "!\n" + "я词".repeat(30)).getBytes(UTF_8));
    assertThat(new Maps(job("(.*词){30}$", Grep.By.FILE, false)).sums())
        .isEqualTo(Map.of("in/a", 1L));
  }

  @Example
  void aPatternThatTellsTooManyCharactersApartIsLeftToTheRegex() throws Exception {
    List<String> words =
        IntStream.range(0, 300).mapToObj(i -> Character.toString('一' + i)).toList();
    jobs.write(
        "in/a", (String.join("!\n", words) + "!\n" + String.join("\n", words)).getBytes(UTF_8));
    assertThat(new Maps(job("^(" + String.join("|", words) + ")$", Grep.By.FILE, false)).sums())
        .isEqualTo(Map.of("in/a", 300L));
  }

  @Example
  void noLineIsLostWhereTheTextCallsForAnotherFinder() throws Exception {
    String easy = ("-".repeat(99) + "\n").repeat(15_000);
    String hard = ("zqx、".repeat(20) + "\n").repeat(15_000);
    String hits = "zqxk zqxj\nzqx\u3000\nzqx \n";
    jobs.write("in/a", (easy + hits + hard + hits).repeat(2).getBytes(UTF_8));
    assertThat(new Maps(job("zqx[jk]", Grep.By.FILE, false)).sums()).isEqualTo(Map.of("in/a", 4L));
    assertThat(new Maps(job("x\\s$", Grep.By.FILE, false)).sums()).isEqualTo(Map.of("in/a", 8L));
  }

  @Example
  void aPatternWithTooManyStatesIsLeftToTheRegex() throws Exception {
    Random random = new Random(3);
    StringBuilder text = new StringBuilder();
    random.ints(200_000, 0, 41).forEach(n -> text.append(n == 0 ? '\n' : n % 2 == 0 ? 'a' : 'b'));
    jobs.write("in/a", text.toString().getBytes(UTF_8));
    assertThat(new Maps(job("a[ab]{14}$", Grep.By.FILE, false)).sums())
        .isNotEmpty()
        .isEqualTo(new Maps(job("a[ab]{14}$", Grep.By.FILE, true)).sums());
  }

  @Example
  void aRunawayRegexStopsWhenItsThreadIsInterrupted() throws Exception {
    jobs.write("in/a", ("a".repeat(200) + "!").getBytes(UTF_8));
    Job job = job("(.*a){30}\\1$", Grep.By.FILE, false);
    FutureTask<Maps> task = new FutureTask<>(() -> new Maps(job));
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    while (!task.isDone()
        && Stream.of(thread.getStackTrace())
            .noneMatch(frame -> frame.getClassName().equals(LineMatcher.class.getName()))) {
      Thread.sleep(20);
    }
    thread.interrupt();
    assertThatThrownBy(() -> task.get(60, TimeUnit.SECONDS))
        .hasCauseInstanceOf(InterruptedException.class);
  }
}
