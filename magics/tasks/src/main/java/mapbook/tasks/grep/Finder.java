package mapbook.tasks.grep;

import java.util.BitSet;
import java.util.List;

/** Finds needles in a block of lines. It may read into the block's padding. */
abstract class Finder {
  /** A position within a needle in the first line of the range that has one, or else {@code to}. */
  abstract int find(byte[] bytes, int from, int to);

  /** Is quick where it seldom has to stop. */
  abstract static class Skipping extends Finder {
    /** Above this share of false stops, it is quicker to read every byte. */
    static final double FEW = 0.01;

    /** Adapts to a sample of the text, and tells whether skipping pays on it. */
    abstract boolean suits(byte[] bytes, int from, int to);
  }

  /** A needle as a table with 256 entries for each position. */
  static boolean[] table(List<BitSet> needle) {
    boolean[] table = new boolean[256 * needle.size()];
    for (int i = 0; i < table.length; i++) {
      table[i] = needle.get(i / 256).get(i % 256);
    }
    return table;
  }

  static boolean[][] tables(List<List<BitSet>> needles) {
    return needles.stream().map(Finder::table).toArray(boolean[][]::new);
  }

  static boolean occurs(boolean[] needle, byte[] bytes, int at, int to) {
    int length = needle.length >> 8;
    if (length > to - at) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (!needle[(i << 8) | (bytes[at + i] & 0xff)]) {
        return false;
      }
    }
    return true;
  }

  static boolean anyOccurs(boolean[][] needles, byte[] bytes, int at, int to) {
    for (boolean[] needle : needles) {
      if (occurs(needle, bytes, at, to)) {
        return true;
      }
    }
    return false;
  }
}
