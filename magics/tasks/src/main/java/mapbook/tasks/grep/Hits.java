package mapbook.tasks.grep;

import java.io.IOException;
import mapbook.tasks.count.Counts;
import mapbook.tasks.text.BadInput;
import mapbook.tasks.text.Lines;
import org.jspecify.annotations.Nullable;

/** Steps through the lines of a block that hold a match. */
final class Hits {
  private final Prefilter prefilter;
  private final LineMatcher matcher;
  private final @Nullable Automaton automaton;
  private final @Nullable Locator locator;
  private final @Nullable Sweep sweep;
  private final SweepChoice choice = new SweepChoice();
  private Lines lines = new Lines();

  /** Takes the prefilter's place in a block that was swept. */
  private @Nullable Sweep marks;

  private int found;
  private int end;
  private int next;

  Hits(Search search) {
    Shape shape = search.shape();
    prefilter = shape.prefilter();
    matcher = new LineMatcher(search, shape.starts);
    Term term = shape.term;
    automaton = term.canBeBuilt() ? new Automaton(term, false) : null;
    sweep = automaton == null ? null : new Sweep(automaton);
    locator = term.canBeBuilt() && term.shortest > 0 ? new Locator(term) : null;
  }

  void startBlock(Lines block) {
    startBlock(block, automaton != null && choice.sweeps(automaton, Sweep.cost(block)));
  }

  private void startBlock(Lines block, boolean sweeps) {
    lines = block;
    next = block.start();
    marks = sweeps ? sweep : null;
    if (marks == null) {
      prefilter.startBlock(block);
    } else {
      marks.mark(block);
    }
  }

  boolean nextMatching() throws BadInput, InterruptedException {
    return nextMatching(Sweep.SURE | Sweep.OPEN);
  }

  long countMatching() throws BadInput, InterruptedException {
    long count = marks == null ? 0 : marks.countSure(next);
    while (nextMatching(Sweep.OPEN)) {
      count++;
    }
    return count;
  }

  private boolean nextMatching(int wantedMarks) throws BadInput, InterruptedException {
    while (marks == null ? nextCandidate() : nextMarked(marks, wantedMarks)) {
      int verdict = marks != null && marks.isSure(end) ? Automaton.MATCH : decide();
      if (verdict == Automaton.MATCH || (verdict == Automaton.UNDECIDED && matcher().find())) {
        return true;
      }
    }
    return false;
  }

  /** Gives each match in a block to the sink. */
  void forEachMatch(Lines block, Counts.Sink sink) throws IOException, InterruptedException {
    startBlock(block, false);
    while (nextCandidate()) {
      int given = locator == null ? 0 : locator.forEachMatch(lines.bytes(), start(), end, sink);
      if (given != Locator.ALL && decide() != Automaton.NO_MATCH) {
        matcher().forEachMatch(sink, given);
      }
    }
  }

  private boolean nextCandidate() {
    found = next < lines.end() ? prefilter.next(lines, next) : next;
    if (found >= lines.end()) {
      return false;
    }
    end = lines.lineEnd(found);
    next = lines.nextLine(end);
    return true;
  }

  private boolean nextMarked(Sweep marks, int wanted) {
    found = marks.next(next, wanted);
    if (found < 0) {
      return false;
    }
    end = found;
    next = end + 1;
    return true;
  }

  private int decide() {
    choice.countLine();
    if (marks == null && prefilter.isSure(end)) {
      return Automaton.MATCH;
    }
    if (automaton == null) {
      return Automaton.UNDECIDED;
    }
    int start = start();
    // A sweep needs the steps of short lines too.
    return marks == null && end - start < automaton.shortest
        ? Automaton.NO_MATCH
        : automaton.verdict(lines.bytes(), start);
  }

  private LineMatcher matcher() {
    return matcher.on(lines.bytes(), start(), end, lines.isAscii());
  }

  int start() {
    return lines.lineStart(found);
  }

  int end() {
    return end;
  }
}
