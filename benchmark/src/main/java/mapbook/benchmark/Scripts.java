package mapbook.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.streaming.StreamJob;
import org.apache.hadoop.util.ToolRunner;

/** Word count for Hadoop Streaming, as courses write it. */
enum Scripts {
  PYTHON(
      "Python",
      """
      #!/usr/bin/env python3
      import sys
      for line in sys.stdin:
          for word in line.split():
              print(f"{word}\\t1")
      """,
      """
      #!/usr/bin/env python3
      import sys
      last, total = None, 0
      for line in sys.stdin:
          word, count = line.split("\\t")
          if word != last:
              if last is not None:
                  print(f"{last}\\t{total}")
              last, total = word, 0
          total += int(count)
      if last is not None:
          print(f"{last}\\t{total}")
      """),
  AWK(
      "awk",
      """
      #!/bin/sh
      exec awk '{ for (i = 1; i <= NF; i++) print $i "\\t1" }'
      """,
      """
      #!/bin/sh
      exec awk -F '\\t' '$1 "" != last { if (NR > 1) print last "\\t" n; last = $1 ""; n = 0 }
        { n += $2 } END { if (NR > 0) print last "\\t" n }'
      """);

  final String language;
  private final String mapper;
  private final String reducer;

  Scripts(String language, String mapper, String reducer) {
    this.language = language;
    this.mapper = mapper;
    this.reducer = reducer;
  }

  String cell(Path input, Path output) {
    return "%%%%streaming --input '%s' --output '%s'\n--- mapper\n%s--- reducer\n%s"
        .formatted(input, output, mapper, reducer);
  }

  Path runOnStock(Path input, Path output) throws Exception {
    String[] flags = {
      "-input",
      input.toString(),
      "-output",
      output.toString(),
      "-mapper",
      save(mapper, output.resolveSibling("mapper")),
      "-reducer",
      save(reducer, output.resolveSibling("reducer"))
    };
    if (ToolRunner.run(new StreamJob(), flags) != 0) {
      throw new IllegalStateException("Stock Hadoop Streaming failed");
    }
    return output;
  }

  private static String save(String script, Path file) throws IOException {
    Files.writeString(file, script).toFile().setExecutable(true);
    return file.toString();
  }
}
