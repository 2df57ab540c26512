package mapbook.tasks.grep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import org.junit.jupiter.api.Test;

/** Over so few letters, most lines can be matched in several ways. */
class LocatorTest {
  private static final List<String> LETTERS = List.of("a", "a", "b", "é", "词", " ");
  private static final List<String> ATOMS =
      List.of("a", "b", "é", "词", " ", ".", "[ab]", "[^a]", "\\w", "\\b", "\\B", "^", "$");
  private static final List<String> REPEATS =
      List.of("", "", "", "?", "*", "+", "??", "*?", "+?", "{2}", "{1,3}", "{1,3}?", "{2,}");

  private final Random random = new Random(Long.getLong("seed", 1));

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String pattern(int depth) {
    StringBuilder pattern = new StringBuilder();
    for (int parts = 1 + random.nextInt(3); parts > 0; parts--) {
      pattern.append(
          depth > 0 && random.nextInt(3) == 0 ? "(" + pattern(depth - 1) + ")" : pick(ATOMS));
      pattern.append(pick(REPEATS));
    }
    return random.nextInt(3) == 0 ? pattern + "|" + pattern(depth - 1) : pattern.toString();
  }

  private String line() {
    StringBuilder line = new StringBuilder();
    for (int letters = random.nextInt(12); letters > 0; letters--) {
      line.append(pick(LETTERS));
    }
    return line.toString();
  }

  @Test
  void findsTheMatchesThatJavaPrefers() throws Exception {
    int tries = Integer.getInteger("tries", 3000);
    int located = 0;
    for (int i = 0; i < tries; i++) {
      Search search =
          new Search(pattern(2), random.nextInt(8) == 0 ? Set.of(Search.Flag.WORD) : Set.of());
      Term term = search.shape().term;
      if (term.canBeBuilt() && term.shortest > 0) {
        located += compare(search, new Locator(term));
      }
    }
    assertThat(located).isGreaterThan(5 * tries);
  }

  private int compare(Search search, Locator locator) throws Exception {
    int located = 0;
    for (int i = 0; i < 40; i++) {
      String line = line();
      byte[] bytes = (line + "\n\n").getBytes(UTF_8);
      List<String> found = new ArrayList<>();
      int given =
          locator.forEachMatch(
              bytes,
              0,
              bytes.length - 2,
              (text, start, length, count) -> found.add(new String(text, start, length, UTF_8)));
      List<String> expected =
          search.pattern.matcher(line).results().map(MatchResult::group).toList();
      assertThat(found)
          .as("%s in '%s'", search.pattern, line)
          .isEqualTo(given == Locator.ALL ? expected : expected.stream().limit(given).toList());
      located += found.size();
    }
    return located;
  }
}
