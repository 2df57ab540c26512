package mapbook.cells.job;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import mapbook.api.ChartKind;
import mapbook.api.Output;
import mapbook.api.UserError;
import mapbook.cells.chart.OutputChart;
import mapbook.cells.view.Figures;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;
import mapbook.cells.view.TableView;
import mapbook.jobs.result.JobOutput;
import mapbook.jobs.result.Preview;

/** The top rows of a job's output, and their chart. */
record OutputView(Piece rows, Optional<Output> chart) {

  static OutputView of(JobOutput output, ViewOptions options) {
    Preview preview;
    try {
      preview = output.preview(options.top());
    } catch (UserError noTable) {
      // The job did succeed, and its driver may well have moved the files.
      return new OutputView(Piece.caption(String.valueOf(noTable.getMessage())), Optional.empty());
    }
    Piece caption = Piece.caption(caption(preview));
    Piece rows =
        (preview.rows().isEmpty()
                ? caption
                : Piece.of(List.of(TableView.rows(preview.rows(), preview.texts()), caption)))
            .asResult();
    try {
      return new OutputView(rows, chart(output, preview, options.chart()));
    } catch (UserError noChart) {
      Piece reason = Piece.note(Look.WARM, String.valueOf(noChart.getMessage()));
      return new OutputView(Piece.of(List.of(rows, reason)), Optional.empty());
    }
  }

  private static String caption(Preview preview) {
    if (preview.total() == 0) {
      return "The output is empty.";
    }
    int shown = preview.rows().rowCount();
    String rows = Figures.count(preview.total(), "row");
    if (shown > 0 && shown < preview.total()) {
      String order = preview.ranked() ? "Top " : "First ";
      rows = order + Figures.count(shown) + " of " + rows;
      if (preview.ranked() && preview.sum().isEmpty()) {
        rows += ", by value";
      }
    }
    return preview.sum().isPresent()
        ? rows + " · total count " + Figures.count(preview.sum().getAsLong())
        : rows;
  }

  private static Optional<Output> chart(JobOutput output, Preview preview, String asked) {
    if (asked.equals("none") || preview.total() == 0) {
      return Optional.empty();
    }
    OutputChart chart = new OutputChart(preview, output::table);
    return asked.equals("auto")
        ? chart.fitting()
        : Optional.of(chart.of(ChartKind.valueOf(asked.toUpperCase(Locale.ROOT))));
  }
}
