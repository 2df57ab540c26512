package mapbook.cells.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import mapbook.cells.TestNotebook;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ScriptErrorsTest {
  @RegisterExtension static final TestNotebook NOTEBOOK = new TestNotebook();

  private static final String PAIRS =
      """
      --- mapper
      #!/bin/sh
      tr , '\\t'
      --- reducer
      #!/bin/sh
      cut -f1,2 | uniq -c | awk '{ print $2 "\\t" $3 "\\t" $1 }'
      """;

  @BeforeAll
  static void writeInput() {
    String other = "Oslo".repeat(200) + ",3\n";
    for (String file : List.of("a", "b")) {
      NOTEBOOK.write(
          "readings/" + file + ".csv", other.repeat(1500) + "Rome,n/a\n" + other.repeat(1000));
    }
    NOTEBOOK.write("pairs.csv", "a,x,1\na,y,1\na,x,1\na,y,1\nb,x,1\n");
  }

  @Test
  void aTracebackShowsOnceWithTheCellsLineAndTheRecord() {
    String text =
        NOTEBOOK
            .failing(
                """
            %%streaming --input readings
            --- mapper
            #!/usr/bin/env python3
            import sys
            def degrees(text):
                return int(text)
            for line in sys.stdin:
                city, value = line.strip().split(",")
                if city == "Rome": print("now Rome", file=sys.stderr)
                print(city, degrees(value), sep="\\t")
            """,
                "Line 6 of this cell: ValueError: invalid literal for int() with base 10: 'n/a'\n    return int(text)\ncalled from line 10 of this cell",
                "while mapping a.csv: \"Rome,n/a\"")
            .text();
    assertThat(text).containsOnlyOnce("ValueError").containsOnlyOnce("now Rome");
  }

  @Test
  void aReducersLineCountsFromTheTopOfTheCell() {
    NOTEBOOK.failing(
        """
        %%streaming --input pairs.csv
        --- mapper
        #!/bin/sh
        cat
        --- reducer

        #!/bin/bash
        set -e
        while read line; do
          [ "$line" != b,x,1 ] || cd /no/such/folder
        done
        """,
        "Line 10 of this cell",
        "line 10 of this cell: cd: /no/such/folder",
        "while reducing: \"b,x,1\\t\"");
  }

  @Test
  void aScriptThatCannotBeParsedBlamesNoRecord() {
    assertThat(
            NOTEBOOK
                .failing(
                    "%%streaming --input pairs.csv\n--- mapper\n#!/usr/bin/env python3\nprint 'old'\n",
                    "Line 4 of this cell: SyntaxError")
                .error())
        .doesNotContain("while");
  }

  @Test
  void whatAScriptThatSucceedsSaysIsShown() {
    assertThat(
            NOTEBOOK
                .cell("%%streaming --input pairs.csv\n--- mapper\n#!/bin/sh\nseq 30 >&2\ncat\n")
                .printed()
                .lines())
        .hasSize(30);
  }

  @Test
  void linesWithoutATabHaveNoValueColumn() {
    NOTEBOOK.cell(
        "%mapred streaming -input pairs.csv -output counted -mapper 'cut -d, -f1' -reducer 'uniq -c' --as r");
    assertThat(NOTEBOOK.rows("r")).containsExactly(List.of("      4 a"), List.of("      1 b"));
    NOTEBOOK.cell("%%sql --as n\nselect count(*), max(trim(key)) from r");
    assertThat(NOTEBOOK.rows("n")).containsExactly(List.of("2", "4 a"));
  }

  @Test
  void aKeyOfTwoFieldsGetsAdviceThatWorks() {
    String setting = "-D stream.num.map.output.key.fields=2";
    assertThat(NOTEBOOK.cell("%%streaming --input pairs.csv\n" + PAIRS).text())
        .contains("The key ends at the first tab", "more than once", setting);
    assertThat(
            NOTEBOOK.cell("%%streaming --input pairs.csv --as r " + setting + "\n" + PAIRS).text())
        .doesNotContain("Advice");
    assertThat(NOTEBOOK.rows("r"))
        .containsExactlyInAnyOrder(
            List.of("a", "x", "2"), List.of("a", "y", "2"), List.of("b", "x", "1"));
  }
}
