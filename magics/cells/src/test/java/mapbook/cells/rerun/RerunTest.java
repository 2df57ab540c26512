package mapbook.cells.rerun;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import mapbook.cells.TestNotebook;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RerunTest {
  @RegisterExtension static final TestNotebook NOTEBOOK = new TestNotebook();

  private static final Map<String, Long> FIRST = Map.of("ant", 2L, "bee", 1L);
  private static final Map<String, Long> SECOND = Map.of("cow", 1L, "ant", 3L);

  private static final String MEET =
      "mapbook.cells.rerun.Reruns.MEETING.await(60, TimeUnit.SECONDS);";

  @BeforeAll
  static void writeInput() {
    NOTEBOOK.write("one.txt", "ant bee\nant\n");
    NOTEBOOK.write("two.txt", "cow ant\nant\nant\n");
    NOTEBOOK.write("weeks/a.txt", "ant bee\n");
    NOTEBOOK.write("weeks/b.txt", "ant\n");
    NOTEBOOK.write("sales.csv", "city,amount\nOslo,1\nRome,2\nOslo,4\n");
    NOTEBOOK.write("cities.csv", "city,country\nOslo,NO\nRome,IT\n");
    NOTEBOOK.write("hidden/sales.csv", "city,amount\nRome,10\nRome,20\n");
    NOTEBOOK.write("hidden/cities.csv", "city,country\nRome,VA\n");
  }

  /** Every file of the notebook with its text and time, the trash included. */
  private static Map<Path, String> files() throws IOException {
    Map<Path, String> all = new TreeMap<>();
    try (Stream<Path> files = Files.walk(NOTEBOOK.folder())) {
      for (Path file : files.toList()) {
        all.put(
            file,
            Files.isDirectory(file)
                ? ""
                : Files.getLastModifiedTime(file) + Files.readString(file));
      }
    }
    return all;
  }

  private static Map<String, Long> rerun(String arguments) throws IOException {
    Map<Path, String> before = files();
    List<List<String>> rows = NOTEBOOK.rows("r");
    NOTEBOOK.cell("%rerun r " + arguments + " --as again");
    assertThat(files()).isEqualTo(before);
    assertThat(NOTEBOOK.rows("r")).isEqualTo(rows);
    return NOTEBOOK.counts("again");
  }

  @Test
  void builtInsTakeOtherFilesAndKeepTheirOptions() throws IOException {
    NOTEBOOK.cell("%wordcount weeks/a.txt weeks/b.txt --output counted --as r");
    assertThat(rerun("two.txt")).isEqualTo(SECOND);
    assertThat(rerun("weeks/b.txt=two.txt")).isEqualTo(Map.of("ant", 4L, "bee", 1L, "cow", 1L));
    NOTEBOOK.cell("%grep -i ANT one.txt --as r");
    assertThat(rerun("two.txt weeks"))
        .isEqualTo(Map.of("two.txt", 3L, "weeks/a.txt", 1L, "weeks/b.txt", 1L));
    NOTEBOOK.cell("%%wordcount --as r\nto be");
    assertThat(rerun("two.txt")).isEqualTo(SECOND);
    NOTEBOOK.cell("%rerun again one.txt --as third");
    assertThat(NOTEBOOK.counts("third")).isEqualTo(FIRST);
  }

  @Test
  void aResultKeepsItsCodeWhenItsClassesChange() throws IOException {
    String cell = "%%mapreduce --input one.txt --as NAME\n" + Reruns.WORDS;
    NOTEBOOK.cell(cell.replace("NAME", "r"));
    NOTEBOOK.cell(cell.replace("NAME", "doubled").replace("IntWritable(1)", "IntWritable(2)"));
    assertThat(rerun("two.txt")).isEqualTo(SECOND);
  }

  @Test
  void aChainWithPathsInItsSourceLeavesNoMark() throws IOException {
    NOTEBOOK.cell("%%mapreduce --as r\n" + Reruns.CHAIN);
    assertThat(NOTEBOOK.counts("r")).isEqualTo(Map.of("ant", 22L, "bee", 12L));
    assertThat(rerun("two.txt")).isEqualTo(Map.of("ant", 33L, "cow", 13L));
    assertThat(rerun("two.txt")).isEqualTo(Map.of("ant", 33L, "cow", 13L));
  }

  @Test
  void aDriverReadsWhatItsOwnTasksWrote() {
    NOTEBOOK.cell("%%mapreduce --as r\n" + Reruns.CHAIN);
    assertThat(NOTEBOOK.cell("%rerun r two.txt").printed()).contains("last cow");
  }

  @Test
  void javaIoSeesTheSameFilesAsHadoop() throws IOException {
    NOTEBOOK.write("log.txt", "");
    NOTEBOOK.cell(
        "%%mapreduce --as r\n"
            + Reruns.driver(
                """
                if (new File("io").exists()) {
                  Files.walk(Paths.get("io")).sorted(Comparator.reverseOrder()).map(java.nio.file.Path::toFile).forEach(File::delete);
                }
                count("io", "one.txt");
                String counts = new Scanner(new File("io/part-r-00000")).nextLine();
                try (Writer log = new FileWriter("log.txt", true)) {
                  log.write(counts + " of " + Files.readAllLines(Paths.get("one.txt")).size() + ";");
                }
                System.out.println(Files.readString(Paths.get("log.txt")));
                new File("made/deep").mkdirs();
                new PrintWriter("made/deep/" + counts.substring(4)).close();
                """));
    assertThat(rerun("two.txt")).isEqualTo(SECOND);
    assertThat(NOTEBOOK.cell("%rerun r two.txt").printed()).contains("ant\t2 of 2;ant\t3 of 3;");
  }

  @Test
  void aProgramThatDeletesItsInputDeletesACopy() throws IOException {
    NOTEBOOK.write("used.txt", "bee\n");
    NOTEBOOK.cell(
        "%%mapreduce --as r\n"
            + Reruns.driver(
                "count(\"ate\", \"used.txt\"); files.delete(new Path(\"used.txt\"), true);"));
    assertThat(rerun("two.txt")).isEqualTo(SECOND);
  }

  @Test
  void aProgramForAnotherClusterAndALoopRunAgain() throws IOException {
    NOTEBOOK.write("hdfs/in/one.txt", "ant bee\nant\n");
    NOTEBOOK.cell(
        "%%mapreduce --as r --here\n"
            + Reruns.driver(
                """
      Path rounds = new Path("hdfs://namenode:9000/rounds");
      rounds.getFileSystem(new Configuration()).delete(rounds, true);
      count(rounds + "/0", "hdfs://namenode:9000/in");
      long size = rounds.getFileSystem(new Configuration()).getContentSummary(new Path("hdfs://namenode:9000/in")).getLength();
      for (int round = 1; round < size / 4 - 1; round++) count(rounds + "/" + round, "hdfs://namenode:9000/in");
      count("hdfs://namenode:9000/all", rounds + "/*");
      """));
    assertThat(NOTEBOOK.counts("r")).containsEntry("ant", 2L);
    assertThat(rerun("two.txt")).isEqualTo(Map.of("ant", 3L, "cow", 3L, "1", 3L, "3", 3L));
  }

  @Test
  void aMapperOfFieldsKeepsItsTablesOptions() throws IOException {
    NOTEBOOK.cell("%table named sales.csv --columns 'town, euros'");
    NOTEBOOK.cell(
        """
      %%mapreduce --input {named} --as r --columns 'town, total'
      class Euros extends Mapper<LongWritable, Fields, Text, LongWritable> {
        protected void map(LongWritable at, Fields row, Context out) throws IOException, InterruptedException {
          out.write(new Text(row.getString("town")), new LongWritable(row.getLong("euros")));
        }
      }
      class Total extends LongSumReducer<Text> {}""");
    assertThat(rerun("hidden/sales.csv")).isEqualTo(Map.of("Rome", 30L));
    assertThat(NOTEBOOK.result("again").table().columnNames()).containsExactly("town", "total");
    NOTEBOOK.cell(
        "%%sql --as r\nselect city, count(*) from 'sales.csv' a join './sales.csv' b using (city) group by 1");
    assertThat(rerun("hidden/sales.csv")).isEqualTo(Map.of("Rome", 4L));
  }

  @Test
  void oneInputMayHoldTheOther() throws IOException {
    NOTEBOOK.cell("%%mapreduce --as r\n" + Reruns.driver("count(\"whole\", \"weeks\");"));
    assertThat(rerun("weeks/b.txt")).isEqualTo(Map.of("ant", 1L));
    assertThat(rerun("weeks/b.txt two.txt")).isEqualTo(Map.of("ant", 4L, "cow", 1L));
    NOTEBOOK.cell("%%mapreduce --as r\n" + Reruns.driver("count(\"part\", \"weeks/b.txt\");"));
    assertThat(rerun("weeks")).isEqualTo(FIRST);
    assertThat(rerun("{r}")).isEqualTo(Map.of("ant", 1L, "1", 1L));
  }

  @Test
  void aDriverThatListsItsFolderListsTheOther() throws IOException {
    NOTEBOOK.write("others/c.txt", "cow ant\nant\nant\n");
    NOTEBOOK.cell(
        "%%mapreduce --as r\n"
            + Reruns.driver(
                "count(\"listed\", Stream.of(files.listStatus(new Path(\"weeks\"))).map(file -> file.getPath().toUri().getPath()).toArray(String[]::new));"));
    assertThat(rerun("others")).isEqualTo(SECOND);
    assertThat(rerun("two.txt")).isEqualTo(SECOND);
  }

  @Test
  void aCachedFileIsReplacedByItsName() throws IOException {
    NOTEBOOK.write("skip.txt", "bee");
    NOTEBOOK.write("other-skip.txt", "ant");
    NOTEBOOK.cell(
        "%%streaming --input one.txt --as r\n--- mapper\n#!/bin/sh\ntr ' ' '\\n' | grep -vf skip.txt\n"
            + Reruns.COUNTING);
    assertThat(rerun("two.txt")).isEqualTo(SECOND);
    assertThat(rerun("two.txt skip.txt=other-skip.txt")).isEqualTo(Map.of("cow", 1L));
  }

  @Test
  void streamingsCommandLineKeepsItsOutput() throws IOException {
    NOTEBOOK.write("count.sh", Reruns.COUNTING.substring(Reruns.COUNTING.indexOf('#')));
    NOTEBOOK.cell(
        "%mapred streaming -input one.txt -output streamed --overwrite --as r -mapper 'fmt -1' -reducer count.sh");
    assertThat(rerun("two.txt --splits 3")).isEqualTo(SECOND);
    assertThat(NOTEBOOK.result("again").counter("TOTAL_LAUNCHED_MAPS")).isGreaterThan(2);
  }

  @Test
  void aQueryKeepsItsValuesAndTakesTablesByName() throws IOException {
    NOTEBOOK.bind("least", 0);
    NOTEBOOK.cell("%table sales sales.csv");
    NOTEBOOK.cell(
        "%%sql --as r\nselect country, sum(amount) from sales join 'cities.csv' using (city) where amount > {least} group by 1");
    NOTEBOOK.bind("least", 15);
    NOTEBOOK.cell("%table sales cities.csv");
    assertThat(rerun("hidden/sales.csv")).isEqualTo(Map.of("IT", 30L));
    assertThat(rerun("hidden")).isEqualTo(Map.of("VA", 30L));
    assertThat(rerun("./sales.csv=hidden/sales.csv --splits 2")).isEqualTo(Map.of("IT", 30L));
    NOTEBOOK.failing("%rerun r two.txt", "sales.csv and cities.csv", "%rerun r sales.csv=two.txt");
  }

  @Test
  void resultsOfEarlierCellsAreMadeAnewUnlessOneIsGiven() throws IOException {
    NOTEBOOK.cell("%wordcount one.txt --as words");
    NOTEBOOK.cell("%%sql --as r\nselect word, count * 10 from words");
    assertThat(rerun("two.txt")).isEqualTo(Map.of("cow", 10L, "ant", 30L));
    NOTEBOOK.cell("%wordcount weeks/b.txt --as few");
    assertThat(rerun("{few}")).isEqualTo(Map.of("ant", 10L));
    NOTEBOOK.cell(
        "%%mapreduce --as r -- {words}\n" + Reruns.driver("count(\"of-words\", args[0]);"));
    assertThat(rerun("two.txt")).isEqualTo(Map.of("cow", 1L, "ant", 1L, "1", 1L, "3", 1L));
    assertThat(NOTEBOOK.counts("words")).isEqualTo(FIRST);
  }

  @Test
  void moreSplitsExposeAWrongCombiner() throws IOException {
    NOTEBOOK.cell(
        "%%mapreduce --input two.txt --as r --combiner Tally --reducer Sum\n"
            + Reruns.WORDS
            + """
            class Tally extends Reducer<Text, IntWritable, Text, IntWritable> {
              protected void reduce(Text word, Iterable<IntWritable> ones, Context out) throws IOException, InterruptedException {
                int all = 0;
                for (IntWritable one : ones) all++;
                out.write(word, new IntWritable(all < 2 && word.toString().equals("ant") ? 0 : all));
              }
            }""");
    assertThat(rerun("")).isEqualTo(SECOND);
    assertThat(rerun("--splits 4")).containsEntry("ant", 0L);
  }

  @Test
  void aJobInTheBackgroundKeepsItsOwnFiles() throws IOException {
    NOTEBOOK.cell(
        "%%mapreduce --as r\n"
            + Reruns.driver(
                "count(\"fore\", \"one.txt\"); if (files.getFileStatus(new Path(\"one.txt\")).getLen() > 12) { "
                    + MEET
                    + MEET
                    + "}"));
    NOTEBOOK.cell(
        "%%mapreduce --as back --background\n"
            + Reruns.driver(
                "count(\"back1\", \"one.txt\"); "
                    + MEET
                    + "count(\"back2\", \"one.txt\");"
                    + MEET));
    NOTEBOOK.cell("%rerun r two.txt --as again");
    assertThat(NOTEBOOK.counts("again")).isEqualTo(SECOND);
    assertThat(NOTEBOOK.counts("back")).isEqualTo(FIRST);
    assertThat(NOTEBOOK.read("back2/part-r-00000")).isEqualTo("ant\t2\nbee\t1\n");
  }

  @Test
  void whatCannotBeRerunSaysWhy() {
    NOTEBOOK.failing("%rerun nothing two.txt", "There is no result nothing");
    NOTEBOOK.bind("number", 3);
    NOTEBOOK.failing("%rerun number two.txt", "does not hold the result");
    NOTEBOOK.cell("%%sql --as r\nselect 'ant' word, 3 n");
    NOTEBOOK.failing("%rerun r two.txt", "given no file");
    NOTEBOOK.cell(
        "%%mapreduce --input one.txt --as r\n"
            + Reruns.WORDS.replace("IntWritable(1)", "IntWritable(1 / word.indexOf('c'))"));
    NOTEBOOK.failing(
        "%rerun r two.txt",
        "Line 4 of the cell behind r: ArithmeticException", "two.txt at byte 0");
    NOTEBOOK.cell("%wordcount one.txt --as r");
    NOTEBOOK.failing("%rerun r gone.txt", "There is no input gone.txt");
    NOTEBOOK.failing("%rerun r sales.csv=two.txt", "did not read sales.csv", "one.txt");
    NOTEBOOK.failing("%rerun r two.txt --as r", "another Java variable");
  }
}
