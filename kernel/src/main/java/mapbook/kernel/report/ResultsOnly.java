package mapbook.kernel.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import mapbook.cells.view.Look;
import mapbook.kernel.ipynb.Cell;
import mapbook.kernel.ipynb.JobNote;
import org.jsoup.nodes.Element;
import org.jsoup.select.Elements;

/** Cuts the outputs of a report's cells down to what its reader came for. */
final class ResultsOnly {
  private static final int MOST_FIGURES = 6;
  private static final int MOST_NAMED_COLUMNS = 4;

  /** A caption that only counts the rows which the reader sees. */
  private static final String SIZE =
      "." + Look.CAPTION + ":matches(^[\\d,]+ rows?( × \\d+ columns?)?$)";

  private final Set<String> notes = new HashSet<>();

  /** Takes the section that holds a cell's outputs. */
  void cut(Cell cell, Element section) {
    // What magics and programs print tells of their work. What an author's Java prints is meant.
    boolean printsResults =
        !cell.source().matches("(?s)(\\s*(//|#)[^\\n]*\\n)*\\s*[%!].*")
            && JobNote.in(cell).isEmpty();
    section.select(printsResults ? "> .stderr" : "> .stderr, > .stdout").remove();
    for (Element view : section.select("> .output > .mapbook")) {
      Element output = Objects.requireNonNull(view.parent());
      Elements results = view.select("." + Look.RESULT);
      for (Element result : results) {
        result.select(SIZE).remove();
        boolean repeated = !result.select("." + Look.NOTE).isEmpty() && !notes.add(result.text());
        if (!repeated && (result.hasText() || result.selectFirst("img") != null)) {
          output.before(result.addClass("output"));
        }
      }
      output.remove();
    }
    section
        .select("> ." + Look.RESULT + ":has(table)")
        .forEach(result -> present(result, !JobNote.in(cell).isEmpty()));
  }

  /** Gives a table its title, or a place beside its chart, which has one. */
  private static void present(Element result, boolean charted) {

    Element table = result.expectFirst("table");
    List<String> keys = new ArrayList<>();
    List<String> measures = new ArrayList<>();
    for (Element heading : table.select("th")) {
      heading.textNodes().forEach(name -> name.text(name.text().replace('_', ' ')));
      (heading.attr("style").contains("text-align:right") ? measures : keys).add(heading.ownText());
    }
    Element next = result.nextElementSibling();
    if (next != null && next.hasClass(Look.RESULT) && next.selectFirst("img") != null && charted) {
      Element pair = new Element("div").addClass("pair");
      result.before(pair);
      pair.appendChild(next).appendChild(result);
    } else if (keys.isEmpty()
        && measures.size() <= MOST_FIGURES
        && table.select("tbody tr").size() == 1) {
      asFigures(table, measures);
    } else {
      result.prependElement("p").addClass("title").text(title(keys, measures));
    }
  }

  private static String title(List<String> keys, List<String> measures) {
    String words;
    if (keys.size() + measures.size() > MOST_NAMED_COLUMNS) {
      words = keys.isEmpty() || measures.isEmpty() ? "rows" : "figures by " + keys.get(0);
    } else {
      words =
          keys.isEmpty() || measures.isEmpty()
              ? list(keys) + list(measures)
              : list(measures) + " by " + list(keys);
    }
    return words.isEmpty() ? words : Character.toUpperCase(words.charAt(0)) + words.substring(1);
  }

  /** Such as "a, b and c". */
  static String list(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  /** A single row of numbers is set large, each under its name. */
  private static void asFigures(Element table, List<String> names) {
    table.addClass("figures").removeAttr("style");
    Elements cells = table.select("td");
    for (int i = 0; i < cells.size(); i++) {
      cells.get(i).removeAttr("style").attr("data-label", names.get(i));
    }
  }
}
