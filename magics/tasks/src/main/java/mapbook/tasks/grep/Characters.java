package mapbook.tasks.grep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The shapes of those parts of a pattern that match one character. */
final class Characters {
  /** A class with no negation, no escape that names other characters and no surrogate in reach. */
  private static final Pattern LISTED =
      Pattern.compile("\\[(?:[\\x00-\\x{D7FF}&&[^\\\\^]]|\\\\[\\p{Punct}t ])*+");

  /** A set with more members outside ASCII stands for all of them. */
  private static final int MOST_MEMBERS = 500;

  private static final int FIRST_LEAD = 0xC0;
  private static final int FIRST_LEAD_OF_FOUR = 0xF0;

  private Characters() {}

  static Shape literal(int c, boolean ignoreCase) {
    int[] variants = ignoreCase ? Cases.variants(c) : new int[] {c};
    Shape shape = oneOf(variants, new HashSet<>());
    // For a letter with no capital, as ß, Java ignores case in a run of letters but not alone.
    return variants.length > 1 && Character.toUpperCase(c) == Cases.fold(c)
        ? shape.inexact()
        : shape.with(Term.character(given -> IntStream.of(variants).anyMatch(v -> v == given)));
  }

  /** A class, an escape or the dot. */
  static Shape set(String source, boolean ignoreCase) {
    IntPredicate members = asking(source, ignoreCase);
    IntStream known = IntStream.range(1, 0x80).filter(members);
    Set<List<BitSet>> strays = new HashSet<>();
    int[] wide = Wide.matching(compile(source, ignoreCase));
    if (wide.length > MOST_MEMBERS) {
      strays.add(Collections.singletonList(from(FIRST_LEAD)));
    } else {
      known = IntStream.concat(known, IntStream.of(wide));
      if (!LISTED.matcher(source).matches()) {
        strays.add(Arrays.asList(from(FIRST_LEAD_OF_FOUR), from(0x80)));
      }
    }
    return oneOf(known.toArray(), strays).with(Term.character(members));
  }

  /** Asks Java's own engine which characters are in a set. For one thread. */
  static IntPredicate asking(String source, boolean ignoreCase) {
    Matcher matcher = compile(source, ignoreCase).matcher("");
    return c -> matcher.reset(String.valueOf((char) c)).matches();
  }

  private static Pattern compile(String source, boolean ignoreCase) {
    return Pattern.compile(
        source, Search.REGEX_FLAGS | (ignoreCase ? Pattern.CASE_INSENSITIVE : 0));
  }

  /** The shortest characters make the needle, and the others a stray for each first byte. */
  private static Shape oneOf(int[] characters, Set<List<BitSet>> strays) {
    List<List<BitSet>> all =
        IntStream.of(characters)
            .filter(c -> !Needles.LINE_ENDS.get(c))
            .mapToObj(Characters::bytes)
            .collect(Collectors.toList());
    int length = all.stream().mapToInt(List::size).min().orElse(1);
    List<List<BitSet>> shortest =
        all.stream().filter(bytes -> bytes.size() == length).collect(Collectors.toList());
    all.stream()
        .filter(bytes -> bytes.size() > length)
        .collect(Collectors.groupingBy(bytes -> bytes.get(0)))
        .values()
        .forEach(alike -> strays.add(union(alike, alike.get(0).size())));
    List<BitSet> needle = union(shortest, length);
    int spellings = needle.stream().mapToInt(BitSet::cardinality).reduce(1, (a, b) -> a * b);
    return Shape.of(Needles.of(needle, strays), spellings == shortest.size());
  }

  private static List<BitSet> union(List<List<BitSet>> characters, int length) {
    List<BitSet> union = new ArrayList<>();
    for (int i = 0; i < length; i++) {
      union.add(new BitSet());
      for (List<BitSet> character : characters) {
        union.get(i).or(character.get(i));
      }
    }
    return union;
  }

  private static BitSet from(int leastByte) {
    BitSet bytes = new BitSet();
    bytes.set(leastByte, 0x100);
    return bytes;
  }

  private static List<BitSet> bytes(int c) {
    List<BitSet> positions = new ArrayList<>();
    for (byte b : new String(Character.toChars(c)).getBytes(UTF_8)) {
      BitSet position = new BitSet();
      position.set(b & 0xff);
      positions.add(position);
    }
    return positions;
  }

  /** The characters of two and three bytes. Loaded only for a pattern with a set. */
  private static final class Wide {
    private static final String ALL = all();

    /** Stops after one more than {@link #MOST_MEMBERS}. */
    static int[] matching(Pattern set) {
      IntStream.Builder members = IntStream.builder();
      Matcher matcher = set.matcher(ALL);
      for (int found = 0; found <= MOST_MEMBERS && matcher.find(); found++) {
        members.add(ALL.charAt(matcher.start()));
      }
      return members.build().toArray();
    }

    private static String all() {
      StringBuilder all = new StringBuilder();
      for (int c = 0x80; c <= Character.MAX_VALUE; c++) {
        if (!Character.isSurrogate((char) c)) {
          all.append((char) c);
        }
      }
      return all.toString();
    }
  }

  /** Case as {@link Pattern} sees it. Loaded only when case is ignored. */
  private static final class Cases {
    /** Unicode has letters with case in its first two planes only. */
    private static final int[] FOLDING =
        IntStream.range(0, 0x20000).filter(c -> fold(c) != c).toArray();

    private static final int[] FOLDED = IntStream.of(FOLDING).map(Cases::fold).toArray();

    static int[] variants(int c) {
      int folded = fold(c);
      IntStream.Builder variants = IntStream.builder().add(folded);
      for (int i = 0; i < FOLDING.length; i++) {
        if (FOLDED[i] == folded) {
          variants.add(FOLDING[i]);
        }
      }
      return variants.build().toArray();
    }

    static int fold(int c) {
      return Character.toLowerCase(Character.toUpperCase(c));
    }
  }
}
