package mapbook.tasks.grep;

import static mapbook.tasks.grep.Needles.LINE_ENDS;
import static mapbook.tasks.text.Bytes.ONES;
import static mapbook.tasks.text.Bytes.longAt;

import java.util.Arrays;
import mapbook.tasks.text.Lines;

/**
 * Runs an automaton over a whole block, and marks the ends of the lines that may match. It takes no
 * branch for a line, and follows several lanes at once, so that their look-ups overlap. It knows
 * the steps on ASCII that the automaton has learnt; a line that needs another is left open.
 */
final class Sweep {
  /** The mark of a line that matches. */
  static final int SURE = 1;

  /** The mark of a line that is still to be decided. */
  static final int OPEN = 2;

  /** A constant saves a quarter of the time. Two rounds just cover a usual block. */
  private static final int LANE = 13_120;

  private static final int ROUND = 5 * LANE;

  /** Leaves two bits of a row's start for the mark of the step that leads there. */
  private static final int WIDTH = 256 + 4;

  /** For each mark there is a row that waits for the line's end, one after LF and one after CR. */
  private static final int MARKS = 3;

  private static final int OWN_ROWS = 3 * MARKS;

  private final Automaton automaton;
  private int[] table = new int[0];
  private int stepsCopied = -1;
  private byte[] marks = new byte[0];
  private int limit;

  Sweep(Automaton automaton) {
    this.automaton = automaton;
  }

  void mark(Lines lines) {
    if (stepsCopied != automaton.stepsLearnt()) {
      copySteps();
    }
    byte[] bytes = lines.bytes();
    int start = lines.start();
    int end = lines.end();
    limit = end == start || LINE_ENDS.get(bytes[end - 1] & 0xff) ? end : end + 1;
    if (marks.length < limit + ROUND + Long.BYTES) {
      marks = new byte[limit + 2 * ROUND];
    }
    System.arraycopy(bytes, start, marks, start, limit - start);
    for (int at = start, row = after('\n', 0); at < limit; at += ROUND) {
      row = follow(at, row);
    }
    Arrays.fill(marks, limit, limit + Long.BYTES, (byte) 0);
  }

  /** Replaces a round of text by its marks, and returns the row at its end. */
  private int follow(int from, int row) {
    int[] table = this.table;
    byte[] text = marks;
    int a = row;
    int b = joining(from + LANE);
    int c = joining(from + 2 * LANE);
    int d = joining(from + 3 * LANE);
    int e = joining(from + 4 * LANE);
    for (int at = from; at < from + LANE; at++) {
      a = table[a + (text[at] & 0xff)];
      b = table[b + (text[at + LANE] & 0xff)];
      c = table[c + (text[at + 2 * LANE] & 0xff)];
      d = table[d + (text[at + 3 * LANE] & 0xff)];
      e = table[e + (text[at + 4 * LANE] & 0xff)];
      text[at] = (byte) a;
      text[at + LANE] = (byte) b;
      text[at + 2 * LANE] = (byte) c;
      text[at + 3 * LANE] = (byte) d;
      text[at + 4 * LANE] = (byte) e;
    }
    return e;
  }

  /** The first row of a lane, which may start within a line or within its CRLF. */
  private int joining(int at) {
    return marks[at - 1] == '\r' ? after('\r', 0) : waiting(OPEN);
  }

  /** How many bytes the sweep of a block reads. */
  static int cost(Lines lines) {
    return (lines.end() / ROUND + 1) * ROUND;
  }

  /** The next end of a line that has one of these marks, or -1. */
  int next(int from, int wanted) {
    long mask = wanted * ONES;
    for (int at = from; at < limit; at += 8) {
      long found = longAt(marks, at) & mask;
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
    return -1;
  }

  boolean isSure(int lineEnd) {
    return (marks[lineEnd] & SURE) != 0;
  }

  int countSure(int from) {
    int count = 0;
    for (int at = from; at < limit; at += 8) {
      // The product adds up the bytes. Long.bitCount is slower on Arm.
      count += (int) (((longAt(marks, at) & SURE * ONES) * ONES) >>> 56);
    }
    return count;
  }

  private void copySteps() {
    stepsCopied = automaton.stepsLearnt();
    table = new int[copyOf(automaton.rowsEnd())];
    for (int row = Alphabet.WIDTH; row < automaton.rowsEnd(); row += Alphabet.WIDTH) {
      int copy = copyOf(row);
      Arrays.fill(table, copy + 0x80, copy + 256, waiting(OPEN));
      for (int b = 0; b < 0x80; b++) {
        int next = automaton.knownStep(row, b);
        int mark = next == Automaton.MATCH ? SURE : next == Automaton.NO_MATCH ? 0 : OPEN;
        table[copy + b] = next > 0 ? copyOf(next) : after(b, mark);
      }
    }
    for (int mark = 0; mark < MARKS; mark++) {
      for (int b = 0; b < 256; b++) {
        table[waiting(mark) + b] = after(b, mark);
      }
      System.arraycopy(table, copyOf(automaton.lineStart), table, after('\n', mark), 256);
      System.arraycopy(table, copyOf(automaton.lineStart), table, after('\r', mark), 256);
      table[after('\r', mark) + '\n'] = after('\n', 0);
    }
  }

  private static int copyOf(int automatonRow) {
    return (OWN_ROWS + automatonRow / Alphabet.WIDTH - 1) * WIDTH;
  }

  private static int waiting(int mark) {
    return mark * WIDTH;
  }

  /** The row after this byte of a line whose mark is settled. */
  private static int after(int b, int mark) {
    return LINE_ENDS.get(b) ? ((b == '\r' ? 2 : 1) * MARKS + mark) * WIDTH + mark : waiting(mark);
  }
}
