package mapbook.kernel.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jsoup.nodes.Element;

/**
 * Divides a table that is too wide for paper or a phone into several, which each repeat its first
 * column. The page holds each division that differs, and its style sheet shows the one that fits.
 */
final class WideTables {
  /**
   * The room of each class of the style sheet, in pixels at the usual font. A phone has a smaller
   * one.
   */
  private static final List<Room> ROOMS =
      List.of(new Room("wide", 810), new Room("medium", 560), new Room("narrow", 395));

  /** A digit of the widest usual font. */
  private static final double CHARACTER = 8.9;

  private static final int PADDING = 21;

  /** Longer words break, down to the width of {@link #BROKEN} characters. */
  private static final int LONG_WORD = 16;

  private static final int BROKEN = 11;

  private record Room(String name, int pixels) {}

  private WideTables() {}

  static void divide(Element main) {
    for (Element table :
        main.select("table:has(thead th):not(.figures):not(:has(table, [rowspan]))")) {
      double[] widths = widths(table);
      Map<List<Integer>, List<String>> divisions = new LinkedHashMap<>();
      ROOMS.forEach(
          room ->
              divisions
                  .computeIfAbsent(ends(widths, room.pixels), absent -> new ArrayList<>())
                  .add(room.name));
      if (!divisions.keySet().equals(Set.of(List.of(widths.length)))) {
        divisions.forEach(
            (ends, rooms) ->
                table.before(parts(table, ends).addClass("division " + String.join(" ", rooms))));
        table.remove();
      }
    }
  }

  /** The least that each column can do with. */
  private static double[] widths(Element table) {
    int columns = table.expectFirst("tr").childrenSize();
    double[] widths = new double[columns];
    for (Element row : table.select("tr")) {
      for (int i = 0; i < columns && row.childrenSize() == columns; i++) {
        Element cell = row.child(i);
        boolean oneLine = cell.attr("style").matches(".*white-space:(pre|nowrap)");
        for (String word : oneLine ? List.of(cell.text()) : List.of(cell.text().split(" ", -1))) {
          // Chinese and Japanese break anywhere.
          double length =
              word.codePoints().anyMatch(Character::isIdeographic)
                  ? Math.min(2 * word.length(), BROKEN)
                  : length(word);
          if (!oneLine && word.length() >= LONG_WORD && !word.matches("[-+]?[\\d,.]+")) {
            length = BROKEN;
            cell.addClass("breaking");
          }
          widths[i] =
              Math.max(widths[i], length * CHARACTER * (cell.nameIs("th") ? 1.08 : 1) + PADDING);
        }
      }
    }
    return widths;
  }

  /** In digits. */
  private static double length(String word) {
    return word.chars()
        .mapToDouble(
            c ->
                ",.:/-'ijlft".indexOf(c) >= 0
                    ? 0.55
                    : Character.isUpperCase(c) || c == 'm' || c == 'w' ? 1.3 : 1)
        .sum();
  }

  /** The column before which each part ends. The parts are as few and then as even as can be. */
  private static List<Integer> ends(double[] widths, double room) {
    List<Integer> ends = fill(widths, room);
    for (double less = room - 10;
        less > 0 && ends.size() > 1 && fill(widths, less).size() == ends.size();
        less -= 10) {
      ends = fill(widths, less);
    }
    return ends;
  }

  private static List<Integer> fill(double[] widths, double room) {
    List<Integer> ends = new ArrayList<>();
    double used = 0;
    for (int i = 1; i < widths.length; i++) {
      if (used > 0 && widths[0] + used + widths[i] > room) {
        ends.add(i);
        used = 0;
      }
      used += widths[i];
    }
    ends.add(widths.length);
    return ends;
  }

  private static Element parts(Element table, List<Integer> ends) {
    Element parts = new Element("div");
    int columns = ends.get(ends.size() - 1);
    int start = 1;
    for (int end : ends) {
      Element part = table.clone();
      for (Element row : part.select("tr")) {
        List<Element> cells = List.copyOf(row.children());
        for (int i = 1; i < columns && cells.size() == columns; i++) {
          if (i < start || i >= end) {
            cells.get(i).remove();
          }
        }
      }
      parts.appendChild(part);
      start = end;
    }
    return parts;
  }
}
