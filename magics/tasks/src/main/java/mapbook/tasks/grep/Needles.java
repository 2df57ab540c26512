package mapbook.tasks.grep;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Byte strings, any one of which may occur. Each position of a needle is a set of bytes.
 *
 * <p>Where a character has variants of another length in UTF-8 ({@code \d}, or k and the Kelvin
 * sign), the needles cover the shortest, and the others are strays: they start outside ASCII, and
 * count wherever they occur.
 */
final class Needles {
  static final Needles EMPTY_STRING = of(Collections.emptyList(), Collections.emptySet());

  /** A NUL follows a last line that has no end, and is nowhere else. */
  static final BitSet LINE_ENDS = BitSet.valueOf(new long[] {1L << '\n' | 1L << '\r' | 1});

  private static final String LETTERS_BY_FREQUENCY = "etaoinsrhldcumfpgwybvkxjqz";

  final Set<List<BitSet>> needles = new LinkedHashSet<>();
  final Set<List<BitSet>> strays = new LinkedHashSet<>();

  static Needles of(List<BitSet> needle, Set<List<BitSet>> strays) {
    Needles one = new Needles();
    one.needles.add(needle);
    one.strays.addAll(strays);
    return one;
  }

  Needles or(Needles other) {
    Needles either = withStraysOf(other);
    either.needles.addAll(needles);
    either.needles.addAll(other.needles);
    return either;
  }

  Needles then(Needles other) {
    Needles both = withStraysOf(other);
    for (List<BitSet> first : needles) {
      for (List<BitSet> second : other.needles) {
        List<BitSet> joined = new ArrayList<>(first);
        joined.addAll(second);
        both.needles.add(joined);
      }
    }
    return both;
  }

  private Needles withStraysOf(Needles other) {
    Needles merged = new Needles();
    merged.strays.addAll(strays);
    merged.strays.addAll(other.strays);
    return merged;
  }

  /** A guess at the share of positions in ordinary text where one occurs. It affects only speed. */
  double frequency() {
    double sum = 0;
    for (List<BitSet> needle : needles) {
      sum += frequency(needle);
    }
    for (List<BitSet> stray : strays) {
      sum += stray.size() == 1 ? 1e-3 : 1e-9;
    }
    return sum;
  }

  /** Whether every line has it. */
  static boolean isTrivial(List<BitSet> needle) {
    return needle.isEmpty() || needle.get(0).equals(LINE_ENDS);
  }

  static double frequency(List<BitSet> needle) {
    if (isTrivial(needle)) {
      return 1;
    }
    double product = 1;
    for (BitSet position : needle) {
      product *= frequency(position);
    }
    return product;
  }

  static double frequency(BitSet bytes) {
    double sum = 0;
    for (int b = bytes.nextSetBit(0); b >= 0; b = bytes.nextSetBit(b + 1)) {
      int rank = LETTERS_BY_FREQUENCY.indexOf(b);
      if (rank >= 0) {
        sum += 0.12 / (1 + rank * rank / 25.0);
      } else {
        sum += b == ' ' || b >= 0xC0 ? 0.15 : b >= 0x80 || Character.isDigit(b) ? 0.02 : 0.006;
      }
    }
    return Math.min(1, sum);
  }
}
