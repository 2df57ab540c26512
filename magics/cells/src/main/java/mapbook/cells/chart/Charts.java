package mapbook.cells.chart;

import static j2html.TagCreator.img;
import static java.nio.charset.StandardCharsets.UTF_8;

import j2html.tags.DomContent;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import mapbook.api.ChartKind;
import mapbook.api.Output;
import mapbook.cells.view.Piece;
import tech.tablesaw.api.Table;

/**
 * Draws tables. The chart libraries for Java need the kernel's machine to have a font for every
 * label, and XChart writes SVG text as outlines. Here text stays text, for the reader's fonts.
 */
final class Charts {
  private static final double SHOWN_DENSITY = 1.25;

  private Charts() {}

  /** Throws a {@link mapbook.api.UserError} if the table and the options do not go together. */
  static Chart of(ChartKind kind, Table table, ChartOptions options) {
    options.check(kind);
    return kind == ChartKind.HISTOGRAM
        ? Histogram.of(table, options)
        : of(kind, new ChartData(kind, table, options));
  }

  static Chart of(ChartKind kind, ChartData data) {
    return switch (kind) {
      case BAR ->
          data.x().isTime() && data.options().top == null
              ? ColumnChart.of(data)
              : BarChart.of(data);
      case LINE, SCATTER -> PointChart.of(data, kind == ChartKind.LINE);
      case HEATMAP -> Heatmap.of(data);
      case ZIPF -> ZipfChart.of(data);
      case HISTOGRAM -> throw new IllegalArgumentException("A histogram has no series.");
    };
  }

  /**
   * A chart as an image that fits its place, and as SVG, PNG and words for a front end that shows
   * no HTML. A machine without fonts gives no PNG.
   */
  static Output output(Chart chart) {
    Drawing widest = chart.at(Chart.WIDTHS.get(0));
    CompletableFuture<Optional<byte[]>> painted =
        CompletableFuture.supplyAsync(() -> Png.of(widest, SHOWN_DENSITY));
    List<Drawing> drawings =
        Stream.concat(Stream.of(widest), Chart.WIDTHS.stream().skip(1).map(chart::at)).toList();
    String description = chart.description();
    Base64.Encoder base64 = Base64.getEncoder();
    DomContent image =
        img()
            .withAlt(description)
            .attr("width", widest.width())
            .attr("height", widest.height())
            .withStyle("display:block;margin:6px 0;max-width:100%;height:" + widest.height() + "px")
            .withSrc(
                "data:image/svg+xml;base64,"
                    + base64.encodeToString(Svg.responsive(drawings).getBytes(UTF_8)));
    Map<String, String> data =
        new LinkedHashMap<>(new Piece(image, description).asResult().output().data());
    data.put("image/svg+xml", Svg.of(widest, description));
    painted.join().ifPresent(png -> data.put("image/png", base64.encodeToString(png)));
    Map<String, Object> size =
        Map.of("width", widest.width(), "height", widest.height(), "alt", description);
    return new Output(data, Map.of("image/png", size));
  }
}
