package mapbook.cells.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import mapbook.cells.TestNotebook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

class MarkdownMagicTest {
  @RegisterExtension static final TestNotebook NOTEBOOK = new TestNotebook();

  private static String shown(String text) {
    return NOTEBOOK.cell("%%markdown\n" + text).shown("text/markdown");
  }

  @Test
  void valuesReadAsInATableUnlessAFormatSaysOtherwise() {
    NOTEBOOK.bind("total", 1234567L);
    NOTEBOOK.bind("year", 2025);
    NOTEBOOK.bind("sum", 4940943.579999995);
    NOTEBOOK.bind("days", List.of(LocalDate.of(2025, 3, 1), LocalDate.of(2025, 3, 2)));
    assertThat(shown("In {year}: **{total}**, {sum}, {sum:.0f}, {total:d}, {total:,.1f} on {days}"))
        .isEqualTo(
            "In 2025: **1,234,567**, 4,940,943.58, 4940944, 1234567, 1,234,567.0 on 2025-03-01, 2025-03-02");
  }

  @Test
  void aResultGivesTheValuesOfItsFirstRow() {
    NOTEBOOK.cell("%%wordcount --as r\nb a b");
    NOTEBOOK.bind("empty", Table.create(StringColumn.create("first name")));
    assertThat(shown("Most: {r.word}, {r.COUNT} times; {empty.first name}"))
        .isEqualTo("Most: b, 2 times; none");
    NOTEBOOK.failing("%%markdown\n{r}", "{r.word}, {r.count}");
  }

  @Test
  void bracesInCodeFormulasAndAfterABackslashStay() {
    String text = "$\\frac{a}{b}$ $$x^{n}$$ \\{a} {a + b} {}\n```java\nint[] xs = {a};\n```\n";
    assertThat(shown(text + "end")).isEqualTo(text + "end");
    assertThat(shown("`\\{a}`")).isEqualTo("<code>&#123;a&#125;</code>");
  }

  @Test
  void mistakesSayWhatToWrite() {
    NOTEBOOK.bind("name", "x");
    NOTEBOOK.failing("%%markdown\n{nmae}", "no variable nmae", "name", "write \\{nmae}");
    NOTEBOOK.failing("%%markdown\n{name.length()}", "Put the value into a variable");
    NOTEBOOK.failing("%%markdown\n{name:.2f}", "does not suit the value x");
  }
}
