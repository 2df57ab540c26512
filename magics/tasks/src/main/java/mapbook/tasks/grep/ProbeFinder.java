package mapbook.tasks.grep;

import static mapbook.tasks.text.Bytes.HIGH_BITS;
import static mapbook.tasks.text.Bytes.ONES;
import static mapbook.tasks.text.Bytes.longAt;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** Tries eight starts at once, at the three positions where the needles are most particular. */
final class ProbeFinder extends Finder {
  /** Keeps every probe within the padding of a block. */
  private static final int FURTHEST = 64;

  /** Below this share of starts, stopping for them costs less than the third probe. */
  private static final double RARE = 0.002;

  private final boolean[][] needles;
  private final Probe first;
  private final Probe second;
  private final Probe third;
  private final boolean twoSuffice;

  /** The bits on which all bytes that may stand at one position agree. */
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
      int agreed = 0xff & ~(all ^ any);
      BitSet passing = new BitSet();
      for (int b = 0; b < 256; b++) {
        passing.set(b, (b & agreed) == (all & agreed));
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
    twoSuffice = first.frequency * second.frequency < RARE;
  }

  /** A guess at the share of starts that pass the probes. */
  double frequency() {
    return first.frequency
        * (second.offset == first.offset ? 1 : second.frequency)
        * (third.offset == second.offset ? 1 : third.frequency);
  }

  @Override
  int find(byte[] bytes, int from, int to) {
    for (int at = skip(bytes, from, to); at < to; at = skip(bytes, at + 8, to)) {
      for (long passed = passing(bytes, at); passed != 0; passed &= passed - 1) {
        int start = at + (Long.numberOfTrailingZeros(passed) >>> 3);
        if (anyOccurs(needles, bytes, start, to)) {
          return start;
        }
      }
    }
    return to;
  }

  private int skip(byte[] bytes, int from, int to) {
    return twoSuffice ? skipByTwo(bytes, from, to) : skipByThree(bytes, from, to);
  }

  /** A loop with no calls in it, so that the probes stay in registers. */
  private int skipByTwo(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += 16) {
      if ((zeros(first.differences(bytes, at) | second.differences(bytes, at))
              | zeros(first.differences(bytes, at + 8) | second.differences(bytes, at + 8)))
          != 0) {
        return at;
      }
    }
    return to;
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
    return zeros(
        first.differences(bytes, at)
            | second.differences(bytes, at)
            | third.differences(bytes, at));
  }

  private static long zeros(long eight) {
    return (eight - ONES) & ~eight & HIGH_BITS;
  }
}
