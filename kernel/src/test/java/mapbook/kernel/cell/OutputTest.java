package mapbook.kernel.cell;

import static org.assertj.core.api.Assertions.assertThat;

import mapbook.kernel.TestKernel;
import mapbook.kernel.client.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OutputTest {
  @RegisterExtension static final TestKernel KERNEL = new TestKernel();

  @Test
  void floodKeepsItsHeadAndTail() {
    Outcome cell = KERNEL.cell("for (int i = 0; i < 1_000_000; i++) System.out.println(i);");
    assertThat(cell.printed().strip())
        .startsWith("0")
        .endsWith("999999")
        .contains("characters are left out");
    assertThat(cell.printed().length()).isLessThan(CellOutput.HEAD + CellOutput.TAIL + 500);
    assertThat(KERNEL.cell("\"a\".repeat(5_000_000) + \"z\"").result())
        .endsWith("az")
        .hasSizeLessThan(1_200_000);
  }

  @Test
  void shortLinesAreCutBeforeTheyMakeACellTall() {
    int most = CellOutput.HEAD_LINES + CellOutput.TAIL_LINES;
    String loop = "for (int i = 1; i <= %d; i++) System.out.println(i);";

    assertThat(KERNEL.cell(loop.formatted(100_000)).printed().lines())
        .hasSizeLessThan(most + 5)
        .contains("1", "" + CellOutput.HEAD_LINES, "100000");
    assertThat(
            KERNEL
                .cell(loop.formatted(most))
                .printed()
                .lines()
                .filter(line -> line.matches("\\d+")))
        .hasSize(most);
    assertThat(KERNEL.cell("\"a\\n\".repeat(100_000)").result().lines()).hasSizeLessThan(most + 5);
  }

  @Test
  void characterWrittenByteByByteArrivesWhole() {
    assertThat(
            KERNEL
                .cell("for (byte b : \"é词😀\".getBytes(\"UTF-8\")) System.out.write(b);")
                .printed())
        .isEqualTo("é词😀");
  }

  @Test
  void closingStandardOutputDoesNoHarm() {
    KERNEL.cell("System.out.close();");
    assertThat(KERNEL.value("1")).isEqualTo("1");
  }

  @Test
  void threadPrintsToTheCellThatStartedIt() {
    Outcome starter =
        KERNEL.cell(
            "var gate = new CompletableFuture<String>();\nvar late = new Thread(() -> System.out.print(gate.join()));\nlate.start();");
    assertThat(KERNEL.cell("gate.complete(\"late\"); late.join();").printed()).isEmpty();
    assertThat(KERNEL.client().lateOutput())
        .anyMatch(
            m -> m.text("text").equals("late") && m.parentId().equals(starter.reply().parentId()));
  }

  @Test
  void poolOfAnEarlierCellPrintsToTheCellThatUsesIt() {
    KERNEL.cell(
        "var pool = Executors.newFixedThreadPool(1); pool.submit(() -> 1).get(); Thread.sleep(200);");
    assertThat(KERNEL.cell("pool.submit(() -> printf(\"here\")).get();").printed())
        .isEqualTo("here");
  }

  @Test
  void uncaughtExceptionOfAThreadIsShown() {
    assertThat(
            KERNEL
                .cell("var t = new Thread(() -> Integer.parseInt(\"x\"));\nt.start(); t.join();")
                .printed())
        .contains("Line 1 of this cell: NumberFormatException");
  }

  @Test
  void displaysAreUpdatedAndCleared() {
    Outcome cell =
        KERNEL.cell(
            "display(0); clearOutput();\nvar id = display(\"<b>1</b>\", \"text/html\");\nfor (int i = 2; i < 5000; i++) updateDisplay(id, \"<b>\" + i + \"</b>\", \"text/html\");");
    assertThat(cell.bundles()).hasSize(1);
    assertThat(cell.shown("text/html")).isEqualTo("<b>4999</b>");
    assertThat(KERNEL.cell("display(1)").result()).isEmpty();
  }

  @Test
  void imagesTablesAndJsonHaveTheirOwnForms() {
    assertThat(KERNEL.cell("new java.awt.image.BufferedImage(2, 2, 1)").shown("image/png"))
        .startsWith("iVBOR");
    assertThat(KERNEL.cell("Table.create(IntColumn.create(\"n\", 1, 2))").shown("text/html"))
        .contains("<table");
    assertThat(
            KERNEL
                .cell("display(\"{a: 1}\", \"application/json\");")
                .bundles()
                .get(0)
                .get("application/json")
                .isJsonObject())
        .isTrue();
  }

  @Test
  void objectIsShownWithoutItsWrappersName() {
    assertThat(KERNEL.cell("class Plain {}\nnew Plain()").result()).startsWith("Plain@");
  }
}
