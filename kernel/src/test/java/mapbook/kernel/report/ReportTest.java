package mapbook.kernel.report;

import static mapbook.kernel.ipynb.Notebooks.code;
import static mapbook.kernel.ipynb.Notebooks.markdown;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mapbook.kernel.ipynb.ExecutedNotebook;
import mapbook.kernel.ipynb.NotebookFile;
import mapbook.kernel.ipynb.Notebooks;
import mapbook.kernel.ipynb.OutputRecorder;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>&amp;</style>";

  private final List<String> warnings = new ArrayList<>();

  @TempDir private Path folder;

  private Document page(Object... cells) throws IOException {
    return render(NotebookFile.read(Notebooks.write(folder, cells)), Map.of());
  }

  private Document render(NotebookFile notebook, Map<String, String> parameters)
      throws IOException {
    ExecutedNotebook run =
        new ExecutedNotebook(
            notebook,
            parameters,
            ZonedDateTime.now(),
            Duration.ZERO,
            notebook.cells().size(),
            null);
    return Jsoup.parse(Report.toHtml(run, Detail.ALL, warnings::add));
  }

  private Document showing(String type, Map<String, ?> content) throws IOException {
    NotebookFile notebook = NotebookFile.read(Notebooks.write(folder, code(MARKUP)));
    new OutputRecorder()
        .record(notebook.cells().get(0), type, new Gson().toJsonTree(content).getAsJsonObject());
    return render(notebook, Map.of("p", MARKUP));
  }

  @Test
  void theOpeningHeadingIsTheTitleAndTheOthersAreTheContents() throws IOException {
    Document page =
        page(
            markdown("# Whales\n[see](#Big-Data) [too](#whales)\n## Big Data\n### 数据\n#### Deep"),
            markdown("## Big Data"));
    assertThat(page.title()).isEqualTo("Whales");
    assertThat(page.select("h1")).hasSize(1);
    assertThat(page.select("nav a").eachAttr("href"))
        .containsExactly("#big-data", "#数据", "#big-data-1");
    assertThat(page.select("a[href^=#]"))
        .allMatch(link -> page.getElementById(link.attr("href").substring(1)) != null);
  }

  @Test
  void aNotebookWithoutATitleGoesByItsName() throws IOException {
    assertThat(page(markdown("Just a note.")).title()).isEqualTo("n");
  }

  @Test
  void localAndPastedImagesAreEmbeddedAndRemoteOnesLinked() throws IOException {
    Files.writeString(folder.resolve("a b+é.svg"), "<svg/>");
    Files.writeString(folder.resolve("secret.txt"), "secret");
    Document page =
        page(
            Map.of(
                "cell_type", "markdown",
                "source",
                    "![](a%20b+é.svg) <img src='attachment:p.png' width=9> ![far](https://example.org/a.png) ![](secret.txt)",
                "attachments", Map.of("p.png", Map.of("image/png", "AAAA\n"))));
    assertThat(page.select("img").eachAttr("src"))
        .containsExactly("data:image/svg+xml;base64,PHN2Zy8+", "data:image/png;base64,AAAA");
    assertThat(page.select("a.no-image").attr("href")).isEqualTo("https://example.org/a.png");
    assertThat(warnings).hasSize(2);
  }

  @Test
  void rawHtmlKeepsItsLookButNeitherRunsNorFetches() throws IOException {
    Document page =
        page(
            markdown(
                """
                </main></div><div style="color:red" onclick="x()">red<script>x()</script>
                <iframe src="https://example.org"></iframe><link rel=stylesheet href="//example.org">
                <a href=" javascript:x()">link</a><svg viewBox="0 0 1 1"><use href="//example.org/a#b"/></svg>
                """),
            markdown("after"));
    assertThat(page.select("main").html())
        .contains("color:red", "viewBox", "after")
        .doesNotContain("x()", "example.org");
    assertThat(page.select("main > section")).hasSize(2);
  }

  @Test
  void javaTypesAndPricesInProseStayText() throws IOException {
    String prose = "A List<String> of Iterable<Text> or Set<U> costs $5 to $10, or $1,$2.";
    assertThat(page(markdown(prose)).select("main").text()).isEqualTo(prose);
  }

  @Test
  void formulasAreTypesetAndABrokenOneKeepsItsSource() throws IOException {
    Document page =
        page(markdown("$a_1 * b_2 * c$ and `$x$`\n\n$$\n\\frac{\\alpha}{N}\n$$\n\n$\\oops$"));
    assertThat(page.select(".formula img").eachAttr("alt"))
        .containsExactly("a_1 * b_2 * c", "\\frac{\\alpha}{N}");
    assertThat(page.select("code").eachText()).containsExactly("$x$", "\\oops");
    assertThat(warnings).singleElement().asString().contains("\\oops");
  }

  @Test
  void markupInCodeParametersErrorsAndJobsStaysText() throws IOException {
    Document failed =
        showing(
            "error",
            Map.of(
                "ename",
                "E",
                "evalue",
                "",
                "traceback",
                List.of("\033[1;31m" + MARKUP + "\033[0m.")));
    assertThat(failed.select("pre.code, header dd, .error .bold.ansi-red").eachText())
        .containsExactly(MARKUP, MARKUP, MARKUP);
    Map<String, ?> job =
        Map.of(
            "id",
            "job_1",
            "name",
            MARKUP,
            "where",
            "here",
            "inputs",
            List.of(MARKUP),
            "output",
            "",
            "seconds",
            61.2,
            "state",
            "failed");
    Document ran =
        showing(
            "display_data",
            Map.of(
                "data",
                Map.of("text/plain", MARKUP),
                "metadata",
                Map.of("mapbook", Map.of("jobs", List.of(job)))));
    assertThat(ran.select(".provenance td").eachText())
        .containsExactly(MARKUP + " failedjob_1", "here", MARKUP, "1 min 1 s");
    assertThat(ran.select("img")).isEmpty();
  }

  @Test
  void htmlThatNeedsAScriptGivesWayToTheImage() throws IOException {
    Map<String, String> data =
        Map.of(
            "text/html",
            "<div></div><script>draw()</script>",
            "image/png",
            "AAAA",
            "text/plain",
            "Bars");
    assertThat(showing("display_data", Map.of("data", data)).select("figure img").attr("alt"))
        .isEqualTo("Bars");
  }

  @Test
  void aWideTableIsDividedWithItsFirstColumnInEachPart() throws IOException {
    List<String> figures = IntStream.range(10, 22).mapToObj(n -> n + ",000,000.00").toList();
    String row = "|Oslo|" + String.join("|", figures) + "|\n";
    Document page =
        page(
            markdown(
                "|a".repeat(13) + "|\n" + "|-".repeat(13) + "|\n" + row + "\n|a|b|\n|-|-|\n|c|d|"));
    for (String room : List.of("wide", "medium", "narrow")) {
      assertThat(page.select("." + room + " td:first-child").eachText())
          .hasSizeGreaterThan(1)
          .containsOnly("Oslo");
      assertThat(page.select("." + room + " td:not(:first-child)").eachText()).isEqualTo(figures);
    }
    assertThat(page.select(".scroll > table")).hasSize(1);
  }

  @Test
  void aProgressLineShowsItsLastState() throws IOException {
    Document page =
        showing("stream", Map.of("name", "stdout", "text", "\n1%\r50%\r100%\r\ndone\n"));
    assertThat(page.expectFirst(".stdout").wholeText()).isEqualTo("\n100%\ndone");
  }

  @Test
  void tagsRemoveCodeOrWholeCells() throws IOException {
    assertThat(
            page(code("a", "remove-input"), code("b", "remove-cell"), code("c"))
                .select("main")
                .text())
        .isEqualTo("c");
  }
}
