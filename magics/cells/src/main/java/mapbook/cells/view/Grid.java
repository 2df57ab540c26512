package mapbook.cells.view;

import static j2html.TagCreator.div;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import j2html.tags.DomContent;
import j2html.tags.specialized.TrTag;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table of text to show. Cells are cut to a readable length, and control characters are visible.
 */
public final class Grid {
  private static final int CELL_CHARACTERS = 300;
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d[-\\d :]{0,12}");
  private static final Pattern LONG_WORD = Pattern.compile("\\S{28}|[A-Z_]{12}");
  private static final int CONTROL_PICTURES = 0x2400;

  private final List<Heading> headings;
  private final List<List<String>> rows = new ArrayList<>();

  /** A column; numbers are set flush right. Its type, unless empty, stands below its name. */
  public record Heading(String name, boolean numeric, String type) {
    public Heading(String name, boolean numeric) {
      this(name, numeric, "");
    }

    public static Heading text(String name) {
      return new Heading(name, false);
    }

    public static Heading number(String name) {
      return new Heading(name, true);
    }
  }

  public Grid(List<Heading> headings) {
    this.headings = headings;
  }

  /** Takes the names of the columns, with a {@code >} before those that are set flush right. */
  public static Grid of(String... names) {
    return new Grid(
        Stream.of(names)
            .map(name -> new Heading(name.replaceFirst("^>", ""), name.startsWith(">")))
            .toList());
  }

  public List<Heading> headings() {
    return headings;
  }

  public Grid add(List<String> row) {
    rows.add(row.stream().map(Grid::legible).toList());
    return this;
  }

  /** Adds a line across all columns, which names the rows below it. */
  public Grid section(String title) {
    return add(List.of(title));
  }

  /** A user's text as it fits a cell of a view. */
  public static String legible(String text) {
    StringBuilder shown = new StringBuilder();
    text.codePoints()
        .limit(CELL_CHARACTERS)
        .forEach(c -> shown.appendCodePoint(c == '\t' ? c : visible(c)));
    return shown.length() < text.length() ? shown + "…" : shown.toString();
  }

  /** A sign for a character that would not show, break XML, or turn the text around it. */
  public static int visible(int c) {
    if (c < ' ') {
      return CONTROL_PICTURES + c;
    }
    boolean turnsText = (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    boolean illegal = Character.getType(c) == Character.SURROGATE || c == 0xfffe || c == 0xffff;
    return Character.isISOControl(c) || turnsText || illegal ? 0xfffd : c;
  }

  public Piece piece() {
    return new Piece(html(), text());
  }

  private DomContent html() {
    TrTag head = tr();
    for (Heading heading : headings) {
      head.with(
          th(legible(heading.name))
              .condWith(
                  !heading.type.isEmpty(),
                  div(heading.type).withStyle("font-weight:normal;" + Look.MUTED))
              .withStyle(
                  align(heading) + ";white-space:normal" + wrap(heading.name, Heading.text(""))));
    }
    List<TrTag> body = new ArrayList<>();
    for (List<String> row : rows) {
      TrTag cells = tr();
      for (int i = 0; i < row.size(); i++) {
        cells.with(
            td(row.get(i))
                .condAttr(row.size() < headings.size(), "colspan", String.valueOf(headings.size()))
                .withStyle(
                    align(headings.get(i))
                        + (row.size() < headings.size()
                            ? ";font-weight:600"
                            : wrap(row.get(i), headings.get(i)))));
      }
      body.add(cells);
    }
    return div(table(thead(head), tbody().with(body))
            .withStyle("margin:6px 0 4px;table-layout:auto;width:auto"))
        .withStyle("overflow-x:auto");
  }

  private static String align(Heading heading) {
    return "padding:2px 10px;"
        + (heading.numeric
            ? "text-align:right;white-space:nowrap"
            : "text-align:left;white-space:pre-wrap");
  }

  private static String wrap(String text, Heading heading) {
    return heading.numeric
        ? ""
        : DATE.matcher(text).matches() ? ";white-space:pre" : ";" + breaking(text);
  }

  /** The style of a cell whose long word must break, so that it pushes no figure out of sight. */
  public static String breaking(String text) {
    return LONG_WORD.matcher(text).find() ? "min-width:6.5em;" + Look.BREAKING : "";
  }

  private String text() {
    List<List<String>> lines = new ArrayList<>(rows);
    if (headings.stream().anyMatch(heading -> !heading.type.isEmpty())) {
      lines.add(0, headings.stream().map(Heading::type).toList());
    }
    lines.add(0, headings.stream().map(heading -> legible(heading.name)).toList());
    int[] widths = new int[headings.size()];
    for (List<String> line : lines) {
      for (int i = 0; i < line.size() && line.size() == widths.length; i++) {
        widths[i] = Math.max(widths[i], line.get(i).length());
      }
    }
    return lines.stream().map(line -> padded(line, widths)).collect(Collectors.joining("\n"));
  }

  private String padded(List<String> line, int[] widths) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < line.size(); i++) {
      String gap = " ".repeat(Math.max(0, widths[i] - line.get(i).length()));
      text.append(headings.get(i).numeric ? gap + line.get(i) : line.get(i) + gap).append("  ");
    }
    return text.toString().stripTrailing();
  }
}
