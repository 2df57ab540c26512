package mapbook.kernel.course;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import mapbook.kernel.TestKernel;
import mapbook.kernel.ipynb.Cell;
import mapbook.kernel.ipynb.NotebookFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class CourseTest {
  private static final Path COURSE = Path.of("../notebooks");
  private static final Path ON_A_CLUSTER = COURSE.resolve("10-moving-to-a-cluster.ipynb");
  private static final Path ON_BLOCKS = COURSE.resolve("12-blocks-and-replicas.ipynb");
  private static final Path ON_LOST_NODES = COURSE.resolve("13-retries-and-lost-nodes.ipynb");
  private static final Path REPORT = COURSE.resolve("traffic-report.ipynb");

  static List<Path> notebooks() throws IOException {
    try (Stream<Path> files = Files.list(COURSE)) {
      return files.filter(file -> file.toString().endsWith(".ipynb")).sorted().toList();
    }
  }

  static Stream<Path> embeddedLessons() throws IOException {
    return notebooks().stream()
        .filter(file -> !List.of(ON_A_CLUSTER, ON_BLOCKS, ON_LOST_NODES, REPORT).contains(file));
  }

  @ParameterizedTest
  @MethodSource("embeddedLessons")
  void aLessonRunsAndOnlyItsSolutionPassesItsCheck(Path lesson) throws IOException {
    try (TestKernel kernel = withData()) {
      String check = "";
      int solved = 0;
      for (Cell cell : NotebookFile.read(lesson).cells()) {
        if (cell.hasTag("check")) {
          check = cell.source() + " --strict";
          kernel.failing(check, "Not yet");
        } else if (cell.hasTag("solution")) {
          kernel.cell(code(cell.source()));
          kernel.cell(check);
          solved++;
        } else if (cell.isCode()) {
          kernel.cell(cell.source());
        }
      }
      assertThat(solved).isPositive();
    }
  }

  @Test
  void soDoesTheLessonOnClusters() throws IOException {
    aLessonRunsAndOnlyItsSolutionPassesItsCheck(ON_A_CLUSTER);
  }

  @Test
  void soDoesTheLessonOnBlocks() throws IOException {
    aLessonRunsAndOnlyItsSolutionPassesItsCheck(ON_BLOCKS);
  }

  @Test
  @Tag("long")
  void soDoesTheLessonOnLostNodes() throws IOException {
    aLessonRunsAndOnlyItsSolutionPassesItsCheck(ON_LOST_NODES);
  }

  @Test
  void theReportCountsTheFailedRequests() throws IOException {
    List<String> log = Files.readAllLines(COURSE.resolve("data/access.log"));
    long failed = log.stream().filter(line -> line.contains("\" 503 ")).count();
    try (TestKernel kernel = withData()) {
      NotebookFile.read(REPORT).cells().stream()
          .filter(Cell::isCode)
          .forEach(cell -> kernel.cell(cell.source()));
      assertThat(kernel.rows("totals").get(0)).startsWith("" + log.size(), "" + failed);
      for (String part : List.of("pages", "hours", "visitors")) {
        assertThat(kernel.counts(part).values().stream().mapToLong(n -> n).sum()).isEqualTo(failed);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("notebooks")
  void aNotebookIsSavedWithItsOutputsAndNoPathOfAMachine(Path notebook) throws IOException {
    String json = Files.readString(notebook);
    assertThat(json)
        .contains("\"display_data\"")
        .doesNotContain("\"output_type\": \"error\"")
        .doesNotContainPattern("[ \">:]/(tmp|home|root|work|Users|var)/");
    for (JsonElement cell :
        JsonParser.parseString(json).getAsJsonObject().getAsJsonArray("cells")) {
      assertThat(String.valueOf(cell.getAsJsonObject().get("execution_count")))
          .matches(cell.getAsJsonObject().has("outputs") ? "\\d+" : "null");
    }
  }

  static String code(String solution) {
    return solution.replaceAll("(?s).*```java\n(.*)\n```.*", "$1");
  }

  static TestKernel withData() throws IOException {
    TestKernel kernel = new TestKernel();
    for (String folder : List.of("books", "data")) {
      try (Stream<Path> files = Files.walk(COURSE.resolve(folder))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          kernel.write(COURSE.relativize(file).toString(), Files.readAllBytes(file));
        }
      }
    }
    return kernel;
  }
}
