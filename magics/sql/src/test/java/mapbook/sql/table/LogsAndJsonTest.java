package mapbook.sql.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogsAndJsonTest {
  private TableFiles files;

  @BeforeEach
  void useFolder(@TempDir Path folder) {
    files = new TableFiles(folder);
  }

  @Test
  void anAccessLogIsRecognisedWithItsOddRequests() throws IOException {
    files.write(
        "access.log",
        """
        192.0.2.1 - - [01/Mar/2026:10:15:00 +0100] "GET /a b?q=1 HTTP/1.1" 200 512 "-" "Agent \\"x\\" \\\\" "10.0.0.1" 0.2
        2001:db8::1 - ann lee [01/Mar/2026:11:00:00 -0000] "-" 408 -

        192.0.2.2 - - [01/Mar/2026:11:30:00 +0000] "\\x16\\x03" 400 0 "http://r/" ""
        """);
    assertThat(TableFiles.rows(files.open("access.log"), 50))
        .containsExactly(
            "192.0.2.1|NULL|2026-03-01 09:15:00|GET|/a b?q=1|HTTP/1.1|200|512|NULL|Agent \"x\" \\",
            "2001:db8::1|ann lee|2026-03-01 11:00:00|NULL|NULL|NULL|408|NULL|NULL|NULL",
            "192.0.2.2|NULL|2026-03-01 11:30:00|NULL|\\x16\\x03|NULL|400|0|http://r/|NULL");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "site:80 192.0.2.1 - - [01/Mar/2026:10:15:00 +0000] \"GET / HTTP/1.1\" 200 1",
        "192.0.2.1 - - [01/Mar/2026:10:15:00 +0000] \"GET / HTTP/1.1\" 200 1 \"-\" \"cut sho",
        "192.0.2.1 - - [01/Mar/2026:10:15:00 +0000] \"GET / HT",
        "x"
      })
  void aLineOfAnotherLayoutIsRefused(String line) throws IOException {
    files.write("a.log", line);
    assertThatThrownBy(() -> files.read("a.log", "--format", "access-log"))
        .hasMessageContainingAll("a.log, line 1", "--pattern");
  }

  @Test
  void aPatternGivesATypedColumnForEachNamedGroup() throws IOException {
    files.write("app.log", "2026-03-01 10:00:00,123 [é] 5 ms\n2026-03-01 10:00:01,000 [b]\nboom\n");
    String[] options = {
      "--pattern", "(?<at>\\S+ \\S+) \\[(?P<job_name>.)]( (?<ms>\\d+))?", "--lenient"
    };
    assertThat(files.read("app.log", options))
        .containsExactly(
            "at timestamp, job_name text, ms integer",
            "2026-03-01 10:00:00.123|é|5",
            "2026-03-01 10:00:01|b|NULL");
    assertThatThrownBy(() -> files.read("app.log", options[0], options[1]))
        .hasMessageContainingAll("line 3 does not match", "boom");
    assertThat(files.read("app.log")).startsWith("line text").hasSize(4);
  }

  @Test
  void nestedObjectsAreColumnsAndArraysAreJson() throws IOException {
    files.write(
        "e.jsonl",
        """
        {"id": 1, "zip": "150", "page": {"after": 2.5, "at": "2026-03-01"}, "tags": ["a", {"b": 1}], "any": 1}

        {"page": null, "any": {"x": true}, "id": 2, "zip": "", "s\\u00e9": "a\\n\\ud83d\\ude00"}
        """);
    assertThat(files.read("e.jsonl"))
        .containsExactly(
            "id integer, zip text, page.after decimal(38,1), page.at date, tags text, any text, sé text",
            "1|150|2.5|2026-03-01|[\"a\", {\"b\": 1}]|1|NULL",
            "2||NULL|NULL|NULL|{\"x\": true}|a\n😀");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"a\": 1",
        "{\"a\": 1} {\"a\": 2}",
        "[1]",
        "{\"a\": 1, \"b\": [1,}",
        "{\"a\": 01}",
        "{\"a\": 1,}",
        "{\"b\": \"\\x\"}",
        "{a: 1}",
        "{\"a\": 1, \"b\": 2{\"a\": 1}",
        "{, \"b\": 2}",
        "{\"a\": -}",
        "{\"a\": 1, \"b\": \"x\n\"}",
        "{\"a\": 1, \"b\": \"x\r\"}",
        "{\"a\": 1, \"b\": \"x\\\n\"}",
        "{\"a\": 1, \"b\":\n2}",
        "{\"a\": 1, \"b\": fals}",
        "{\"a\": 1, \"b\": nulll}",
        "{\"a\": 1, \"b\": \"x"
      })
  void aLineThatIsNoJsonFailsThoughItsFieldsAreNotInUse(String line) throws IOException {
    files.write("e.jsonl", "{\"a\": 1, \"b\": 2}\n" + line);
    assertThatThrownBy(() -> TableFiles.rows(files.open("e.jsonl").select()))
        .hasMessageContaining("e.jsonl, line 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void aLineThatIsCutShortTakesNoOtherWithIt(String end) throws IOException {
    String whole = "{\"a\": 1, \"b\": \"x\ty!\"} " + end;
    files.write("e.jsonl", whole.repeat(20) + "{\"a\": 2, \"b\": \"cut" + end + whole.repeat(20));
    assertThat(TableFiles.rows(files.open("e.jsonl", "--lenient")))
        .hasSize(40)
        .containsOnly("1|x\ty!");
  }

  @Test
  void aKeyBeyondTheSampleIsNotLeftOutOfWholeRows() throws IOException {
    String usual = "{\"a\":1,\"b\":2}\n".repeat(60_000);
    files.write("e.jsonl", usual + "{\"late\":3}\n" + usual);
    assertThat(TableFiles.rows(files.open("e.jsonl").select(0))).hasSize(120_001);
    assertThatThrownBy(() -> files.read("e.jsonl"))
        .hasMessageContainingAll("line 60001", "late", "--sample-all");
    assertThat(files.read("e.jsonl", "--sample-all").get(60_001)).isEqualTo("NULL|NULL|3");
  }
}
