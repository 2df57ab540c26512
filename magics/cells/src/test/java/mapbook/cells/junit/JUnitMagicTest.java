package mapbook.cells.junit;

import static org.assertj.core.api.Assertions.assertThat;

import mapbook.cells.TestNotebook;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JUnitMagicTest {
  @RegisterExtension static final TestNotebook NOTEBOOK = new TestNotebook();

  @BeforeAll
  static void runPrograms() {
    NOTEBOOK.write("in.txt", "ant\n");
    NOTEBOOK.cell(
        """
        %%mapreduce --input in.txt
        class Words extends Mapper<LongWritable, Text, Text, IntWritable> {
          enum Lines { EMPTY }
          static int calls;
          private final Text word = new Text();
          protected void map(LongWritable at, Text line, Context out) throws IOException, InterruptedException {
            calls++;
            if (line.getLength() == 0) out.getCounter(Lines.EMPTY).increment(1);
            if (line.find("quit") == 0) System.exit(0);
            for (String each : line.toString().split(out.getConfiguration().get("gap", " +"))) {
              word.set(each);
              if (!each.isEmpty()) out.write(word, new IntWritable(100 / (each.length() - 1)));
            }
          }
        }
        class Sum extends IntSumReducer<Text> {}
        class Test {}
        class Stack { int height = 7; }""");
    NOTEBOOK.cell(
        """
        %%source
        class Largest extends Reducer<Text, IntWritable, Text, DoubleWritable> {
          protected void reduce(Text key, Iterable<IntWritable> values, Context out) throws IOException, InterruptedException {
            IntWritable kept = null;
            for (IntWritable value : values) if (kept == null || value.get() > kept.get()) kept = value;
            out.write(key, new DoubleWritable(kept.get() * 0.1));
          }
        }
        class Old extends MapReduceBase implements Mapper<LongWritable, Text, NullWritable, Text> {
          private String file;
          public void configure(JobConf job) { file = job.get("map.input.file"); }
          public void map(LongWritable at, Text line, OutputCollector<NullWritable, Text> out, Reporter reporter) throws IOException {
            reporter.incrCounter("Lines", "READ", 1);
            out.collect(NullWritable.get(), new Text(file + "@" + at));
          }
        }
        class OldSum extends org.apache.hadoop.mapred.lib.LongSumReducer<Text> {}
        class Sales extends org.apache.hadoop.mapreduce.Mapper<LongWritable, Fields, Text, LongWritable> {
          protected void map(LongWritable at, Fields row, Context out) throws IOException, InterruptedException {
            out.write(new Text(row.getString("city")), new LongWritable(row.getLong("amount")));
          }
        }""");
  }

  private static String tests(String members) {
    return "%%junit\nclass SomeTest {\n" + members + "\n}";
  }

  private static void failing(String statement, String... words) {
    NOTEBOOK.failing(tests("@Test void it() {\n" + statement + ";\n}"), words);
  }

  @Test
  void theDriverFeedsTasksOfBothApis() {
    String cell =
        tests(
            """
            @Test void words() {
              TaskDriver.of(new Words()).set("gap", ",").lines("to,ant", "").run().assertRecords("to", 100, "ant", 50).assertCounter("EMPTY", 1);
              assertEquals(2, Words.calls);
              assertEquals(7, new Stack().height);
            }
            @Test void sums() {
              Emitted sums = TaskDriver.of(new Sum()).record("b", 1, 2).record("a", 4).run();
              assertEquals(List.of("b\\t3", "a\\t4"), sums.assertRecordsInAnyOrder("a", 4, new Text("b"), new IntWritable(3)).lines());
              TaskDriver.of(new Largest()).record("a", 3).run().assertRecords("a", 0.3);
              TaskDriver.of(new Sum()).run().assertRecords();
            }
            @Test void oldApi() {
              assertEquals(2, TaskDriver.of(new Old()).file("f").lines("é", "b").run().assertRecords(null, "f@0", null, "f@3").counter("Lines", "READ"));
              TaskDriver.of(new OldSum()).record("a", 1, 2).run().assertRecords("a", 3);
            }
            @ParameterizedTest @ValueSource(ints = {1, 2}) void rows(int amount) {
              TaskDriver.of(new Sales()).row(Map.of("city", "Oslo", "amount", amount)).run().assertRecords("Oslo", amount);
            }
            @Disabled @Test void later() {}""");
    for (int run = 0; run < 2; run++) {
      assertThat(NOTEBOOK.cell(cell).text())
          .contains("✓ words", "✓ rows [2] 2", "○ later", "6 tests: 5 passed, 1 skipped");
    }
  }

  @Test
  void aFailureShowsItsLineAndTheDifference() {
    failing(
        "TaskDriver.of(new Words()).lines(\"to be\\tor\").run().assertRecords(\"to\", 100, \"be\", 100)",
        "it failed.\nLine 4 of this cell: Words emitted other records.",
        "missing:    (\"be\", 100)",
        "unexpected: (\"be\\tor\", 25)");
    failing(
        "TaskDriver.of(new Words()).lines(\"to be\").run().assertRecords(\"be\", 100, \"to\", 100)",
        "in another order");
    failing(
        "TaskDriver.of(new Sum()).record(\"a\", 1).run().assertRecords(\"a\", \"1\")",
        "missing:    (\"a\", \"1\")",
        "unexpected: (\"a\", 1)");
    failing(
        "TaskDriver.of(new Words()).lines(\"a\").run()",
        "Line 12 of the cell with Words: ArithmeticException",
        "while mapping input.txt at byte 0: \"a\"");
    failing("TaskDriver.of(new Sum()).record(\"a\", \"many\")", "takes the type IntWritable");
    failing("assertEquals(2, 3)", "Line 4 of this cell: expected: <2> but was: <3>");
    failing("assert 2 == 3 : \"not so\"", "not so");
  }

  @Test
  void aReducerThatKeepsAValueFailsAsInAJob() {
    failing(
        "TaskDriver.of(new Largest()).record(\"a\", 9, 1).run().assertRecords(\"a\", 0.9)",
        "unexpected: (\"a\", 0.1)");
  }

  @Test
  void testsThatDoNotRunToTheirEndDoNotPass() {
    failing("TaskDriver.of(new Words()).lines(\"quit\").run()", "System.exit(0)");
    NOTEBOOK.failing(tests("void forgotten() {}"), "no test");
    NOTEBOOK.failing(tests("@Disabled @Test void off() {}"), "nothing was tested");
    NOTEBOOK.failing(
        tests("@Test void fine() {}\n@Test private void hidden() {}"), "hidden", "private");
    NOTEBOOK.failing(
        tests(
            "@BeforeAll static void broken() { throw new IllegalStateException(\"no data\"); }\n@Test void fine() {}"),
        "no data");
    NOTEBOOK.failing(
        tests(
            "@Timeout(value = 50, unit = TimeUnit.MILLISECONDS) @Test void loops() { while (true) {} }"),
        "loops",
        "timed out");
    NOTEBOOK.failing(
        "%%junit\nimport org.junit.Test;\nclass OldTest { @Test public void old() {} }",
        "Line 2", "JUnit 4");
  }
}
