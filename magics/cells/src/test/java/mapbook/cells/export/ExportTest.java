package mapbook.cells.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import mapbook.cells.TestNotebook;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

class ExportTest {
  @RegisterExtension static final TestNotebook NOTEBOOK = new TestNotebook();

  @Test
  void aWorkbooksCellsHaveTheirColumnsTypes() throws Exception {
    NOTEBOOK.write(
        "typed.csv",
        "code,n,price,day,at,ok\n007,-5,9.50,2024-02-29,2024-02-29 18:00:00,true\n=1+1,,0.10,1900-03-01,,false\n");
    NOTEBOOK.cell("%%sql --as typed\nselect * from 'typed.csv' order by code");
    NOTEBOOK.cell("%export {typed} typed.xlsx");

    assertThat(cells("typed.xlsx"))
        .containsEntry("A1", "inlineStr code")
        .containsEntry("A2", "inlineStr 007")
        .containsEntry("A3", "inlineStr =1+1")
        .containsEntry("B2", " -5")
        .doesNotContainKey("B3")
        .containsEntry("C2", " 9.50")
        .containsEntry("D2", " 45351")
        .containsEntry("D3", " 61")
        .containsEntry("E2", " 45351.75")
        .containsEntry("F2", "b 1");
  }

  @Test
  void aColumnThatCellsWouldChangeIsTextThroughout() throws Exception {
    NOTEBOOK.write(
        "ids.csv",
        "id,fits,born\n1,999999999999999,2000-01-01\n1234567890123456,1000000000000000000,1851-10-18\n");
    NOTEBOOK.cell("%%sql --as ids\nselect * from 'ids.csv' order by id");

    assertThat(NOTEBOOK.cell("%export ids ids.xlsx").text())
        .contains("column id is saved as text", "15 digits", "column born")
        .doesNotContain("column fits");
    assertThat(cells("ids.xlsx"))
        .containsEntry("A2", "inlineStr 1")
        .containsEntry("A3", "inlineStr 1234567890123456")
        .containsEntry("B2", " 999999999999999")
        .containsEntry("C3", "inlineStr 1851-10-18");
  }

  @Test
  void charactersThatXmlCannotHoldAreEscaped() throws Exception {
    NOTEBOOK.bind(
        "odd", Table.create(StringColumn.create("a<b", " bell\u0007 ", "_x0041_ & \r\n鯨\uffff")));
    NOTEBOOK.cell("%export odd odd.xlsx");

    assertThat(cells("odd.xlsx").values())
        .containsExactly(
            "inlineStr a<b", "inlineStr  bell_x0007_ ", "inlineStr _x005F_x0041_ & \r\n鯨_xFFFF_");
  }

  @Test
  void whatASheetCannotHoldIsRefusedAndLeavesNoFile() {
    NOTEBOOK.bind("tall", Table.create(IntColumn.indexColumn("n", 1_048_576, 0)));
    NOTEBOOK.bind(
        "wordy",
        Table.create(StringColumn.create("essay", "鯨".repeat(32_767), "x".repeat(32_768))));

    NOTEBOOK.failing("%export tall limits/tall.xlsx", "1,048,575 rows", ".csv");
    NOTEBOOK.failing("%export wordy limits/wordy.xlsx", "In row 2, essay", "32,767");
    assertThat(NOTEBOOK.folder().resolve("limits")).isEmptyDirectory();
  }

  @Test
  void theSameRowsGiveTheSameFile() throws Exception {
    NOTEBOOK.cell("%%wordcount --as words\na b a");
    for (String file : List.of("same.xlsx", "same.parquet", "same.xlsx", "same.parquet")) {
      NOTEBOOK.cell("%export words " + file);
    }

    // What could differ in another kernel.
    try (ZipFile book = new ZipFile(NOTEBOOK.folder().resolve("same.xlsx").toFile())) {
      assertThat(book.stream().map(entry -> entry.getTimeLocal().getYear())).containsOnly(2000);
    }
    byte[] parquet = Files.readAllBytes(NOTEBOOK.folder().resolve("same.parquet"));
    int length = ByteBuffer.wrap(parquet).order(ByteOrder.LITTLE_ENDIAN).getInt(parquet.length - 8);
    assertThat(
            Util.readFileMetaData(
                    new ByteArrayInputStream(parquet, parquet.length - 8 - length, length))
                .getRow_groups()
                .get(0)
                .getColumns())
        .allSatisfy(
            column ->
                assertThat(column.getMeta_data().getEncodings()).hasSizeGreaterThan(1).isSorted());
  }

  @Test
  void numbersHaveAllTheirDigitsAndNoExponent() {
    NOTEBOOK.bind(
        "sums",
        Table.create(DoubleColumn.create("x", 15137186.92, 4940943.579999995, 1.5e-7, -1e21)));
    NOTEBOOK.cell("%export {sums} hdfs:/out/sums.csv");
    NOTEBOOK.cell("%export sums sums.json");

    assertThat(NOTEBOOK.read("hdfs/out/sums.csv"))
        .isEqualTo("x\n15137186.92\n4940943.579999995\n0.00000015\n-1000000000000000000000.0\n");
    assertThat(NOTEBOOK.read("sums.json")).contains("{\"x\":15137186.92}", "{\"x\":0.00000015}");
  }

  @Test
  void otherReadersGetRandomTextBack() {
    Random random = new Random(1);
    List<String> signs =
        List.of("a", " ", "\"", ",", ";", "\t", "\n", "\r", "\\", "#", "=", "\u0001", "é", "😀");
    List<String> texts =
        Stream.generate(
                () ->
                    random
                        .ints(1 + random.nextInt(6), 0, signs.size())
                        .mapToObj(signs::get)
                        .collect(Collectors.joining()))
            .limit(20_000)
            .toList();
    NOTEBOOK.bind(
        "texts",
        Table.create(
            StringColumn.create("text", texts), IntColumn.indexColumn("n", texts.size(), 0)));
    NOTEBOOK.cell("%export texts texts.csv --raw");
    NOTEBOOK.cell("%export texts texts.json");

    CsvParserSettings settings = new CsvParserSettings();
    settings.trimValues(false);
    settings.setCommentProcessingEnabled(false);
    settings.setNormalizeLineEndingsWithinQuotes(false);
    settings.setHeaderExtractionEnabled(true);
    settings.getFormat().setLineSeparator("\n");
    assertThat(
            new CsvParser(settings)
                .parseAll(new StringReader(NOTEBOOK.read("texts.csv"))).stream()
                    .map(row -> row[0])
                    .toList())
        .isEqualTo(texts);
    assertThat(
            JsonParser.parseString(NOTEBOOK.read("texts.json")).getAsJsonArray().asList().stream()
                .map(row -> row.getAsJsonObject().get("text").getAsString())
                .toList())
        .isEqualTo(texts);
  }

  /** Each cell's type and content by its place. Every part must be well-formed. */
  private static Map<String, String> cells(String file) throws Exception {
    Map<String, String> cells = new LinkedHashMap<>();
    try (ZipFile book = new ZipFile(NOTEBOOK.folder().resolve(file).toFile())) {
      for (ZipEntry part : book.stream().toList()) {
        Document xml =
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(book.getInputStream(part));
        NodeList all = xml.getElementsByTagName("c");
        for (int i = 0; i < all.getLength(); i++) {
          Element cell = (Element) all.item(i);
          cells.put(cell.getAttribute("r"), cell.getAttribute("t") + " " + cell.getTextContent());
        }
      }
    }
    return cells;
  }
}
