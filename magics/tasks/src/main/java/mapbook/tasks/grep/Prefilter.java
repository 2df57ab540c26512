package mapbook.tasks.grep;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import mapbook.tasks.text.Lines;
import org.jspecify.annotations.Nullable;

/** Passes over the lines of a block that cannot match. */
final class Prefilter {
  private final boolean exact;
  private final @Nullable FinderChoice needles;
  private final @Nullable FinderChoice strays;
  private int nextNeedle;
  private int nextStray;

  /**
   * @param exact whether a line with a needle is sure to match
   */
  Prefilter(Needles required, boolean exact) {
    this.exact = exact;
    List<List<BitSet>> all = new ArrayList<>(required.needles);
    boolean useless =
        all.stream().anyMatch(Needles::isTrivial) || (!exact && required.frequency() >= 1);
    needles = useless ? null : new FinderChoice(all, ProbeFinder::new);
    List<List<BitSet>> wide = new ArrayList<>(required.strays);
    strays = useless || wide.isEmpty() ? null : new FinderChoice(wide, StrayFinder::new);
  }

  void startBlock(Lines lines) {
    nextNeedle = -1;
    nextStray = lines.end();
    if (needles != null) {
      needles.startBlock(lines);
    }
    if (strays != null && !lines.isAscii()) {
      nextStray = -1;
      strays.startBlock(lines);
    }
  }

  /** A position in the first line from {@code from} that may match, or the block's end. */
  int next(Lines lines, int from) {
    if (needles == null) {
      return from;
    }
    if (nextNeedle < from) {
      // A needle may end with the NUL after the last line.
      nextNeedle = needles.find(lines.bytes(), from, lines.end() + 1);
    }
    if (nextStray < from && strays != null) {
      nextStray = strays.find(lines.bytes(), from, lines.end());
    }
    return Math.min(nextNeedle, nextStray);
  }

  /** Whether the line just found, which ends there, matches without doubt. */
  boolean isSure(int lineEnd) {
    return exact && needles != null && nextNeedle < lineEnd;
  }
}
