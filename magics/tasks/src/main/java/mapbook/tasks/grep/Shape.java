package mapbook.tasks.grep;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of the text that a part of a pattern matches. */
final class Shape {
  static final Shape UNKNOWN = new Shape(null, Needles.EMPTY_STRING, Starts.ANY, false);

  /** An anchor or a negative look-around. */
  static final Shape ASSERTION = of(Needles.EMPTY_STRING, false);

  /** A {@code $} that nothing can follow, so that needles may take in the line's end. */
  static final Shape LAST_ANCHOR =
      new Shape(
          Needles.of(Collections.singletonList(Needles.LINE_ENDS), Collections.emptySet()),
          Needles.EMPTY_STRING,
          ASSERTION.starts,
          true);

  private static final int MOST_COMBINATIONS = 16;
  private static final int LONGEST_RUN = 12;
  private static final int LONGEST_WHOLE = 256;

  /** Every match is one of these, or holds a stray. */
  private final @Nullable Needles whole;

  /** Every line with a match holds one of these. */
  private final Needles within;

  /** Whether each needle of {@link #whole} is a match wherever it stands. */
  private final boolean exact;

  final Starts starts;

  final Term term;

  private Shape(@Nullable Needles whole, Needles within, Starts starts, boolean exact) {
    this(whole, within, starts, exact, Term.IRREGULAR);
  }

  private Shape(@Nullable Needles whole, Needles within, Starts starts, boolean exact, Term term) {
    this.term = term;
    this.starts = starts;
    this.whole = whole;
    this.within = within;
    this.exact = exact && whole != null;
  }

  static Shape of(Needles whole, boolean exact) {
    return new Shape(whole, whole, Starts.of(whole), exact);
  }

  Shape with(Term matching) {
    return new Shape(whole, within, starts, exact, matching);
  }

  Shape inexact() {
    return new Shape(whole, within, starts, false);
  }

  /** As a positive look-around: it matches no text, but the line must hold what it asks for. */
  Shape lookedFor() {
    return new Shape(ASSERTION.whole, within, ASSERTION.starts, false);
  }

  Shape or(Shape other) {
    Needles either = whole == null || other.whole == null ? null : whole.or(other.whole);
    return new Shape(
        either,
        within.or(other.within),
        starts.or(other.starts),
        exact && other.exact,
        term.or(other.term));
  }

  static Shape sequence(List<Shape> parts) {
    Needles within = Needles.EMPTY_STRING;
    for (int from = 0; from < parts.size(); from++) {
      within = rarer(within, parts.get(from).within);
      Needles run = Needles.EMPTY_STRING;
      for (int to = from; to < Math.min(parts.size(), from + LONGEST_RUN) && run != null; to++) {
        run = extend(run, parts.get(to));
        within = run == null ? within : rarer(within, run);
      }
    }
    Needles whole = parts.size() > LONGEST_WHOLE ? null : Needles.EMPTY_STRING;
    boolean exact = true;
    Starts starts = ASSERTION.starts;
    for (Shape part : parts) {
      starts = starts.then(part.starts);
      whole = whole == null ? null : extend(whole, part);
      exact &= part.exact;
    }
    return new Shape(whole, within, starts, exact);
  }

  private static @Nullable Needles extend(Needles run, Shape part) {
    if (part.whole == null) {
      return null;
    }
    int left = run.needles.size();
    int right = part.whole.needles.size();
    boolean few = left == 1 || right == 1 || left * right <= MOST_COMBINATIONS;
    return few ? run.then(part.whole) : null;
  }

  private static Needles rarer(Needles a, Needles b) {
    return b.frequency() < a.frequency() ? b : a;
  }

  /** The best way to find the lines that may match. */
  Prefilter prefilter() {
    // A match that needs no regex is worth a few more stops at strays.
    boolean decide = exact && whole != null && whole.frequency() < 2 * within.frequency() + 1e-6;
    return new Prefilter(decide && whole != null ? whole : within, decide);
  }
}
