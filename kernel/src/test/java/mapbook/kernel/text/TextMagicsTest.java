package mapbook.kernel.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import java.util.Map;
import mapbook.kernel.TestKernel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TextMagicsTest {
  @RegisterExtension static final TestKernel KERNEL = new TestKernel();

  @Test
  void wordsAreRankedByCountAndThenByName() {
    KERNEL.cell("%%wordcount --as r\nb a 007\nc c");
    assertThat(KERNEL.counts("r"))
        .containsExactly(entry("c", 2L), entry("007", 1L), entry("a", 1L), entry("b", 1L));
  }

  @Test
  void stopwordsAsNotepadSavesThemAreDropped() {
    KERNEL.write("whale.txt", "The whale, the WHALE and the sea.");
    KERNEL.write("stop.txt", "\uFEFFthe\r\nAnd\r\n");
    for (String mode : List.of("", " --stock")) {
      KERNEL.cell("%wordcount whale.txt -i --letters --stopwords stop.txt --as r" + mode);
      assertThat(KERNEL.counts("r")).isEqualTo(Map.of("whale", 2L, "sea", 1L));
    }
    KERNEL.write("stop.txt", "the".getBytes(UTF_16));
    KERNEL.failing("%wordcount whale.txt --stopwords stop.txt", "stop.txt", "UTF-8");
  }

  @Test
  void whatIsLeftOutOrReplacedIsSaid() {
    KERNEL.write("notes/old.txt", "café".getBytes(ISO_8859_1));
    KERNEL.write("notes/_draft.txt", "draft");
    KERNEL.failing("%wordcount notes", "notes/old.txt, line 1", "--encoding", "--lenient");
    assertThat(KERNEL.cell("%wordcount notes --lenient").text())
        .contains("notes/_draft.txt", "1 byte sequence");
  }

  @Test
  void grepListsLinesWithTheirTabs() {
    KERNEL.write("logs/a b.log", "ok\r\nERROR\tdisk\r\nerrors\r\nerror");
    KERNEL.cell("%grep -iw error logs --by line --as r");
    assertThat(KERNEL.rows("r"))
        .containsExactly(
            List.of("logs/a b.log", "2", "ERROR\tdisk"), List.of("logs/a b.log", "4", "error"));
    KERNEL.cell("%grep '\\w\\t\\w' logs --by match --as r");
    assertThat(KERNEL.counts("r")).isEqualTo(Map.of("R\td", 1L));
    KERNEL.cell("%grep -v ok logs --as r");
    assertThat(KERNEL.counts("r")).isEqualTo(Map.of("logs/a b.log", 3L));
  }

  @Test
  void emptyInputGivesAnEmptyTable() {
    KERNEL.write("empty.txt", "");
    KERNEL.cell("%wordcount empty.txt --as r");
    assertThat(KERNEL.counts("r")).isEmpty();
  }

  @Test
  void mistakesSayWhatToType() {
    KERNEL.write("a.txt", "a");
    KERNEL.write("hidden/.only", "a");
    KERNEL.failing("%grep 'a(' a.txt", "Unclosed group", "-F");
    KERNEL.failing("%grep '[[:digit:]]' a.txt", "\\p{Digit}");
    KERNEL.failing("%grep -v a a.txt --by match", "--by line");
    KERNEL.failing("%wordcount a.txt --encoding ansi", "ansi", "windows-1252");
    KERNEL.failing("%wordcount a.txt --reducers 0", "--reducers 1");
    KERNEL.failing("%wordcount hidden", "no files", "hidden/.only");
  }

  @Test
  void aRunawayRegexEndsWithItsCell() {
    KERNEL.write("as.txt", "a".repeat(200) + "!");
    KERNEL.interrupted("%grep '(.*a){30}$' as.txt", "grep");
    KERNEL.cell("%grep a as.txt --as r");
    assertThat(KERNEL.counts("r")).isEqualTo(Map.of("as.txt", 1L));
  }

  /** This fails if a new Hadoop no longer takes the change that TaskStatistics makes. */
  @Test
  void byteCountersAreThoseOfTheJobAlone() {
    KERNEL.write("big.txt", "word\n".repeat(200_000));
    KERNEL.write("small.txt", "word\n");
    KERNEL.cell("%wordcount big.txt --as big");
    KERNEL.cell("%wordcount small.txt --as small");
    String read =
        ".counter(\"org.apache.hadoop.mapreduce.FileSystemCounter\", \"FILE_BYTES_READ\")";
    assertThat(Long.parseLong(KERNEL.value("big" + read))).isBetween(1_000_000L, 1_010_000L);
    assertThat(Long.parseLong(KERNEL.value("small" + read))).isBetween(5L, 10_000L);
  }

  /** A new Hadoop that lacks a call which RecordShortcuts redirects fails the kernel's start. */
  @Test
  void progressTakesNoLocksAndCountersStillKeepSumsAndMaxima() {
    KERNEL.cell(
        """
        import org.apache.hadoop.mapreduce.TaskCounter;
        var counters = new org.apache.hadoop.mapreduce.Counters();
        long after3And2(TaskCounter name) {
          counters.findCounter(name).increment(3);
          counters.findCounter(name).increment(2);
          return counters.findCounter(name).getValue();
        }
        boolean locks(String method, Class<?>... types) throws Exception {
          return java.lang.reflect.Modifier.isSynchronized(
              org.apache.hadoop.util.Progress.class.getMethod(method, types).getModifiers());
        }""");

    assertThat(KERNEL.value("after3And2(TaskCounter.MAP_OUTPUT_BYTES)")).isEqualTo("5");
    assertThat(KERNEL.value("after3And2(TaskCounter.MAP_PHYSICAL_MEMORY_BYTES_MAX)"))
        .isEqualTo("3");
    assertThat(KERNEL.value("locks(\"phase\") || locks(\"set\", float.class)")).isEqualTo("false");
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
    KERNEL.write("values.txt", lines + "zenith\t8\n");
    assertThat(KERNEL.cell(identity).shown("text/plain")).contains("zenith", "101 rows");
    KERNEL.write("values.txt", lines + "zenith\t08\n");
    assertThat(KERNEL.cell(identity).shown("text/plain"))
        .contains("k1000")
        .doesNotContain("zenith");
  }
}
