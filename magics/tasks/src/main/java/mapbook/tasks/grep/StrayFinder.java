package mapbook.tasks.grep;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import mapbook.tasks.text.Bytes;

/** Finds needles that start outside ASCII, passing over ASCII eight bytes at a time. */
final class StrayFinder extends Finder.Skipping {
  private final boolean[][] needles;
  private final boolean[] starts = new boolean[256];

  StrayFinder(List<List<BitSet>> needles) {
    this.needles = tables(needles);
    needles.forEach(needle -> needle.get(0).stream().forEach(b -> starts[b] = true));
  }

  @Override
  boolean suits(byte[] bytes, int from, int to) {
    return IntStream.range(from, to).filter(at -> starts[bytes[at] & 0xff]).count()
        < FEW * (to - from);
  }

  @Override
  int find(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += 8) {
      long eight = Bytes.longAt(bytes, at);
      if ((eight & Bytes.HIGH_BITS) != 0 && hasStart(eight)) {
        for (int start = at; start < at + 8; start++) {
          if (starts[bytes[start] & 0xff] && anyOccurs(needles, bytes, start, to)) {
            return start;
          }
        }
      }
    }
    return to;
  }

  private boolean hasStart(long eight) {
    boolean any = false;
    for (int shift = 0; shift < 64; shift += 8) {
      any |= starts[(int) (eight >>> shift) & 0xff];
    }
    return any;
  }
}
