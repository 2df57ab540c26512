package mapbook.tasks.grep;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import mapbook.tasks.text.Lines;

/** Chooses, by samples of the text, between a finder that skips and one that reads every byte. */
final class FinderChoice {
  private static final int SAMPLE = 4096;
  private static final int BLOCKS_A_SAMPLE = 8;

  private final Finder.Skipping skipping;
  private final Finder shifting;
  private Finder chosen;
  private int blocks;

  FinderChoice(List<List<BitSet>> needles, Function<List<List<BitSet>>, Finder.Skipping> kind) {
    skipping = kind.apply(needles);
    shifting = new ShiftFinder(needles);
    chosen = shifting;
  }

  void startBlock(Lines lines) {
    if (blocks++ % BLOCKS_A_SAMPLE == 0) {
      int end = Math.min(lines.end(), lines.start() + SAMPLE);
      chosen = skipping.suits(lines.bytes(), lines.start(), end) ? skipping : shifting;
    }
  }

  int find(byte[] bytes, int from, int to) {
    return chosen.find(bytes, from, to);
  }
}
