package mapbook.tasks.grep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import mapbook.tasks.count.Counts;
import mapbook.tasks.text.BadInput;
import mapbook.tasks.text.LineChars;

/** Runs the regex on a line. */
final class LineMatcher extends LineChars {
  private static final int MOST_TRIES = 8;

  private final Matcher matcher;
  private final boolean[] startsMatch;
  private final boolean fewStartsInAscii;
  private final boolean fewStarts;

  private int nextStart;

  LineMatcher(Search search, Starts starts) {
    matcher = search.pattern.matcher("").useTransparentBounds(true).useAnchoringBounds(false);
    startsMatch = starts.asciiTable();
    fewStartsInAscii = starts.areFew(true);
    fewStarts = starts.areFew(false);
  }

  /** Turns to another line. ASCII is read in place. */
  LineMatcher on(byte[] utf8, int from, int to, boolean knownAscii) {
    set(utf8, from, to, knownAscii);
    nextStart = 0;
    matcher.reset(this);
    return this;
  }

  boolean find() throws BadInput, InterruptedException {
    try {
      return (decoded == null ? fewStartsInAscii : fewStarts) ? tryStarts() : matcher.find();
    } catch (CancellationException e) {
      throw (InterruptedException) new InterruptedException().initCause(e);
    } catch (StackOverflowError e) {
      throw tooDeep();
    }
  }

  private boolean tryStarts() {
    int tries = 0;
    for (int at = nextStart; at < length; at++) {
      int c = decoded == null ? bytes[start + at] : decoded.charAt(at);
      if (c < 0x80 && startsMatch[c]) {
        // Where starts are common after all, the engine's own search takes over.
        boolean searching = ++tries > MOST_TRIES;
        matcher.region(at, length);
        if (searching ? matcher.find() : matcher.lookingAt()) {
          nextStart = matcher.end();
          return true;
        } else if (searching) {
          break;
        }
      }
    }
    return false;
  }

  /**
   * Gives each match but the first so many to the sink, with a count of one. As in grep, empty ones
   * are left out.
   */
  void forEachMatch(Counts.Sink sink, int skipped) throws IOException, InterruptedException {
    for (int number = 0; find(); number++) {
      if (number < skipped || matcher.end() == matcher.start()) {
        continue;
      }
      if (decoded == null) {
        sink.accept(bytes, start + matcher.start(), matcher.end() - matcher.start(), 1);
      } else {
        byte[] match = matcher.group().getBytes(UTF_8);
        sink.accept(match, 0, match.length, 1);
      }
    }
  }
}
