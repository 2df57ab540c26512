package mapbook.tasks.grep;

import java.util.BitSet;
import java.util.List;

/** The first bytes that the matches of a part of a pattern may have. */
final class Starts {
  static final Starts ANY = new Starts(true);

  /** Above this share of positions, trying each start is slower than the engine's own search. */
  private static final double FEW = 0.25;

  private final BitSet bytes = new BitSet();
  private boolean mayBeEmpty;

  private Starts(boolean any) {
    bytes.set(0, 256, any);
    mayBeEmpty = any;
  }

  static Starts of(Needles whole) {
    Starts starts = new Starts(false);
    for (List<BitSet> needle : whole.needles) {
      if (needle.isEmpty()) {
        starts.mayBeEmpty = true;
      } else {
        starts.bytes.or(needle.get(0));
      }
    }
    whole.strays.forEach(stray -> starts.bytes.or(stray.get(0)));
    return starts;
  }

  boolean mayBeEmpty() {
    return mayBeEmpty;
  }

  Starts or(Starts other) {
    Starts either = new Starts(false);
    either.bytes.or(bytes);
    either.bytes.or(other.bytes);
    either.mayBeEmpty = mayBeEmpty || other.mayBeEmpty;
    return either;
  }

  Starts then(Starts next) {
    if (!mayBeEmpty) {
      return this;
    }
    Starts both = or(next);
    both.mayBeEmpty = next.mayBeEmpty;
    return both;
  }

  /** Whether it pays to try only these starts, in a line of ASCII or in any line. */
  boolean areFew(boolean asciiLine) {
    return !mayBeEmpty
        && (asciiLine || bytes.length() <= 0x80)
        && Needles.frequency(bytes.get(0, 0x80)) < FEW;
  }

  boolean[] asciiTable() {
    boolean[] table = new boolean[0x80];
    bytes.get(0, 0x80).stream().forEach(b -> table[b] = true);
    return table;
  }
}
