package mapbook.kernel.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import mapbook.cells.view.Figures;
import mapbook.kernel.ipynb.Cell;
import mapbook.kernel.ipynb.ExecutedNotebook;
import mapbook.kernel.ipynb.Parameters;
import org.apache.hadoop.util.VersionInfo;
import org.jsoup.Jsoup;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** A run as one HTML page that needs no script, no network and no other file. */
public final class Report {
  private static final DateTimeFormatter WHEN =
      DateTimeFormatter.ofPattern("d MMMM uuuu, HH:mm zzz", Locale.ENGLISH);

  private final ExecutedNotebook run;
  private final List<Cell> cells;

  private Report(ExecutedNotebook run) {
    this.run = run;
    this.cells = run.notebook().cells();
  }

  /**
   * Returns the page.
   *
   * @param warnings hears of each thing that the page cannot show as the notebook has it
   */
  public static String toHtml(ExecutedNotebook run, Detail detail, Consumer<String> warnings)
      throws IOException {
    return new Report(run).page(detail, warnings);
  }

  private String page(Detail detail, Consumer<String> warnings) throws IOException {
    Document page = Jsoup.parse(resource("report.html"));
    page.outputSettings().prettyPrint(false);
    page.expectFirst("style").appendChild(new DataNode(resource("report.css")));
    Element header = page.expectFirst("header");
    Element main = page.expectFirst("main");
    page.expectFirst("footer").text(colophon());
    addCells(main, detail, warnings);
    WideTables.divide(main);
    Element provenance =
        detail == Detail.RESULTS
            ? Provenance.inBrief(cells, run.notebook().folder())
            : Provenance.of(cells);
    if (provenance.childrenSize() > 0) {
      main.appendChild(provenance);
    }
    Element title = title(main);
    page.title(title.text());
    addHeader(header.appendChild(title));
    Contents.of(main).ifPresent(main::before);
    return page.outerHtml();
  }

  private void addCells(Element main, Detail detail, Consumer<String> warnings) {
    ResultsOnly results = new ResultsOnly();
    for (int i = 0; i < cells.size(); i++) {
      if (i == run.reached()) {
        main.appendElement("p")
            .addClass("stopped")
            .text("The run stopped here. Nothing below was run.");
      }
      Element section =
          new CellView(cells.get(i), run.notebook().folder(), warnings).toHtml(detail);
      if (detail == Detail.RESULTS
          && cells.get(i).isCode()
          && !cells.get(i).hasTag("keep-output")) {
        results.cut(cells.get(i), section);
      }
      ExecutedNotebook.Failure failure = run.failure();
      if (failure != null && cells.indexOf(failure.cell()) == i) {
        section
            .prependElement("p")
            .addClass("stopped")
            .text("Cell " + run.numberOf(failure.cell()) + " failed");
      }
      if (section.childrenSize() > 0) {
        main.appendChild(i < run.reached() ? section : section.addClass("not-run"));
        section.id(anchorOfCell(i));
      }
    }
  }

  /** A notebook that opens with a top heading has given itself a title. */
  private Element title(Element main) {
    Element first = main.selectFirst(".prose :is(h1, h2, h3, p)");
    if (first != null && first.nameIs("h1")) {
      first.remove();
      return first.hasAttr("id") ? first : first.id(Contents.slug(first.text()));
    }
    return new Element("h1").text(fileName().replaceFirst("\\.ipynb$", ""));
  }

  private void addHeader(Element header) {
    header.appendElement("p").addClass("byline").text(WHEN.format(run.started()));
    if (!run.parameters().isEmpty()) {
      Element list = header.appendElement("dl").attr("aria-label", Parameters.TAG);
      run.parameters()
          .forEach(
              (name, value) -> {
                Element pair = list.appendElement("div");
                pair.appendElement("dt").text(name);
                pair.appendElement("dd").text(value);
              });
    }
    ExecutedNotebook.Failure failure = run.failure();
    if (failure != null) {
      int index = cells.indexOf(failure.cell());
      Element notice = header.appendElement("p").addClass("failed");
      notice.appendElement("strong").text("This report is incomplete. ");
      notice
          .appendElement("a")
          .attr("href", "#" + anchorOfCell(index))
          .text("Cell " + run.numberOf(failure.cell()));
      notice.appendText(
          run.headingAbove(failure.cell()).map(heading -> ", under “" + heading + "”,").orElse("")
              + " failed. "
              + Terminal.plain(failure.error()).strip().lines().findFirst().orElse(""));
    }
  }

  private String colophon() {
    return "Made from %s in %s by Mapbook, on Java %d and Hadoop %s."
        .formatted(
            fileName(),
            Figures.time(run.took()),
            Runtime.version().feature(),
            VersionInfo.getVersion());
  }

  private String fileName() {
    return String.valueOf(run.notebook().path().getFileName());
  }

  static String anchorOfCell(int index) {
    return "cell-" + (index + 1);
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Report.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
