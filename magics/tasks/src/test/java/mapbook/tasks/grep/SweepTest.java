package mapbook.tasks.grep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import mapbook.tasks.LocalJobs;
import mapbook.tasks.Maps;
import mapbook.tasks.text.Source;
import mapbook.tasks.text.TextInput;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several blocks of lines so short that these patterns have them swept. */
class SweepTest {
  private static final List<String> BITS = List.of("a", "a", "b", "B", " ", "\"", "ab");
  private static final List<String> RARE = List.of("é", "词", "😀", "\t", "7", "ab ".repeat(6000));
  private static final List<String> ENDS = List.of("\n", "\r\n", "\r\n", "\r");

  private final Random random = new Random(Long.getLong("seed", 1));

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String text(int length, String end) {
    StringBuilder text = new StringBuilder();
    while (text.length() < length) {
      for (int bits = random.nextInt(14); bits > 0; bits--) {
        text.append(random.nextInt(10_000) == 0 ? pick(RARE) : pick(BITS));
      }
      text.append(pick(ENDS));
    }
    return text.append(end).toString();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a",
        "",
        "^$",
        "^\\s*$",
        "^[A-Z]",
        "[^a]$",
        "^.{9,}$",
        "\"[^\"]*\"",
        "\\bab?\\b",
        "a.*b.* ",
        "^(a|b|é)+$",
        "a.{11}$"
      })
  void selectsTheLinesThatTheRegexSelects(String pattern) throws Exception {
    try (LocalJobs jobs = new LocalJobs()) {
      for (String end : List.of("", "\r", "B \"ab\" a b ab  B")) {
        String text = text(400_000 + random.nextInt(200_000), end);
        Job job = jobs.newJob();
        Source source = new Source(LocalJobs.hadoop(jobs.write("a", text.getBytes(UTF_8))), "a");
        TextInput.setSources(job, List.of(source), UTF_8, false);
        boolean invert = end.equals("\r");
        Search search = new Search(pattern, invert ? Set.of(Search.Flag.INVERT) : Set.of());
        List<String> expected =
            text.lines().filter(line -> search.pattern.matcher(line).find() != invert).toList();

        Grep.configure(job, search, Grep.By.FILE, false);
        assertThat(new Maps(job).sums().getOrDefault("a", 0L)).isEqualTo(expected.size());

        Grep.configure(job, search, Grep.By.LINE, false);
        List<String> sent = new Maps(job).values;
        assertThat(sent.subList(0, Math.max(0, sent.size() - 1))).isEqualTo(expected);
      }
    }
  }
}
