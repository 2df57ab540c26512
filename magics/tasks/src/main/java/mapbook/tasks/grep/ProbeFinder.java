package mapbook.tasks.grep;

import static mapbook.tasks.text.Bytes.HIGH_BITS;
import static mapbook.tasks.text.Bytes.ONES;
import static mapbook.tasks.text.Bytes.longAt;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** Tries eight starts at once, at the three positions where the needles are most particular. */
final class ProbeFinder extends Finder.Skipping {
  /** Keeps every probe within the padding of a block. */
  private static final int FURTHEST = 64;

  /** Below this share of false starts, stopping for them costs less than the third probe. */
  private static final double RARE = 0.002;

  private final boolean[][] needles;
  private final Probe first;
  private final Probe second;
  private final Probe third;
  private boolean twoSuffice;

  /**
   * The bits on which all bytes that may stand at one position agree. The highest is left out, so
   * that one subtraction finds the bytes with no difference.
   */
  private static final class Probe {
    final int offset;
    final long mask;
    final long value;
    final double frequency;

    Probe(List<List<BitSet>> needles, int offset) {
      this.offset = offset;
      int all = 0xff;
      int any = 0;
      for (List<BitSet> needle : needles) {
        all &= needle.get(offset).stream().reduce(0xff, (a, b) -> a & b);
        any |= needle.get(offset).stream().reduce(0, (a, b) -> a | b);
      }
      int agreed = 0x7f & ~(all ^ any);
      BitSet passing = new BitSet();
      for (int b = 0; b < 256; b++) {
        passing.set(b, (b & agreed) == (all & agreed) && (b < 0x80 ? all < 0x80 : any >= 0x80));
      }
      mask = agreed * ONES;
      value = (all & agreed) * ONES;
      frequency = Needles.frequency(passing);
    }

    long differences(byte[] bytes, int at) {
      return (longAt(bytes, at + offset) & mask) ^ value;
    }
  }

  ProbeFinder(List<List<BitSet>> needles) {
    this.needles = tables(needles);
    int shortest = needles.stream().mapToInt(List::size).reduce(FURTHEST, Math::min);
    List<Probe> probes = new ArrayList<>();
    for (int offset = 0; offset < shortest; offset++) {
      probes.add(new Probe(needles, offset));
    }
    probes.sort(Comparator.comparingDouble(probe -> probe.frequency));
    first = probes.get(0);
    second = probes.get(Math.min(1, shortest - 1));
    third = probes.get(Math.min(2, shortest - 1));
  }

  @Override
  boolean suits(byte[] bytes, int from, int to) {
    int falseByTwo = 0;
    int falseByThree = 0;
    for (int at = from; at < to; at += 8) {
      long byThree = passing(bytes, at);
      for (long passed = pair(bytes, at) & HIGH_BITS; passed != 0; passed &= passed - 1) {
        if (!anyOccurs(needles, bytes, at + (Long.numberOfTrailingZeros(passed) >>> 3), to)) {
          falseByTwo++;
          falseByThree += (byThree & Long.lowestOneBit(passed)) == 0 ? 0 : 1;
        }
      }
    }
    twoSuffice = falseByTwo < RARE * (to - from);
    return falseByThree < FEW * (to - from);
  }

  @Override
  int find(byte[] bytes, int from, int to) {
    for (int at = from; at < to; ) {
      at = twoSuffice ? skipByTwo(bytes, at, to) : skipByThree(bytes, at, to);
      for (int end = Math.min(to, at + (twoSuffice ? 32 : 8)); at < end; at += 8) {
        for (long passed = passing(bytes, at); passed != 0; passed &= passed - 1) {
          int start = at + (Long.numberOfTrailingZeros(passed) >>> 3);
          if (anyOccurs(needles, bytes, start, to)) {
            return start;
          }
        }
      }
    }
    return to;
  }

  private int skipByTwo(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += 32) {
      long passed =
          pair(bytes, at) | pair(bytes, at + 8) | pair(bytes, at + 16) | pair(bytes, at + 24);
      if ((passed & HIGH_BITS) != 0) {
        return at;
      }
    }
    return to;
  }

  private long pair(byte[] bytes, int at) {
    return (first.differences(bytes, at) | second.differences(bytes, at)) - ONES;
  }

  private int skipByThree(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += 8) {
      if (passing(bytes, at) != 0) {
        return at;
      }
    }
    return to;
  }

  /** The high bit of each start that passes, and perhaps of some after it. */
  private long passing(byte[] bytes, int at) {
    long differences =
        first.differences(bytes, at) | second.differences(bytes, at) | third.differences(bytes, at);
    return (differences - ONES) & HIGH_BITS;
  }
}
