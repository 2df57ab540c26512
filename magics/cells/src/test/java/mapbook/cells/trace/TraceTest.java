package mapbook.cells.trace;

import static mapbook.cells.advice.Programs.COMBINE;
import static mapbook.cells.advice.Programs.SUM;
import static mapbook.cells.advice.Programs.WORDS;
import static mapbook.cells.advice.Programs.cell;
import static mapbook.cells.advice.Programs.program;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mapbook.cells.TestNotebook;
import mapbook.cells.TestNotebook.Outcome;
import mapbook.cells.advice.Programs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TraceTest {
  @RegisterExtension static final TestNotebook NOTEBOOK = new TestNotebook();

  @BeforeAll
  static void writeInput() {
    NOTEBOOK.write("small/a.txt", "ant bee ant\nbee cat\n");
    NOTEBOOK.write("small/b.txt", "cat ant\n");
    NOTEBOOK.write(
        "large.txt",
        IntStream.range(0, 3000)
            .mapToObj(i -> "zebra w" + i + (i % 1000 == 999 ? " yak\n" : "\n"))
            .collect(Collectors.joining()));
  }

  @Test
  void smallInputIsShownWholeThroughEveryPhase() {
    String text =
        NOTEBOOK.cell(cell("--trace --reducers 2", "small", program(WORDS, SUM, COMBINE))).text();
    assertThat(text)
        .containsSubsequence(
            "every record",
            "a.txt, bytes 0 to 20",
            "(0, ant bee ant) → (ant, 1) (bee, 1) (ant, 1)",
            "(12, bee cat) → (bee, 1) (cat, 1)",
            "Combine",
            "ant [1, 1] → (ant, 2)",
            "Partition",
            "Shuffle",
            "cat [1, 1]",
            "Reduce",
            "ant → (ant, 3)");
    assertThat(text).containsPattern("to reducer 0\\s+ant\\s+to reducer 1\\s+bee cat");
  }

  @Test
  void ofARetriedTaskOnlyTheAttemptThatSucceededIsShown() {
    String attempt = "int attempt = out.getTaskAttemptID().getId();";
    String flaky =
        attempt
            + "if (attempt == 0) { out.write(new Text(\"ghost\"), new IntWritable(1)); throw new IOException(); }";
    String retry = "-D mapreduce.map.maxattempts=2 -D mapreduce.reduce.maxattempts=2 --trace";
    String reduce =
        "if (!out.getTaskAttemptID().toString().contains(\"_m_\")) {" + flaky + "}" + SUM;

    assertThat(NOTEBOOK.cell(cell(retry, "small", program(flaky + WORDS, reduce, COMBINE))).text())
        .contains("every record", "(0, ant bee ant) → (ant, 1) (bee, 1) (ant, 1)", "ant → (ant, 3)")
        .doesNotContain("ghost");
  }

  @Test
  void aTaskThatWasAllowedToFailIsNotInTheTrace() {
    String broken = WORDS + "if (line.toString().equals(\"cat ant\")) throw new IOException();";
    String options = "-D mapreduce.map.failures.maxpercent=50 --trace";

    assertThat(NOTEBOOK.cell(cell(options, "small", program(broken, SUM, ""))).text())
        .contains("1 of 2 map tasks failed", "ant → (ant, 2)")
        .doesNotContain("(0, cat ant)");
  }

  @Test
  void aKeyKeepsOneColourThatNoOtherKeyHas() {
    String html = NOTEBOOK.cell("%wordcount --trace small").shown("text/html");
    List<String> tinted =
        Pattern.compile("(rgba\\([^)]*\\))\"><b>(ant|bee|cat)<")
            .matcher(html)
            .results()
            .map(chip -> chip.group(1) + " " + chip.group(2))
            .distinct()
            .toList();
    assertThat(tinted).hasSize(3);
    assertThat(tinted.stream().map(chip -> chip.split(" ")[0])).doesNotHaveDuplicates();
  }

  @Test
  void aJobWithoutAReducerClassIsTracedThroughHadoopsOwn() {
    String identity = program(WORDS, SUM, "").replace("job.setReducerClass(R.class);", "");
    assertThat(NOTEBOOK.cell(cell("--trace", "small/a.txt", identity)).text())
        .contains("ant → (ant, 1) (ant, 1)");
  }

  @Test
  void largeInputIsALabelledSampleWithTrueTotals() {
    Outcome outcome = NOTEBOOK.cell(cell("--trace", "large.txt", program(WORDS, SUM, "")));
    assertThat(outcome.text())
        .contains("a sample of 3,000 records", "zebra × 3,000", "3,000 values")
        .contains("zebra → (zebra, 3000)", "Its largest: zebra");
    assertThat(outcome.shown("text/html").length()).isLessThan(60_000);
  }

  @Test
  void theSplitsTotalsAddUpToTheGroupsAndEveryReducerIsShown() {
    for (int split = 0; split < 5; split++) {
      // Each split starts with keys of its own, and has the first split's only later.
      NOTEBOOK.write(
          "splits/" + split + ".txt",
          "a%d b%1$d c%1$d\n".formatted(split) + "a0\n".repeat(50 - split));
    }
    String text =
        NOTEBOOK.cell(cell("--trace --reducers 12", "splits", program(WORDS, SUM, ""))).text();

    assertThat(text)
        .containsSubsequence(
            "a0 × 51", "a0 × 49", "a0 × 48", "2 other map tasks", "a0 × 93", "241 values");
    assertThat(text.lines().filter(line -> line.contains("to reducer "))).hasSize(12);
  }

  @Test
  void aNamedKeyIsFollowedWhereverItOccurs() {
    assertThat(NOTEBOOK.cell("%wordcount --trace-key yak large.txt").text())
        .contains(
            "zebra w999 yak", "zebra w2999 yak", "yak [1, 1, 1] → (yak, 3)", "yak → (yak, 3)");
    assertThat(NOTEBOOK.cell("%wordcount --trace-key Yak large.txt").text())
        .contains("No mapper emitted the key \"Yak\"");
  }

  @Test
  void theOldApiIsTraced() {
    assertThat(NOTEBOOK.cell(cell("--trace", "small/a.txt", Programs.OLD_API)).text())
        .contains("(12, bee cat) → (bee, 1) (cat, 1)", "bee [1, 1]", "bee → (bee, 2)");
  }

  @Test
  void scriptsAreTraced() {
    assumeTrue(Files.isExecutable(Path.of("/bin/sh")));
    String scripts =
        """
        %%streaming --trace --input small/a.txt
        --- mapper
        #!/bin/sh
        while read -r line; do for w in $line; do printf '%s\\t1\\n' "$w"; done; done
        --- reducer
        #!/bin/sh
        uniq -c | while read -r n w one; do printf '%s\\t%s\\n' "$w" "$n"; done
        """;
    assertThat(NOTEBOOK.cell(scripts).text())
        .containsSubsequence(
            "(0, ant bee ant)",
            "→ (ant, 1) (bee, 1) (ant, 1)",
            "ant [1, 1]",
            "→ (ant, 2) (bee, 2)");
  }

  @Test
  void underAGroupingComparatorEachValueShowsItsOwnKey() {
    String byLength =
        "public static class G extends WritableComparator { public G() { super(Text.class, true); }"
            + " public int compare(WritableComparable a, WritableComparable b) {"
            + " return ((Text) a).getLength() - ((Text) b).getLength(); } }";
    String program = program(WORDS, SUM, "job.setGroupingComparatorClass(G.class);", byLength);
    assertThat(NOTEBOOK.cell(cell("--trace", "small/b.txt", program)).text())
        .contains("1 group", "[ (ant, 1) (cat, 1) ]");
  }

  @Test
  void aMapOnlyJobEndsAtItsMappers() {
    String text =
        NOTEBOOK
            .cell(cell("--trace", "small", program(WORDS, SUM, "job.setNumReduceTasks(0);")))
            .text();
    assertThat(text)
        .contains("there is no reducer", "(cat, 1) (ant, 1)")
        .doesNotContain("Shuffle and");
  }

  @Test
  void aReducerMayReadItsValuesTwice() {
    String twice =
        "var it = new org.apache.hadoop.mapreduce.MarkableIterator<>(values.iterator()); it.mark();"
            + " int n = 0; while (it.hasNext()) n += it.next().get(); it.reset();"
            + " while (it.hasNext()) n += it.next().get(); out.write(key, new IntWritable(n));";
    assertThat(NOTEBOOK.cell(cell("--trace", "small/a.txt", program(WORDS, twice, ""))).text())
        .contains("ant [1, 1]", "ant → (ant, 4)");
  }

  @Test
  void markupStaysTextAndTheLargestWholeTraceStaysSmall() {
    NOTEBOOK.write(
        "wide.txt",
        IntStream.range(0, 100)
            .mapToObj(i -> "<i>" + i + "&".repeat(15) + (i % 5 == 4 ? "\n" : " "))
            .collect(Collectors.joining()));
    String html = NOTEBOOK.cell("%wordcount --trace --reducers 3 wide.txt").shown("text/html");
    assertThat(html).contains("every record", "&lt;i&gt;0").doesNotContain("<i>");
    assertThat(html.length()).isLessThan(300_000);
  }

  @Test
  void aTracedJobsTableHasTheSameTypes() {
    NOTEBOOK.cell(
        """
        %%mapreduce --input small/a.txt --trace --as lengths
        class Lengths extends Mapper<Object, Text, IntWritable, NullWritable> {
          protected void map(Object at, Text line, Context out) throws IOException, InterruptedException {
            out.write(new IntWritable(line.getLength()), NullWritable.get());
          }
        }""");
    assertThat(String.valueOf(NOTEBOOK.result("lengths").table().types()))
        .matches("\\[(INTEGER|LONG)]");
  }

  @Test
  @Tag("slow")
  void tasksOnAClusterSendTheirTraceThroughFiles() {
    NOTEBOOK.cell("%cluster start");
    try {
      assertThat(NOTEBOOK.cell("%wordcount --trace small/a.txt").text())
          .contains("(ant, 1) (bee, 1) (ant, 1)", "ant [1, 1] → (ant, 2)", "cat → (cat, 1)");
      assertThat(NOTEBOOK.cell(cell("--trace", "large.txt", program(WORDS, SUM, ""))).text())
          .contains("zebra × 3,000", "zebra → (zebra, 3000)", "A combiner would save");
    } finally {
      NOTEBOOK.cell("%cluster stop");
    }
  }
}
