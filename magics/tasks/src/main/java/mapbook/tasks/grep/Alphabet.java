package mapbook.tasks.grep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import mapbook.tasks.grep.Term.Side;

/**
 * Gives each byte of UTF-8 a column in an automaton's table. Characters that the pattern cannot
 * tell apart share one, so the table stays in the cache. They are sorted as the text shows them.
 */
final class Alphabet {
  static final int WIDTH = Byte.MAX_VALUE;

  /** The column of a byte that has not been learnt. */
  static final int NEW = 0;

  /** The column of all but a character's last byte. */
  static final int UNFINISHED = 1;

  /** For one kind too many, and for surrogate pairs, within which Java may start a match. */
  static final int LEFT_TO_REGEX = 2;

  private static final int KEYS = 1 << 20;

  private final IntPredicate word = Characters.asking("\\w", false);
  private final Set<IntPredicate> sets;
  private final Map<List<Object>, Integer> kinds = new HashMap<>();
  private final int[] examples = new int[WIDTH];
  private byte[] columns = new byte[256];

  Alphabet(Set<IntPredicate> sets) {
    this.sets = sets;
  }

  /** Stands for a character up to this byte. It has no branch, which mixed text would miss. */
  static int key(int earlier, byte b) {
    int continues = (b + 0x40) >> 31;
    return ((earlier << 6) & continues) + (b & 0xff);
  }

  int column(int key) {
    return columns[key];
  }

  /** The column of the byte at this place, which has this key. */
  int learn(int key, byte[] bytes, int at) {
    if (columns[key] == NEW) {
      if (bytes[at] < 0 && columns.length < KEYS) {
        columns = Arrays.copyOf(columns, KEYS);
      }
      columns[key] = (byte) classify(bytes, at);
    }
    return columns[key];
  }

  /** A character of the column. */
  int example(int column) {
    return examples[column];
  }

  Side side(int c) {
    return Needles.LINE_ENDS.get(c) ? Side.EDGE : word.test(c) ? Side.WORD : Side.OTHER;
  }

  private int classify(byte[] bytes, int at) {
    if (bytes[at] < 0 && continues(bytes[at + 1])) {
      return (bytes[at] & 0xff) >= 0xF0 ? LEFT_TO_REGEX : UNFINISHED;
    }
    int start = characterStart(bytes, at);
    int c = new String(bytes, start, at + 1 - start, UTF_8).charAt(0);
    List<Object> kind = new ArrayList<>(Collections.singleton(side(c)));
    sets.forEach(set -> kind.add(set.test(c)));
    int free = LEFT_TO_REGEX + 1 + kinds.size();
    if (free < WIDTH && kinds.putIfAbsent(kind, free) == null) {
      examples[free] = c;
    }
    return kinds.getOrDefault(kind, LEFT_TO_REGEX);
  }

  static int characterStart(byte[] bytes, int at) {
    while (continues(bytes[at])) {
      at--;
    }
    return at;
  }

  private static boolean continues(byte b) {
    return b < -0x40;
  }
}
