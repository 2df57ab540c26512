package mapbook.cells.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import mapbook.cells.TestNotebook;
import mapbook.cells.TestNotebook.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LiveViewsTest {
  @RegisterExtension static final TestNotebook NOTEBOOK = new TestNotebook();

  /** The task of the smaller file, which is the last, waits for the file "open". */
  private static final String GATED =
      """
      %%mapreduce --input in --background --as later
      class Gated extends Mapper<LongWritable, Text, Text, IntWritable> {
        protected void map(LongWritable at, Text line, Context out) throws IOException, InterruptedException {
          while (line.toString().equals("wait") && !new java.io.File("open").exists()) Thread.sleep(10);
          out.write(line, new IntWritable(1));
        }
      }""";

  @Test
  void aRunningJobsViewsSayWhenTheyWereTrueAndLeadToItsResult() throws Exception {
    NOTEBOOK.write("in/a.txt", "one\ntwo\nthree\n");
    NOTEBOOK.write("in/b.txt", "wait\n");
    Outcome started = NOTEBOOK.cell(GATED);
    while (NOTEBOOK.result("later").job().snapshot().progress().tasks().stream()
            .map(task -> task.finished() == null)
            .distinct()
            .count()
        < 2) {
      Thread.sleep(10);
    }

    String clock = "As of \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d";
    assertThat(started.text()).containsPattern(clock).contains("%jobs");
    assertThat(NOTEBOOK.cell("%jobs").text())
        .containsPattern("later +running: map \\d+%")
        .containsPattern(clock)
        .contains("%jobs later");
    assertThat(NOTEBOOK.cell("%counters later").text())
        .containsPattern(clock)
        .containsPattern("map 0: .* 3 records")
        .containsPattern("map 1: .* running");

    NOTEBOOK.write("open", "");
    String id = NOTEBOOK.result("later").snapshot().id();
    assertThat(started.text()).doesNotContain("As of", "running");
    assertThat(NOTEBOOK.cell("%jobs " + id + " --as again").text())
        .contains("three")
        .doesNotContain("As of");
    assertThat(NOTEBOOK.counts("again")).hasSize(4);
    assertThat(NOTEBOOK.cell("%kill later").printed())
        .contains("had already ended (succeeded), so nothing was killed");
  }

  @Test
  void theTimelineNamesEachAttemptAndWhyItFailed() {
    NOTEBOOK.write("flaky.txt", "a\n");
    NOTEBOOK.cell(
        """
        %%mapreduce --input flaky.txt -D mapreduce.map.maxattempts=2
        class Flaky extends Mapper<LongWritable, Text, Text, Text> {
          protected void setup(Context task) {
            if (task.getTaskAttemptID().getId() == 0) throw new IllegalStateException("a secret");
          }
          protected void map(LongWritable at, Text line, Context out) {}
        }""");

    assertThat(NOTEBOOK.cell("%counters").text())
        .containsPattern(
            "map 0, attempt 1: .* failed: IllegalStateException\n.*map 0, attempt 2: .* 1 record")
        .doesNotContain("secret");
  }

  @Test
  void whatNeedsAClusterSaysHowToStartOne() {
    for (String line :
        List.of(
            "%blocks /",
            "%hdfs fsck /", "%hdfs dfsadmin -report", "%yarn node -list", "%cluster fail 2")) {
      NOTEBOOK.failing(line, "%cluster start --nodes 3");
    }
    NOTEBOOK.failing("%cluster start --nodes 9", "1 to 8");
    NOTEBOOK.failing("%cluster start 3", "--nodes 3");
    NOTEBOOK.failing("%cluster fail", "%cluster fail 2");
  }
}
