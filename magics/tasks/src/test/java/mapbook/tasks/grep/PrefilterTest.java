package mapbook.tasks.grep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import mapbook.tasks.LocalJobs;
import mapbook.tasks.Maps;
import mapbook.tasks.RandomText;
import mapbook.tasks.text.Source;
import mapbook.tasks.text.TextInput;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.api.Test;

class PrefilterTest {
  private static final String[] ATOMS = {
    "a",
    "b",
    "ab",
    "the",
    "k",
    "K",
    "\u212A",
    "s",
    "\u017F",
    "i",
    "\u0130",
    "\u0131",
    "é",
    "É",
    "词",
    "😀",
    "Σ",
    "ος",
    "ß",
    "[Α-Ω]",
    "[^é]",
    "[É-é]",
    "[k词😀]",
    "\\p{Mn}",
    "\\p{So}",
    "1",
    " ",
    "whale",
    "abcdefg",
    "_",
    "-",
    "]",
    "}",
    ".",
    "\\.",
    "\\d",
    "\\w",
    "\\W",
    "\\s",
    "\\S",
    "\\b",
    "\\B",
    "^",
    "$",
    "\\t",
    "\\n",
    "\\x61",
    "\\u00e9",
    "\\p{L}",
    "\\P{Lu}",
    "\\pL",
    "[ab]",
    "[^a]",
    "[a-z]",
    "[H-T]",
    "[0-9]",
    "[]a]",
    "[é词]",
    "[a-k&&[^b]]",
    "[\\]\\-_]",
    "[\\d]",
    "\\1",
    "\\Qa.\\E",
    "(?i)",
    "(?-i)",
    "(?x) ",
    "\\R",
    "\\h",
    "\\z",
    "\\Z",
    "\\A",
    "\\x00",
    "\\0141",
    "\\x{1F600}"
  };
  private static final String[] GROUPS = {
    "(", "(", "(?:", "(?>", "(?=", "(?<=", "(?!", "(?<!", "(?i:"
  };
  private static final String[] REPEATS = {
    "?", "*", "+", "{2}", "{0,2}", "{1,}", "?+", "+?", "*?", "??", "{1,3}?", "{0}", "{9}"
  };

  private static String pattern(Random random, int depth) {
    StringBuilder pattern = new StringBuilder();
    for (int parts = 1 + random.nextInt(3); parts > 0; parts--) {
      if (depth > 0 && random.nextInt(4) == 0) {
        pattern.append(GROUPS[random.nextInt(GROUPS.length)]);
        pattern.append(pattern(random, depth - 1)).append(')');
      } else {
        pattern.append(ATOMS[random.nextInt(ATOMS.length)]);
      }
      if (random.nextInt(5) == 0) {
        pattern.append(REPEATS[random.nextInt(REPEATS.length)]);
      }
    }
    return random.nextInt(3) == 0 ? pattern + "|" + pattern(random, depth - 1) : pattern.toString();
  }

  @Test
  void selectsExactlyTheLinesThatTheRegexAloneSelects() throws Exception {
    Random random = new Random(Long.getLong("seed", 1));
    int withHits = 0;
    int tries = Integer.getInteger("tries", 1200);
    try (LocalJobs jobs = new LocalJobs()) {
      Job job = jobs.newJob();
      Source source = new Source(LocalJobs.hadoop(jobs.write("a", new byte[0])), "a");
      TextInput.setSources(job, List.of(source), UTF_8, false);
      for (int i = 0; i < tries; i++) {
        String text = RandomText.of(random, 1500);
        jobs.write("a", text.getBytes(UTF_8));
        String pattern = pattern(random, 2) + (random.nextInt(4) == 0 ? "$" : "");
        Set<Search.Flag> flags = EnumSet.allOf(Search.Flag.class);
        flags.removeIf(flag -> random.nextInt(flag == Search.Flag.IGNORE_CASE ? 2 : 8) > 0);
        Search search;
        try {
          search = new Search(pattern, flags);
        } catch (PatternSyntaxException invalid) {
          continue;
        }
        Grep.configure(job, search, Grep.By.LINE, false);
        List<String> expected =
            text.lines()
                .filter(
                    line -> search.pattern.matcher(line).find() != search.has(Search.Flag.INVERT))
                .toList();
        List<String> sent = new Maps(job).values;
        List<String> withoutHeader = sent.subList(0, Math.max(0, sent.size() - 1));
        assertThat(withoutHeader).as("%s %s", pattern, flags).isEqualTo(expected);
        if (i % 2 == 0) {
          Grep.configure(job, search, Grep.By.MATCH, false);
          Map<String, Long> matches =
              text.lines()
                  .flatMap(line -> search.pattern.matcher(line).results())
                  .filter(match -> match.end() > match.start())
                  // Java can match half of a surrogate pair, which UTF-8 cannot hold.
                  .map(match -> new String(match.group().getBytes(UTF_8), UTF_8))
                  .collect(Collectors.groupingBy(match -> match, Collectors.counting()));
          assertThat(new Maps(job).sums()).as("%s %s", pattern, flags).isEqualTo(matches);
        }
        withHits += expected.isEmpty() ? 0 : 1;
      }
    }
    assertThat(withHits).isGreaterThan(tries / 3);
  }
}
