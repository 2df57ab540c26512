package mapbook.cells.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mapbook.cells.TestNotebook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TextMagicsTest {
  @RegisterExtension static final TestNotebook NOTEBOOK = new TestNotebook();

  @Test
  void wordsAreRankedByCountAndThenByName() {
    NOTEBOOK.cell("%%wordcount --as r\nb a 007\nc c");
    assertThat(NOTEBOOK.counts("r"))
        .containsExactly(entry("c", 2L), entry("007", 1L), entry("a", 1L), entry("b", 1L));
  }

  @Test
  void pairsOfWordsAreCountedByTheSameRules() {
    for (String mode : List.of("", " --stock")) {
      NOTEBOOK.cell(
          "%%wordcount --ngrams 2 -i --letters --as r" + mode + "\nTo be, or not\nto be\n2 3");
      assertThat(NOTEBOOK.counts("r"))
          .isEqualTo(Map.of("to be", 2L, "be or", 1L, "or not", 1L, "2 3", 1L));
    }
    NOTEBOOK.failing("%%wordcount --ngrams 0\na b", "--ngrams 2");
  }

  @Test
  void aLargeCountIsRankedAlikeWhetherItsOutputIsKeptOrNot() {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    while (text.length() < 9 << 20) {
      text.append(random.nextBoolean() ? "é" : "a-long-beginning-")
          .append(random.nextInt(1 << random.nextInt(15)))
          .append(random.nextInt(9) == 0 ? '\n' : ' ');
    }
    NOTEBOOK.write("large.txt", text.toString());
    List<List<String>> expected =
        Stream.of(text.toString().split("\\s"))
            .collect(Collectors.groupingBy(word -> word, Collectors.counting()))
            .entrySet()
            .stream()
            .sorted(
                Map.Entry.<String, Long>comparingByValue()
                    .reversed()
                    .thenComparing(Map.Entry.comparingByKey()))
            .map(row -> List.of(row.getKey(), row.getValue().toString()))
            .toList();
    for (String mode : List.of("", " --output large-counts")) {
      NOTEBOOK.cell("%wordcount large.txt --as r" + mode);
      assertThat(NOTEBOOK.rows("r")).isEqualTo(expected);
    }
  }

  @Test
  void stopwordsAsNotepadSavesThemAreDropped() {
    NOTEBOOK.write("whale.txt", "The whale, the WHALE and the sea.");
    NOTEBOOK.write("stop.txt", "\uFEFFthe\r\nAnd\r\n");
    for (String mode : List.of("", " --stock")) {
      NOTEBOOK.cell("%wordcount whale.txt -i --letters --stopwords stop.txt --as r" + mode);
      assertThat(NOTEBOOK.counts("r")).isEqualTo(Map.of("whale", 2L, "sea", 1L));
    }
    NOTEBOOK.write("stop.txt", "the".getBytes(UTF_16));
    NOTEBOOK.failing("%wordcount whale.txt --stopwords stop.txt", "stop.txt", "UTF-8");
  }

  @Test
  void whatIsLeftOutOrReplacedIsSaid() {
    NOTEBOOK.write("notes/old.txt", "café".getBytes(ISO_8859_1));
    NOTEBOOK.write("notes/_draft.txt", "draft");
    NOTEBOOK.failing("%wordcount notes", "notes/old.txt, line 1", "--encoding", "--lenient");
    assertThat(NOTEBOOK.cell("%wordcount notes --lenient").text())
        .contains("notes/_draft.txt", "1 byte sequence");
  }

  @Test
  void grepListsLinesWithTheirTabs() {
    NOTEBOOK.write("logs/a b.log", "ok\r\nERROR\tdisk\r\nerrors\r\nerror");
    NOTEBOOK.cell("%grep -iw error logs --by line --as r");
    assertThat(NOTEBOOK.rows("r"))
        .containsExactly(
            List.of("logs/a b.log", "2", "ERROR\tdisk"), List.of("logs/a b.log", "4", "error"));
    NOTEBOOK.cell("%grep '\\w\\t\\w' logs --by match --as r");
    assertThat(NOTEBOOK.counts("r")).isEqualTo(Map.of("R\td", 1L));
    NOTEBOOK.cell("%grep -v ok logs --as r");
    assertThat(NOTEBOOK.counts("r")).isEqualTo(Map.of("logs/a b.log", 3L));
  }

  @Test
  void emptyInputGivesAnEmptyTable() {
    NOTEBOOK.write("empty.txt", "");
    NOTEBOOK.cell("%wordcount empty.txt --as r");
    assertThat(NOTEBOOK.counts("r")).isEmpty();
  }

  @Test
  void mistakesSayWhatToType() {
    NOTEBOOK.write("a.txt", "a");
    NOTEBOOK.write("hidden/.only", "a");
    NOTEBOOK.failing("%grep 'a(' a.txt", "Unclosed group", "-F");
    NOTEBOOK.failing("%grep '[[:digit:]]' a.txt", "\\p{Digit}");
    NOTEBOOK.failing("%grep -v a a.txt --by match", "--by line");
    NOTEBOOK.failing("%wordcount a.txt --encoding ansi", "ansi", "windows-1252");
    NOTEBOOK.failing("%wordcount a.txt --reducers 0", "--reducers 1");
    NOTEBOOK.failing("%wordcount hidden", "no files", "hidden/.only");
  }

  @Test
  void aPreviewFindsTheLargestValueAndTheTypeInTheLastRows() {
    StringBuilder lines = new StringBuilder();
    for (int i = 1000; i < 1100; i++) {
      lines.append("k").append(i).append('\t').append(i % 7).append('\n');
    }
    String identity =
        """
        %%mapreduce --input values.txt --top 2
        class M extends Mapper<LongWritable, Text, Text, Text> {
          protected void map(LongWritable at, Text line, Context out) throws java.io.IOException, InterruptedException {
            String[] fields = line.toString().split("\\t");
            out.write(new Text(fields[0]), new Text(fields[1]));
          }
        }
        """;
    NOTEBOOK.write("values.txt", lines + "zenith\t8\n");
    assertThat(NOTEBOOK.cell(identity).shown("text/plain")).contains("zenith", "101 rows");
    NOTEBOOK.write("values.txt", lines + "zenith\t08\n");
    assertThat(NOTEBOOK.cell(identity).shown("text/plain"))
        .contains("k1000")
        .doesNotContain("zenith");
  }
}
