package mapbook.cells.magic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import mapbook.cells.TestNotebook;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NbgraderTest {
  @RegisterExtension static final TestNotebook NOTEBOOK = new TestNotebook();

  private static final String STUB = "// YOUR CODE HERE\n";
  private static final String SQL = "%%sql --as r\n";
  private static final String PYTHON =
      "%%streaming --input in.csv --as r\n--- mapper\n#!/usr/bin/env python3\nimport sys\nfor line in sys.stdin:\n";
  private static final String JAVA =
      "%%mapreduce --input in.csv --as r\nclass One extends Mapper<LongWritable, Text, Text, IntWritable> {\n  protected void map(LongWritable at, Text line, Context out) throws IOException, InterruptedException {\n";

  @BeforeAll
  static void writeInput() {
    NOTEBOOK.write("in.csv", "one\n");
  }

  @Test
  void markersAndALeftOverStubAreCommentsInAnyLanguage() {
    for (List<String> around :
        List.of(
            List.of("// BEGIN SOLUTION\n", "// END SOLUTION\n"),
            List.of("### BEGIN SOLUTION\n", "### END SOLUTION\n"),
            List.of(STUB, ""),
            List.of("", STUB))) {
      NOTEBOOK.cell(SQL + String.join("select 'one', 1\n", around));
      assertThat(NOTEBOOK.counts("r")).isEqualTo(Map.of("one", 1L));
      NOTEBOOK.cell(PYTHON + String.join("  print('two\\t2')\n", around));
      assertThat(NOTEBOOK.counts("r")).isEqualTo(Map.of("two", 2L));
    }
    NOTEBOOK.cell(
        PYTHON.replace("for line", STUB + "from os import sep\nfor line") + "  print(sep)");
    NOTEBOOK.cell(JAVA + STUB + "out.write(line, new IntWritable(3));\n}}");
    assertThat(NOTEBOOK.counts("r")).isEqualTo(Map.of("one", 3L));
  }

  @Test
  void anEmptyStubSaysThatItIsUnanswered() {
    NOTEBOOK.failing(SQL + STUB, "Not answered yet. Line 2 ");
    NOTEBOOK.failing(SQL + "select\n  " + STUB + "from 'in.csv'", "Not answered yet. Line 3 ");
    NOTEBOOK.failing(PYTHON + "    " + STUB + "print('done')", "Not answered yet. Line 6 ");
    NOTEBOOK.failing(JAVA + "    " + STUB + "  }\n}", "Not answered yet. Line 4 ");
    NOTEBOOK.failing("%%mapreduce --input in.csv\n" + STUB, "Not answered yet. Line 2 ");
    NOTEBOOK.failing(
        "%%streaming --input in.csv\n--- mapper\n" + STUB + "--- reducer\n#!/bin/sh\ncat",
        "Not answered yet. Line 3 ");
    NOTEBOOK.failing(
        JAVA + "}\nint twice(int n) {\nint two = 2;\n" + STUB + "}}",
        "missing return",
        "Line 7 of this cell still says YOUR CODE HERE");
  }
}
