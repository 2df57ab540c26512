package mapbook.tasks.grep;

import static mapbook.tasks.grep.Automaton.NOT_YET_KNOWN;

import java.io.IOException;
import mapbook.tasks.count.Counts;

/** Finds where a line's matches start and end, for a pattern that matches no empty text. */
final class Locator {
  static final int ALL = -1;

  private final Automaton automaton;
  private int start;
  private int end;
  private int rowAtEnd;

  Locator(Term pattern) {
    automaton = new Automaton(pattern, true);
  }

  /**
   * Gives matches to the sink, each with a count of one.
   *
   * @return {@link #ALL}, or how many it gave before it met one that the regex must find
   */
  int forEachMatch(byte[] bytes, int from, int to, Counts.Sink sink)
      throws IOException, InterruptedException {
    int row = automaton.lineStart;
    end = from;
    for (int given = 0; to - end >= automaton.shortest; given++) {
      int verdict = find(bytes, end, row);
      if (verdict != Automaton.MATCH) {
        return verdict == Automaton.NO_MATCH ? ALL : given;
      }
      sink.accept(bytes, start, end - start, 1);
      row = automaton.afresh(rowAtEnd);
      if (Thread.interrupted()) { // Each match may take a look at the whole line.
        throw new InterruptedException();
      }
    }
    return ALL;
  }

  private int find(byte[] bytes, int from, int row) {
    int started = from;
    int ended = from;
    int endedIn = row;
    int key = 0;
    for (int at = from; row > 0; at++) {
      key = Alphabet.key(key, bytes[at]);
      int column = automaton.alphabet.column(key);
      int next = automaton.table[row + column];
      if (next == NOT_YET_KNOWN) {
        column = automaton.alphabet.learn(key, bytes, at);
        next = automaton.learn(row, column);
      }
      int event = automaton.events[row + column];
      // Without branches, which would be missed at each start and end.
      started += (at - started) & -(event & Automaton.STARTS);
      int ends = -(event >> 1);
      ended += (at - ended) & ends;
      endedIn += (row - endedIn) & ends;
      row = next;
    }
    start = Alphabet.characterStart(bytes, started);
    end = Alphabet.characterStart(bytes, ended);
    rowAtEnd = endedIn;
    return row;
  }
}
