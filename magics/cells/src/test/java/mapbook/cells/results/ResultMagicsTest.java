package mapbook.cells.results;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import mapbook.cells.TestNotebook;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ResultMagicsTest {
  @RegisterExtension static final TestNotebook NOTEBOOK = new TestNotebook();

  @BeforeAll
  static void count() {
    NOTEBOOK.cell("%%wordcount --as counts\nwhale whale Ahab, =1+1 #tag -5E-4 \"hi\" 007");
  }

  @Test
  void everyKindOfChartComesAsSvgAndWords() {
    for (String kind : new String[] {"bar", "line", "histogram", "scatter", "zipf"}) {
      var chart = NOTEBOOK.cell("%chart " + kind + " counts --title 'My <words>'");
      assertThat(chart.shown("image/svg+xml")).contains(">My &lt;words&gt;</text>");
      assertThat(chart.shown("text/plain")).contains("7 rows");
    }
    NOTEBOOK.failing("%chart bar counts --y size", "size", "word, count");
    NOTEBOOK.failing("%chart bar nothing", "--as");
  }

  @Test
  void csvKeepsFormulasAsText() {
    assertThat(NOTEBOOK.cell("%export counts out/counts.csv").text()).contains("7 rows", "--raw");
    assertThat(NOTEBOOK.read("out/counts.csv"))
        .isEqualTo(
            "word,count\nwhale,2\n\"\"\"hi\"\"\",1\n#tag,1\n-5E-4,1\n007,1\n'=1+1,1\n\"Ahab,\",1\n");
    NOTEBOOK.cell("%export counts raw.tsv --raw");
    assertThat(NOTEBOOK.read("raw.tsv")).contains("\n=1+1\t1\n");
  }

  @Test
  void textBeyondAsciiIsMarkedAsUtf8ForSpreadsheets() {
    NOTEBOOK.cell("%%wordcount --as whales\n鯨");
    NOTEBOOK.cell("%export whales whales.csv");
    assertThat(NOTEBOOK.read("whales.csv")).isEqualTo("\uFEFFword,count\n鯨,1\n");
  }

  @Test
  void jsonKeepsTypes() {
    NOTEBOOK.cell("%export counts counts.json");
    assertThat(JsonParser.parseString(NOTEBOOK.read("counts.json")).toString())
        .contains("{\"word\":\"007\",\"count\":1}", "{\"word\":\"=1+1\",\"count\":1}");
  }

  @Test
  void exportReplacesAFileOnlyWhenAsked() {
    NOTEBOOK.write("mine.csv", "precious");
    NOTEBOOK.failing("%export counts mine.csv", "--overwrite");
    assertThat(NOTEBOOK.read("mine.csv")).isEqualTo("precious");
    NOTEBOOK.cell("%export counts mine.csv --overwrite");
    NOTEBOOK.cell("%export counts mine.csv");
    assertThat(NOTEBOOK.read("mine.csv")).startsWith("word,count");
    assertThat(NOTEBOOK.folder().toFile().list()).noneMatch(name -> name.startsWith(".draft"));
    NOTEBOOK.failing("%export counts counts.ods", ".csv");
  }

  @Test
  void aWrongAnswerIsExplainedWithoutFailingTheCell() {
    assertThat(
            check(
                "counts --row whale=3 --row ahab=1 --counter COMBINE_INPUT_RECORDS>0 --hint 'Try -i.'"))
        .contains("\"whale\" has the value 2, and should have 3")
        .contains("no row for \"ahab\", but one for \"Ahab,\"")
        .contains("COMBINE_INPUT_RECORDS is 0, and should be above 0", "Hint: Try -i.");
    assertThat(check("unsolved --rows 1")).contains("Not answered yet");
    NOTEBOOK.failing("%check counts --rows 1 --strict", "has 7 rows");
    NOTEBOOK.failing("%check counts", "Say what to check");
  }

  @Test
  void aMisspeltCounterIsNotTakenForZero() {
    assertThat(check("counts --counter SPILED_RECORDS<100")).contains("no counter SPILED_RECORDS");
    assertThat(check("counts --counter Lines:BAD=0")).contains("Correct");
  }

  @Test
  void aFingerprintAcceptsOnlyTheSealedAnswer() {
    String sealed = check("counts --seal");
    NOTEBOOK.cell("%%wordcount --as others\nwhale");
    assertThat(NOTEBOOK.cell(sealed).text()).contains("Correct");
    assertThat(NOTEBOOK.cell(sealed.replace("counts", "others")).text()).contains("Not yet");
    assertThat(check("others --same-as counts")).contains("(whale, 1) where counts has (whale, 2)");
  }

  private static String check(String arguments) {
    return NOTEBOOK.cell("%check " + arguments).shown("text/plain").strip();
  }
}
