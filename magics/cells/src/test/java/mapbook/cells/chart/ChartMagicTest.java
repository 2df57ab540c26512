package mapbook.cells.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import mapbook.cells.TestNotebook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

class ChartMagicTest {
  @RegisterExtension static final TestNotebook NOTEBOOK = new TestNotebook();

  private static String words(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(i -> "w" + i).collect(Collectors.joining(" "));
  }

  @Test
  void theTitleCountsTheBarsThatAreDrawn() {
    assertThat(NOTEBOOK.cell("%%wordcount --top 100\n" + words(300)).text())
        .contains("top 100. Bar chart of 100 rows");
    assertThat(NOTEBOOK.cell("%%wordcount --top 250\n" + words(300)).text())
        .contains("top 200. Bar chart of 200 rows");
  }

  @Test
  void aChartNeedsNoRowsShown() {
    assertThat(NOTEBOOK.cell("%%wordcount --top 0 --chart zipf\na b a").text())
        .contains("Rank-frequency chart of 2 rows");
    assertThat(NOTEBOOK.cell("%%wordcount --top 0 --chart bar\na b a").text()).contains("a 2; b 1");
  }

  @Test
  void countsOfTimesAreDrawnOverTimeAndWhole() {
    assertThat(
            NOTEBOOK
                .cell("%%wordcount --top 2\n2025-03-02 2025-03-01 2025-03-02 2025-03-03")
                .text())
        .contains("Line chart of 3 rows");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "hour, status | N by hour and status. Line chart of 36 rows",
        "status, hour | N by hour and status. Line chart of 36 rows",
        "hour, page   | Heatmap of 120 rows",
        "page, status | Bar chart of 10 rows"
      })
  void twoKeysAndAMeasureGetSeriesUnasked(String keys, String chart) {
    NOTEBOOK.bind(
        "hits",
        Table.create(
            IntColumn.create("hour", IntStream.range(0, 360).map(i -> i % 12)),
            StringColumn.create("status", IntStream.range(0, 360).mapToObj(i -> "s" + i / 120)),
            StringColumn.create("page", IntStream.range(0, 360).mapToObj(i -> "/" + i / 12 % 10))));
    assertThat(
            NOTEBOOK.cell("%%sql\nselect " + keys + ", count(*) n from hits group by 1, 2").text())
        .contains(chart);
  }

  @Test
  void aChartIsSavedAndAnotherFileOfItsNameGoesToTheTrash() throws IOException {
    NOTEBOOK.cell("%%wordcount --as r\na b a");
    NOTEBOOK.cell("%chart bar r --output figures/a.PNG");
    assertThat(ImageIO.read(NOTEBOOK.folder().resolve("figures/a.PNG").toFile()).getWidth())
        .isEqualTo(1440);
    NOTEBOOK.write("a.svg", "my own drawing");
    assertThat(NOTEBOOK.cell("%chart bar r --output a.svg").text()).contains("trash");
    assertThat(NOTEBOOK.read("a.svg")).startsWith("<svg").contains("Count by word");
    assertThat(NOTEBOOK.cell("%chart bar r --output a.svg").text()).doesNotContain("trash");
    NOTEBOOK.failing("%chart bar r --output a.pdf", ".svg or .png");
  }

  @Test
  void optionsThatWouldMisleadOrDoNothingAreRefused() {
    NOTEBOOK.cell("%%wordcount --as r\na b a");
    NOTEBOOK.failing("%chart bar r --stacked --log", "Leave out --stacked or --log");
    NOTEBOOK.failing("%chart line r --stacked", "another kind: bar");
    NOTEBOOK.failing("%chart line r --log-x", "needs numbers");
    NOTEBOOK.failing("%chart heatmap r", "--by COL");
    NOTEBOOK.failing("%chart line r --y count,cuont", "no column 'cuont'", "word, count");
  }
}
