package mapbook.kernel.course;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mapbook.kernel.TestKernel;
import mapbook.kernel.client.Outcome;
import mapbook.kernel.ipynb.Cell;
import mapbook.kernel.ipynb.NotebookFile;
import mapbook.kernel.protocol.Message;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs submissions of the sample assignment, and marks them by nbgrader's rules. */
@Tag("slow")
class AssignmentTest {
  private static final Path SOURCE = Path.of("../notebooks/assignments/source/weather");
  private static final Pattern SOLUTION =
      Pattern.compile("(?ms)^[^\n]*BEGIN SOLUTION.*?END SOLUTION");
  private static final Pattern HIDDEN =
      Pattern.compile("(?ms)^[^\n]*BEGIN HIDDEN TESTS.*?END HIDDEN TESTS");

  @ParameterizedTest
  @CsvSource({
    "right,           3 2 3 4 4 4",
    "blank,           0 0 0 0 0 0",
    "wrong,           3 0 0 0 0 2",
    "hard-coded,      0 0 0 0 0 0",
    "not-compiling,   3 0 0 4 0 4",
    "looping,         3 0 0 4 4 0",
    "exiting,         0 2 0 0 4 0",
    "right-but-noisy, 3 2 3 4 4 4"
  })
  void aSubmissionGetsTheMarksThatItDeserves(String submission, String marks) throws IOException {
    try (TestKernel kernel = marker()) {
      List<String> earned = new ArrayList<>();
      int[] place = {0};
      for (Cell cell : cells()) {
        Outcome outcome = run(kernel, answered(cell, submission, place));
        JsonObject nbgrader = cell.metadata().getAsJsonObject("nbgrader");
        if (nbgrader.has("points") && nbgrader.get("points").getAsInt() > 0) {
          earned.add(String.valueOf(marks(outcome, nbgrader.get("points").getAsInt())));
        } else if (submission.equals("blank") && nbgrader.get("solution").getAsBoolean()) {
          assertThat(outcome.error()).startsWith("Not answered yet.");
        }
      }
      assertThat(String.join(" ", earned)).isEqualTo(marks);
      assertThat(
              kernel
                  .client()
                  .process()
                  .descendants()
                  .flatMap(process -> process.info().command().stream()))
          .noneMatch(command -> command.contains("python"));
      kernel.failing("System.exit(0);", "exited with status 0");
    }
  }

  /** Or its lack of marks would say nothing of the hidden tests. */
  @Test
  void theHardCodedSubmissionPassesAllThatStudentsSee() throws IOException {
    try (TestKernel kernel = marker()) {
      int[] place = {0};
      for (Cell cell : cells()) {
        kernel.cell(HIDDEN.matcher(answered(cell, "hard-coded", place)).replaceAll(""));
      }
    }
  }

  private static TestKernel marker() throws IOException {
    TestKernel kernel = new TestKernel().withEnvironment("NBGRADER_EXECUTION", "autograde");
    kernel.write("readings.csv", Files.readAllBytes(SOURCE.resolve("readings.csv")));
    return kernel;
  }

  private static List<Cell> cells() throws IOException {
    return NotebookFile.read(SOURCE.resolve("weather.ipynb")).cells().stream()
        .filter(Cell::isCode)
        .toList();
  }

  private static String answered(Cell cell, String submission, int[] place) throws IOException {
    String all = Resources.toString(AssignmentTest.class.getResource("submissions.txt"), UTF_8);
    String answers = all.split("(?m)^=== " + submission + "$")[1].split("(?m)^=== ")[0];
    return SOLUTION
        .matcher(cell.source())
        .replaceAll(
            solution -> {
              String[] halves = answers.split("(?m)^--- " + ++place[0] + "\n");
              return Matcher.quoteReplacement(
                  halves.length == 1
                      ? solution.group()
                      : halves[1].split("(?m)^--- ")[0].stripTrailing());
            });
  }

  /** nbgrader interrupts a cell after 30 seconds. These say when they have begun to loop. */
  private static Outcome run(TestKernel kernel, String code) {
    boolean[] interrupted = {false};
    return kernel.attempt(
        code,
        message -> {
          if (!interrupted[0]
              && message.type().equals("stream")
              && message.text("text").contains("looping")) {
            interrupted[0] = true;
            kernel.client().interrupt();
          }
        });
  }

  private static int marks(Outcome outcome, int points) {
    for (Message message : outcome.messages()) {
      if (message.type().equals("error")
          || (message.type().equals("stream") && message.text("name").equals("stderr"))) {
        return 0;
      }
    }
    return outcome.result().isEmpty() ? points : Integer.parseInt(outcome.result());
  }
}
