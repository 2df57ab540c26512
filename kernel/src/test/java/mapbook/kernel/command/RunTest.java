package mapbook.kernel.command;

import static mapbook.kernel.ipynb.Notebooks.code;
import static mapbook.kernel.ipynb.Notebooks.markdown;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import mapbook.kernel.ipynb.Notebooks;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code mapbook run} on a real kernel. */
@Timeout(300)
@Tag("slow")
class RunTest {
  private final StringWriter errors = new StringWriter();

  @TempDir private Path folder;

  private int run(Object... arguments) {
    return Main.commandLine()
        .setOut(new PrintWriter(new StringWriter()))
        .setErr(new PrintWriter(errors, true))
        .execute(
            Stream.concat(Stream.of("run"), Stream.of(arguments).map(String::valueOf))
                .toArray(String[]::new));
  }

  private Document report() throws IOException {
    return Jsoup.parse(folder.resolve("n.html"));
  }

  @Test
  void aReportShowsTheJobsAndWhatTheyRanOn() throws IOException {
    Files.writeString(folder.resolve("sea.txt"), "whale ship whale\n");
    Path notebook =
        Notebooks.write(
            folder,
            markdown("# Whales"),
            code("String input = \"missing\";", "parameters"),
            code("%wordcount {input}"),
            code("%grep --background whale {input}"));
    assertThat(run(notebook, "-p", "input=sea.txt", "--no-code")).as("%s", errors).isZero();
    assertThat(report().select("tr").eachText()).anyMatch(row -> row.contains("whale 2"));
    assertThat(report().select("img[src^=data:image/svg]")).isNotEmpty();
    assertThat(report().select("[data-label=Input]").eachText())
        .containsExactly("sea.txt", "sea.txt");
    assertThat(report().select("pre.code, .provenance strong")).isEmpty();
    assertThat(report().html()).doesNotContain("missing", folder.toString());
  }

  @Test
  void aReportOfResultsHasNothingOfTheJobsButOneSentence() throws IOException {
    Files.writeString(
        folder.resolve("sales.csv"), "city,amount\nOslo,1200.5\nRome,7\nRome,1,too many\n");
    Path notebook =
        Notebooks.write(
            folder,
            code("%table sales sales.csv --lenient"),
            code("%%sql --as all\nselect sum(amount) total from sales"),
            code("%%markdown\n# Sales of {all.total}"),
            code(
                "%%sql --trace\nselect city, sum(amount) net_sales from sales group by city order by 1"),
            code("%%sql --chart none\nselect city, max(amount) largest from sales group by city"),
            code("%counters"),
            code("%%writefile notes.txt\nx"),
            code("System.out.println(\"Meant.\"); System.err.println(\"Noise.\");"),
            code("%%wordcount --chart none\nkept", "keep-output"));
    assertThat(run(notebook, "--results-only")).as("%s", errors).isZero();
    Document page = report();
    assertThat(page.title()).isEqualTo("Sales of 1,207.5");
    assertThat(page.select(".figures td[data-label=total]").text()).isEqualTo("1,207.5");
    assertThat(page.select(".pair img").attr("alt")).startsWith("Net sales by city");
    assertThat(page.select(".pair td").eachText())
        .containsExactly("Oslo", "1,200.5", "Rome", "7.0");
    assertThat(page.select(".title").eachText()).containsExactly("Largest by city");
    assertThat(page.select(".mapbook-note").eachText())
        .singleElement()
        .asString()
        .contains("Skipped 1");
    assertThat(page.select(".provenance p").text())
        .contains("jobs ran on embedded Hadoop", "read sales.csv");
    assertThat(page.select("#cell-9").remove().text()).contains("job_");
    assertThat(page.body().text())
        .contains("Meant.")
        .doesNotContain("job_", "shuffle", "records", "Writing", "Noise", "select");
    assertThat(run(notebook, "--results-only", "-o", folder.resolve("out.ipynb"))).isEqualTo(1);
  }

