package mapbook.kernel.report;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import mapbook.cells.view.Figures;
import mapbook.kernel.ipynb.Cell;
import mapbook.kernel.ipynb.JobNote;
import org.jsoup.nodes.Element;

/** The closing section of a report: which jobs ran, where, and on which input. */
final class Provenance {
  private static final int MOST_INPUTS = 8;

  private Provenance() {}

  /** The section has no children if no job ran. */
  static Element of(List<Cell> cells) {
    Element rows = new Element("tbody");
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < cells.size(); i++) {
      for (JobNote job : JobNote.in(cells.get(i))) {
        if (seen.add(job.id())) {
          row(rows.appendElement("tr"), job, Report.anchorOfCell(i));
        }
      }
    }
    Element section = new Element("section").addClass("provenance");
    if (!seen.isEmpty()) {
      section.appendElement("h2").id("what-ran").text("What ran");
      Element table = section.appendElement("div").addClass("scroll").appendElement("table");
      Element head = table.appendElement("thead").appendElement("tr");
      List.of("Job", "Where", "Input", "Output", "Time")
          .forEach(title -> head.appendElement("th").text(title));
      table.appendChild(rows);
      if (!rows.select("[data-label=Output]").hasText()) {
        table.select("[data-label=Output], th:contains(Output)").remove();
      }
    }
    return section;
  }

  /** The same in a sentence, for a reader who has no use for jobs. */
  static Element inBrief(List<Cell> cells, Path folder) {
    Map<String, JobNote> jobs = new LinkedHashMap<>();
    cells.forEach(cell -> JobNote.in(cell).forEach(job -> jobs.put(job.id(), job)));
    Element section = new Element("section").addClass("provenance");
    if (jobs.isEmpty()) {
      return section;
    }
    Set<String> outputs = jobs.values().stream().map(JobNote::output).collect(Collectors.toSet());
    List<String> inputs =
        jobs.values().stream()
            .flatMap(job -> job.inputs().stream())
            .filter(
                input ->
                    !outputs.contains(input)
                        && !input.matches("this cell|job \\d+|.*\\bjob_\\w+_\\d+.*"))
            // A bare name that is no file is a variable, which tells a reader nothing.
            .filter(input -> !input.matches("\\w+") || Files.exists(folder.resolve(input)))
            .distinct()
            .toList();
    List<String> named = new ArrayList<>(inputs.subList(0, Math.min(MOST_INPUTS, inputs.size())));
    if (inputs.size() > named.size()) {
      named.add(inputs.size() - named.size() + " more");
    }
    long unfinished = jobs.values().stream().filter(job -> !job.succeeded()).count();
    section.appendElement("h2").id("what-ran").text("What ran");
    section
        .appendElement("p")
        .text(
            "%s ran on %s for %s%s.%s"
                .formatted(
                    Figures.count(jobs.size(), "job"),
                    ResultsOnly.list(
                        jobs.values().stream().map(JobNote::where).distinct().toList()),
                    time(jobs.values().stream().mapToDouble(JobNote::seconds).sum()),
                    named.isEmpty() ? "" : ", and read " + ResultsOnly.list(named),
                    unfinished == 0 ? "" : " " + unfinished + " did not succeed."));
    return section;
  }

  private static String time(double seconds) {
    return Figures.time(Duration.ofMillis(Math.round(seconds * 1000)));
  }

  private static void row(Element row, JobNote job, String anchor) {
    Element name = row.appendElement("td");
    name.appendElement("a").attr("href", "#" + anchor).text(job.name());
    if (!job.succeeded()) {
      name.appendText(" ").appendElement("strong").text(job.state());
    }
    name.appendElement("small").text(job.id());
    row.appendElement("td").attr("data-label", "Where").text(job.where());
    Element inputs = row.appendElement("td").attr("data-label", "Input");
    job.inputs().stream()
        .limit(MOST_INPUTS)
        .forEach(input -> inputs.appendElement("div").text(input));
    if (job.inputs().size() > MOST_INPUTS) {
      inputs.appendElement("small").text("and " + (job.inputs().size() - MOST_INPUTS) + " more");
    }
    row.appendElement("td").attr("data-label", "Output").text(job.output());
    row.appendElement("td").attr("data-label", "Time").text(time(job.seconds()));
  }
}
