package mapbook.cells.results;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import mapbook.cells.TestNotebook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** The option --columns, and results as the tables of later jobs. */
class ColumnsTest {
  @RegisterExtension static final TestNotebook NOTEBOOK = new TestNotebook();

  /** A map-only job that writes these pairs of texts, given as Java. */
  private static String job(String options, String... keysAndValues) {
    NOTEBOOK.write("one.txt", "x\n");
    return """
        %%%%mapreduce --input one.txt --as r %s
        public class Pairs extends Mapper<LongWritable, Text, Text, Text> {
          public void map(LongWritable at, Text line, Context out) throws IOException, InterruptedException {
            String[] texts = {"%s"};
            for (int i = 0; i < texts.length; i += 2) out.write(new Text(texts[i]), new Text(texts[i + 1]));
          }
        }"""
        .formatted(options, String.join("\", \"", keysAndValues));
  }

  private static List<List<String>> queried() {
    NOTEBOOK.cell("%%sql --as q\nselect * from r");
    return NOTEBOOK.rows("q");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\t", ",", ", ", "|", "#"})
  void aKeyOfSeveralFieldsBecomesSeveralColumns(String between) {
    NOTEBOOK.cell(
        job(
            "--columns 'city, day date, total'",
            "New York" + between + "2026-03-01",
            "9.50",
            "Lima" + between + "1.4.2026",
            "125"));
    assertThat(NOTEBOOK.result("r").table().columns())
        .map(column -> column.name() + ":" + column.type())
        .containsExactly("city:STRING", "day:LOCAL_DATE", "total:DOUBLE");
    assertThat(NOTEBOOK.rows("r"))
        .containsExactly(
            List.of("New York", "2026-03-01", "9.5"), List.of("Lima", "2026-04-01", "125.0"))
        .isEqualTo(queried());
  }

  @Test
  void aValueOfSeveralFieldsDoesToo() {
    NOTEBOOK.cell(job("--columns 'city, low, high'", "New York", "1,2", "Lima", "3,4"));
    assertThat(queried()).containsExactly(List.of("New York", "1", "2"), List.of("Lima", "3", "4"));
  }

  @Test
  void namesOrTypesThatDoNotFitFailTheCell() {
    NOTEBOOK.failing(job("--columns 'a, b, c'", "x,y", "1", "x,y,z", "2"), "3 names", "key, value");
    NOTEBOOK.failing(job("--columns 'a, b integer'", "x", "1", "y", "2.5"), "\"2.5\"", "column b");
    NOTEBOOK.failing(job("--columns 'sold on, b'", "x", "1"), "on is no type", "\"sold on\"");
  }

  @Test
  void aQueryGetsTheRowsThatTheViewShowsThoughLinesHaveACarriageReturn() {
    NOTEBOOK.cell(job("", "a\\rb", "1", "c", "2"));
    assertThat(queried()).containsExactly(List.of("a\rb", "1"), List.of("c", "2"));
  }

  @Test
  void aCheckThatKnowsDecimalsAsTextGoesOnPassing() {
    NOTEBOOK.bind(
        "old",
        Table.create(
            "old",
            StringColumn.create("key", "a", "b"),
            StringColumn.create("value", "9.50", "125.83"),
            LongColumn.create("value2", 1L, 2L)));
    String sealed = NOTEBOOK.cell("%check old --seal").text().strip().replace("old", "r");
    NOTEBOOK.cell(job("", "a", "9.50\\t1", "b", "125.83\\t2"));
    assertThat(NOTEBOOK.cell(sealed + " --row 'a=9.50 1'").text()).contains("✓");
    NOTEBOOK.cell(job("", "a", "9.60\\t1", "b", "125.83\\t2"));
    assertThat(NOTEBOOK.cell(sealed).text()).contains("not the answer");
  }

  @Test
  void digitsThatTablesawCannotHoldAreShownAndExported() {
    assertThat(NOTEBOOK.cell(job("", "a", "12345678901234567.89")).text())
        .contains("12,345,678,901,234,567.89");
    NOTEBOOK.cell("%export r exact.csv");
    assertThat(NOTEBOOK.read("exact.csv")).isEqualTo("key,value\na,12345678901234567.89\n");
  }
}
