package mapbook.kernel.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import mapbook.cells.markdown.Template;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code %%markdown} puts into prose, as a Markdown parser then reads it. */
class ProseValuesTest {
  private static Element shown(String source, String value) {
    String markdown = new Template(source, field -> value).markdown();
    return Jsoup.parse(Markdown.toHtml(markdown, warning -> {})).body();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<i>*x*</i> &amp; _y_ ~~z~~",
        "[a](b) ![c](d)",
        "`a` | b",
        "# a",
        "- a",
        "---",
        "1. a",
        "12",
        "> a",
        "$a$ and $$b$$",
        "\\(a\\) \\",
        "https://example.org www.example.org a@example.org",
        "</code><script>",
        "a\n\n    b\n==="
      })
  void aValueStaysTextWhereverItStands(String value) {
    for (String source :
        List.of(
            "{v}",
            "{v}. So",
            "a **{v}** b",
            "- {v}",
            "## {v}",
            "`{v}`",
            "${v} to ${v}",
            "|a|b|\n|-|-|\n|{v}|c|",
            "<div>{v}</div>")) {
      Element plain = shown(source, "VALUE");
      Element page = shown(source, value);
      assertThat(page.text())
          .as(source)
          .isEqualTo(plain.text().replace("VALUE", value.replaceAll("\\s+", " ")));
      assertThat(page.select(":not(span)").stream().map(Element::tagName))
          .as(source)
          .containsExactlyElementsOf(
              plain.select(":not(span)").stream().map(Element::tagName).toList());
    }
  }

  @Test
  void aValueCannotEndTheLinkThatItIsIn() {
    assertThat(shown("[a](https://example.org/{v})", "x y) [b](c").select("a").eachAttr("href"))
        .singleElement()
        .asString()
        .startsWith("https://example.org/x%20y%29");
  }
}
