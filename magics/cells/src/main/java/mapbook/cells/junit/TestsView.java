package mapbook.cells.junit;

import static j2html.TagCreator.div;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mapbook.cells.junit.TestRun.State;
import mapbook.cells.junit.TestRun.Verdict;
import mapbook.cells.view.Figures;
import mapbook.cells.view.Grid;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;

/** A row for each test, and the error of a cell whose tests did not pass. */
final class TestsView {
  private static final int MOST_ROWS = 100;
  private static final int MOST_EXPLAINED = 10;

  private TestsView() {}

  static Piece of(List<Verdict> verdicts) {
    List<Piece> rows = new ArrayList<>();
    verdicts.stream()
        .filter(test -> verdicts.size() <= MOST_ROWS || test.state() == State.FAILED)
        .limit(MOST_ROWS)
        .map(TestsView::row)
        .forEach(rows::add);
    String counts =
        Stream.of(State.values())
            .filter(state -> !with(state, verdicts).isEmpty())
            .map(
                state ->
                    Figures.count(with(state, verdicts).size())
                        + " "
                        + state.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(", "));
    rows.add(Piece.caption(Figures.count(verdicts.size(), "test") + ": " + counts));
    return Piece.of(rows);
  }

  private static Piece row(Verdict test) {
    String mark =
        switch (test.state()) {
          case PASSED -> "✓ ";
          case FAILED -> "✗ ";
          case SKIPPED -> "○ ";
        };
    String colour =
        switch (test.state()) {
          case PASSED -> Look.GOOD;
          case FAILED -> Look.BAD;
          case SKIPPED -> Look.WARM;
        };
    String name = Grid.legible(test.name());
    String remark =
        test.state() == State.SKIPPED
            ? " · " + Grid.legible(test.reason().lines().findFirst().orElse(""))
            : "";
    return new Piece(
        div(span(mark).withStyle("color:" + colour), text(name), Look.muted(remark))
            .withStyle(Look.BREAKING),
        mark + name + remark);
  }

  static Optional<String> failure(List<Verdict> verdicts) {
    List<Verdict> failed = with(State.FAILED, verdicts);
    if (failed.isEmpty()) {
      return with(State.PASSED, verdicts).isEmpty()
          ? Optional.of("Every test was skipped, so nothing was tested.")
          : Optional.empty();
    }
    return Optional.of(
        failed.stream()
                .limit(MOST_EXPLAINED)
                .map(test -> test.name() + " failed.\n" + test.reason())
                .collect(Collectors.joining("\n\n"))
            + (failed.size() > MOST_EXPLAINED
                ? "\n\n" + (failed.size() - MOST_EXPLAINED) + " more failed."
                : ""));
  }

  private static List<Verdict> with(State state, List<Verdict> verdicts) {
    return verdicts.stream().filter(test -> test.state() == state).toList();
  }
}
