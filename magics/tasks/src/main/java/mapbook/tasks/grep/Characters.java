package mapbook.tasks.grep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The shapes of those parts of a pattern that match one character. */
final class Characters {
  /** A class that lists ASCII only, with no negation and no escape that names other characters. */
  private static final Pattern ASCII_CLASS =
      Pattern.compile("\\[(?:[\\p{ASCII}&&[^\\\\^]]|\\\\[\\p{Punct}t ])*+");

  private Characters() {}

  static Shape literal(int c, boolean ignoreCase) {
    List<List<BitSet>> variants = new ArrayList<>();
    for (int variant : ignoreCase ? Cases.variants(c) : new int[] {c}) {
      variants.add(bytes(variant));
    }
    List<BitSet> needle = new ArrayList<>();
    for (int i = variants.stream().mapToInt(List::size).min().orElse(0); i > 0; i--) {
      needle.add(new BitSet());
    }
    Set<List<BitSet>> strays = new HashSet<>();
    for (List<BitSet> variant : variants) {
      if (variant.size() > needle.size()) {
        strays.add(variant);
      } else {
        for (int i = 0; i < needle.size(); i++) {
          needle.get(i).or(variant.get(i));
        }
      }
    }
    needle.get(0).andNot(Needles.LINE_ENDS);
    boolean exact = c < 0x80 || variants.size() == 1;
    // A wide character is in no line of ASCII, unless it has a case that is.
    Term term =
        needle.size() > 1
            ? Term.character(new BitSet())
            : exact ? Term.character(needle.get(0)) : Term.IRREGULAR;
    return Shape.of(Needles.of(needle, strays), exact).with(term);
  }

  /** Asks Java's own engine which ASCII characters a class, an escape or the dot matches. */
  static Shape set(String source, boolean ignoreCase) {
    int flags = Search.REGEX_FLAGS | (ignoreCase ? Pattern.CASE_INSENSITIVE : 0);
    Matcher matcher = Pattern.compile(source, flags).matcher("");
    BitSet ascii = new BitSet();
    for (char c = 1; c < 0x80; c++) {
      ascii.set(c, c != '\n' && c != '\r' && matcher.reset(String.valueOf(c)).matches());
    }
    Set<List<BitSet>> strays = new HashSet<>();
    if (!ASCII_CLASS.matcher(source).matches()) {
      BitSet anyLead = new BitSet();
      anyLead.set(0xC0, 0x100);
      strays.add(Collections.singletonList(anyLead));
    } else if (ignoreCase) {
      ascii.stream()
          .flatMap(c -> IntStream.of(Cases.variants(c)))
          .filter(variant -> variant >= 0x80)
          .forEach(variant -> strays.add(bytes(variant)));
    }
    return Shape.of(Needles.of(Collections.singletonList(ascii), strays), true)
        .with(Term.character(ascii));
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

    private static int fold(int c) {
      return Character.toLowerCase(Character.toUpperCase(c));
    }
  }
}