  @Test
  void aFailedCellIsNamedByItsHeadingAndMarkedInItsPlace() throws IOException {
    Path notebook =
        Notebooks.write(folder, markdown("# Sales\n## By *city*"), code("%wordcount nowhere"));
    assertThat(run(notebook, "--results-only")).isEqualTo(1);
    assertThat(report().select("header .failed").text())
        .contains("Cell 2, under “By city”, failed.");
    assertThat(report().select(report().select(".failed a").attr("href")).text())
        .contains("Cell 2 failed", "nowhere");
    assertThat(errors.toString())
        .contains("under \"By city\", and starts with: %wordcount nowhere");
  }

  @Test
  void parametersKeepTheirDeclaredTypes() throws IOException {
    Path notebook =
        Notebooks.write(
            folder,
            code("enum Mode { FAST, SLOW }"),
            code(
                """
                String s = ""; final long n = 0; var d = 1.5; Boolean b = false; byte[] bytes = {};
                var day = java.time.LocalDate.of(2000, 1, 1); var words = List.of("a"); Mode mode;""",
                "parameters"),
            code(
                "System.out.print(List.of(s, n + 1, d / 2, b, bytes[1], day.getMonth(), words.get(1), mode));"));
    Stream<String> values =
        Stream.of(
            "s=007=\"\\u0022{n}",
            "n=3000000000",
            "d=3",
            "b=TRUE",
            "bytes=1,2",
            "day=2026-03-31",
            "words=x, y",
            "mode=SLOW");
    assertThat(run(Stream.concat(Stream.of(notebook), values.map(value -> "-p" + value)).toArray()))
        .as("%s", errors)
        .isZero();
    assertThat(report().select(".output").eachText())
        .containsExactly("[007=\"\\u0022{n}, 3000000001, 1.5, true, 2, MARCH, y, SLOW]");
  }

  @Test
  void anExecutedNotebookHoldsTheLastStateOfEachOutput() throws IOException {
    Path notebook =
        Notebooks.write(
            folder,
            code("var id = display(\"fir\" + \"st\");"),
            code(
                "System.out.println(\"go\" + \"ne\"); clearOutput(); updateDisplay(id, \"sec\" + \"ond\"); 6 * 7"),
            code("System.exit(1);", "skip-execution"));
    String input = Files.readString(notebook);
    Path output = folder.resolve("new folder/out.ipynb");
    assertThat(run(notebook, "-o", output)).as("%s", errors).isZero();
    assertThat(output)
        .content()
        .containsSubsequence(
            "\"execution_count\": 1",
            "second",
            "\"execution_count\": 2",
            "\"42\"",
            "\"execution_count\": null",
            "kernelspec",
            "language_info")
        .doesNotContain("first", "gone", "transient", folder.toString());
    assertThat(notebook).hasContent(input);
  }

  @Test
  void aFailedCellStopsTheRunAndTheReportShowsWhatRan() throws IOException {
    Path notebook =
        Notebooks.write(
            folder,
            code("int n; Integer.parseInt(\"expected\")", "raises-exception", "parameters"),
            code("System.out.println(6 * 7); throw new IllegalStateException(\"no whales\");"),
            code("System.out.println(7 * 7);"));
    assertThat(run(notebook, "-p", "n=1")).isEqualTo(1);
    assertThat(errors.toString())
        .contains("Cell 2", "no whales")
        .doesNotContain("\033", "expected");
    assertThat(report().select(".stdout").text()).isEqualTo("42");
    assertThat(report().select("header .failed").text()).contains("incomplete", "no whales");
    assertThat(report().select(".not-run").text()).contains("7 * 7");
  }

  @Test
  void aBackgroundJobThatFailsFailsTheRun() throws IOException {
    Files.write(folder.resolve("bad.txt"), new byte[] {'a', (byte) 0xff, 'b'});
    assertThat(run(Notebooks.write(folder, code("%wordcount --background bad.txt")))).isEqualTo(1);
    assertThat(errors.toString()).contains("Cell 1", "bad.txt");
  }

