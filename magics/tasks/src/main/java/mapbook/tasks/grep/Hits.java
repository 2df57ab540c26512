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
  private Lines lines = new Lines();
  private int found;
  private int end;
  private int next;

  Hits(Search search) {
    Shape shape = search.shape();
    prefilter = shape.prefilter();
    matcher = new LineMatcher(search, shape.starts);
    Term term = shape.term;
    automaton = term.canBeBuilt() ? new Automaton(term, false) : null;
    locator = term.canBeBuilt() && term.shortest > 0 ? new Locator(term) : null;
  }

  void startBlock(Lines block) {
    lines = block;
    next = block.start();
    prefilter.startBlock(block);
  }

  boolean nextMatching() throws BadInput, InterruptedException {
    while (nextCandidate()) {
      int verdict = verdict();
      if (verdict == Automaton.MATCH || (verdict == Automaton.UNDECIDED && matcher().find())) {
        return true;
      }
    }
    return false;
  }

  /** Gives each match in the block to the sink. */
  void forEachMatch(Counts.Sink sink) throws IOException, InterruptedException {
    while (nextCandidate()) {
      int given = locator == null ? 0 : locator.forEachMatch(lines.bytes(), start(), end, sink);
      if (given != Locator.ALL && verdict() != Automaton.NO_MATCH) {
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

  private int verdict() {
    if (prefilter.isSure(end)) {
      return Automaton.MATCH;
    }
    return automaton == null ? Automaton.UNDECIDED : automaton.verdict(lines.bytes(), start(), end);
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
