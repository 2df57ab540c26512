package mapbook.tasks.grep;

import mapbook.tasks.text.BadInput;
import mapbook.tasks.text.Lines;
import org.jspecify.annotations.Nullable;

/** Steps through the lines of a block that hold a match. */
final class Hits {
  private final Prefilter prefilter;
  private final LineMatcher matcher;
  private final @Nullable Automaton automaton;
  private Lines lines = new Lines();
  private int found;
  private int end;
  private int next;
  private int verdict;

  Hits(Search search) {
    Shape shape = search.shape();
    prefilter = shape.prefilter();
    matcher = new LineMatcher(search, shape.starts);
    automaton = shape.term.canBeBuilt() ? new Automaton(shape.term) : null;
  }

  void startBlock(Lines block) {
    lines = block;
    next = block.start();
    prefilter.startBlock(block);
  }

  boolean nextMatching() throws BadInput, InterruptedException {
    while (nextCandidate()) {
      if (verdict == Automaton.MATCH || matcher().find()) {
        return true;
      }
    }
    return false;
  }

  /** Goes to the next line that cannot be ruled out without the regex. */
  boolean nextCandidate() {
    do {
      found = next < lines.end() ? prefilter.next(lines, next) : next;
      if (found >= lines.end()) {
        return false;
      }
      end = lines.lineEnd(found);
      next = lines.nextLine(end);
      verdict =
          prefilter.isSure(end)
              ? Automaton.MATCH
              : automaton == null
                  ? Automaton.UNDECIDED
                  : automaton.verdict(lines.bytes(), start(), end);
    } while (verdict == Automaton.NO_MATCH);
    return true;
  }

  LineMatcher matcher() {
    return matcher.on(lines.bytes(), start(), end, lines.isAscii());
  }

  int start() {
    return lines.lineStart(found);
  }

  int end() {
    return end;
  }
}