  @Test
  void mistakesAreRefusedBeforeAnythingRuns() throws IOException {
    Path notebook =
        Notebooks.write(
            folder,
            code("new java.io.File(\"ran\").createNewFile()"),
            code("int top = 1;", "parameters"));
    assertThat(
            List.of(
                run(notebook, "-o", folder.resolve("./n.ipynb")),
                run(notebook, "-o", folder.resolve("data.csv")),
                run(notebook, "-p", "top=many"),
                run(folder.resolve("none.ipynb"))))
        .containsOnly(1);
    assertThat(errors.toString())
        .containsSubsequence(
            "would replace", ".html or .ipynb", "int top", "none.ipynb: no such file");
    assertThat(folder.toFile().list()).containsExactly("n.ipynb");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPrivateReportStaysPrivateWhenReplaced() throws IOException {
    var mine = PosixFilePermissions.fromString("rw-------");
    Path report =
        Files.setPosixFilePermissions(Files.writeString(folder.resolve("n.html"), "old"), mine);
    Destination.of(Notebooks.write(folder), null).write("new");
    assertThat(report).hasContent("new");
    assertThat(Files.getPosixFilePermissions(report)).isEqualTo(mine);
  }

  /** Starts the command as a process, and returns once its second cell is spinning. */
  private Process startSpinning() throws IOException, InterruptedException {
    Path notebook =
        Notebooks.write(
            folder,
            code("System.out.println(6 * 7);"),
            code("new java.io.File(\"spinning\").createNewFile(); while (true) {}"));
    Process command =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "run",
                notebook.toString())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    while (command.isAlive() && !Files.exists(folder.resolve("spinning"))) {
      Thread.sleep(50);
    }
    return command;
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aSignalEndsTheKernelTooAndTheReportShowsWhatRan() throws Exception {
    Process command = startSpinning();
    List<ProcessHandle> children = command.descendants().toList();
    command.destroy();
    assertThat(command.waitFor()).isNotZero();
    assertThat(children).isNotEmpty().noneMatch(ProcessHandle::isAlive);
    assertThat(report().select(".stdout, header .failed").text()).contains("42", "incomplete");
  }

  @Test
  void aBackgroundDriverThatThrowsFailsTheRunAndAKilledOneDoesNot() throws IOException {
    Files.writeString(folder.resolve("in.txt"), "a\n");
    String program =
        """
        %%%%mapreduce --background --overwrite --as r
        public class P {
          public static class M extends Mapper<Object, Text, Text, Text> {
            protected void map(Object at, Text line, Context out) throws InterruptedException {
              Thread.sleep(600_000);
            }
          }
          public static void main(String[] args) throws Exception {
            for (String out : List.of("first", "second")) {
              Job job = Job.getInstance();
              job.setMapperClass(M.class);
              FileInputFormat.addInputPath(job, new Path("in.txt"));
              FileOutputFormat.setOutputPath(job, new Path(out));
              job.submit();
              %s;
            }
          }
        }""";
    String throwing = program.formatted("Integer.parseInt(out)");
    assertThat(run(Notebooks.write(folder, code(throwing)))).isEqualTo(1);
    assertThat(errors.toString()).contains("NumberFormatException");

    String heedless = program.formatted("job.waitForCompletion(false)");
    assertThat(run(Notebooks.write(folder, code(heedless), code("%kill r")))).isZero();
  }

  @Test
  void aKernelThatDiesFailsItsCell() throws Exception {
    Process command = startSpinning();
    command.descendants().forEach(ProcessHandle::destroyForcibly);
    assertThat(command.waitFor()).isEqualTo(1);
    assertThat(folder.resolve("log")).content().contains("Cell 2", "kernel");
    assertThat(report().select(".stdout").text()).isEqualTo("42");
  }
}
