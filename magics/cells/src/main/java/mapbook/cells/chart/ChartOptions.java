package mapbook.cells.chart;

import static mapbook.api.ChartKind.BAR;
import static mapbook.api.ChartKind.HEATMAP;
import static mapbook.api.ChartKind.LINE;
import static mapbook.api.ChartKind.SCATTER;
import static mapbook.api.ChartKind.ZIPF;

import java.util.List;
import java.util.stream.Stream;
import mapbook.api.ChartKind;
import mapbook.api.UserError;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a user says of a chart, as a picocli mixin. */
final class ChartOptions {
  @Option(
      names = "--x",
      paramLabel = "COL",
      description = "The column of labels or positions; by default the first that is not --y.")
  @Nullable String x;

  @Option(
      names = "--y",
      paramLabel = "COL,...",
      description =
          "The column of values; by default the last numeric one. Several make a series each.")
  @Nullable String y;

  @Option(
      names = "--by",
      paramLabel = "COL",
      description = "Makes a series, or a heatmap's row, of each value of this column.")
  @Nullable String by;

  @Option(
      names = "--stacked",
      description = "Stacks the bars of the series, which otherwise stand side by side.")
  boolean stacked;

  @Option(names = "--log", description = "Puts the values on a logarithmic scale.")
  boolean log;

  @Option(names = "--log-x", description = "Does so for x, in a line or scatter chart.")
  boolean logX;

  @Option(names = "--title", paramLabel = "T", description = "The chart's title.")
  @Nullable String title;

  @Option(
      names = "--top",
      paramLabel = "N",
      description =
          "Draws at most this many bars or rows of a heatmap, not 30. Of more, the largest are drawn.")
  @Nullable Integer top;

  /** The rows to draw. */
  int top() {
    return top == null ? BarChart.USUAL_BARS : top;
  }

  /** An option that would change nothing is a mistake, since the picture is not the one meant. */
  void check(ChartKind kind) {
    if (top() < 1 || top() > BarChart.MOST_BARS) {
      throw new UserError("--top takes 1 to " + BarChart.MOST_BARS + ".");
    }
    only(stacked, "--stacked", kind, BAR);
    only(top != null, "--top", kind, BAR, HEATMAP);
    only(logX, "--log-x", kind, LINE, SCATTER, ZIPF);
    only(by != null, "--by", kind, BAR, LINE, SCATTER, HEATMAP);
    if (stacked && log) {
      throw new UserError(
          "On a logarithmic scale, equal parts of a stack would differ in length. Leave out --stacked or --log.");
    }
  }

  private static void only(boolean given, String option, ChartKind kind, ChartKind... kinds) {
    if (given && !List.of(kinds).contains(kind)) {
      throw new UserError(
          "A %s chart has no use for %s. Leave it out, or choose another kind: %s."
              .formatted(
                  kind,
                  option,
                  String.join(", ", Stream.of(kinds).map(ChartKind::toString).toList())));
    }
  }
}
