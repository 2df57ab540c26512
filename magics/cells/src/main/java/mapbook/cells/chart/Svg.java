package mapbook.cells.chart;

import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.tag;
import static java.util.stream.Collectors.joining;

import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import mapbook.cells.chart.Drawing.Point;
import mapbook.cells.chart.Drawing.Setting;

/**
 * Writes drawings as SVG. Its attributes have the light inks, and a style sheet has the dark ones.
 */
final class Svg {
  private static final int SMALLEST_FONT = 11;

  private final Set<String> darkRules = new LinkedHashSet<>();
  private final Map<String, DomContent> patterns = new LinkedHashMap<>();

  private Svg() {}

  /** A picture that scales as a whole. */
  static String of(Drawing drawing, String description) {
    Svg svg = new Svg();
    return svg.finish(
            svg.layout(drawing, tag("svg").with(tag("title").withText(description)))
                .attr("width", drawing.width())
                .attr("height", drawing.height())
                .attr("role", "img"),
            "")
        .render();
  }

  /**
   * A picture that shows the drawing which suits the width of its {@code img}, since media queries
   * in an image measure that image. So labels keep their size with no script, and in untrusted
   * notebooks.
   *
   * @param drawings the widest first, and all of one height
   */
  static String responsive(List<Drawing> drawings) {
    Svg svg = new Svg();
    ContainerTag<?> root = tag("svg");
    StringBuilder switches = new StringBuilder();
    for (int i = 0; i < drawings.size(); i++) {
      ContainerTag<?> group = tag("g").withId("w" + i).condAttr(i > 0, "display", "none");
      root.with(
          group.with(
              svg.layout(drawings.get(i), tag("svg")).attr("preserveAspectRatio", "xMinYMin")));
      if (i > 0) {
        int limit = drawings.get(i - 1).width() * SMALLEST_FONT / Drawing.FONT + 1;
        switches.append(
            "@media(max-width:"
                + limit
                + "px){#w"
                + (i - 1)
                + "{display:none}#w"
                + i
                + "{display:inline}}");
      }
    }
    return svg.finish(root, switches.toString()).render();
  }

  private ContainerTag<?> finish(ContainerTag<?> root, String rules) {
    String dark = "@media(prefers-color-scheme:dark){" + String.join("", darkRules) + "}";
    return root.with(tag("style").with(rawHtml(dark + rules)))
        .with(tag("defs").with(patterns.values()))
        .attr("xmlns", "http://www.w3.org/2000/svg")
        .attr("font-family", "Helvetica, Arial, sans-serif")
        .attr("font-size", Drawing.FONT)
        .attr("stroke-linejoin", "round");
  }

  private ContainerTag<?> layout(Drawing drawing, ContainerTag<?> svg) {
    ContainerTag<?> labels = paint(tag("g"), "fill", Ink.TEXT);
    svg.with(
        paint(tag("path"), "fill", Ink.GROUND)
            .attr("d", "M0,0H" + drawing.width() + "V" + drawing.height() + "H0z"));
    for (Drawing.Mark mark : drawing.marks()) {
      (mark instanceof Drawing.Text ? labels : svg).with(element(mark));
    }
    return svg.with(labels).attr("viewBox", "0 0 " + drawing.width() + " " + drawing.height());
  }

  private DomContent element(Drawing.Mark mark) {
    if (mark instanceof Drawing.Bar bar) {
      return fill(bar.pen())
          .attr("x", round(bar.x()))
          .attr("y", round(bar.y()))
          .attr("width", round(bar.width()))
          .attr("height", round(bar.height()));
    } else if (mark instanceof Drawing.Tiles tiles) {
      String down = "v" + round(tiles.height());
      return paint(tag("path"), "stroke", tiles.ink())
          .attr("d", "M" + join(tiles.points(), down + "M") + down)
          .attr("stroke-width", round(tiles.width()));
    } else if (mark instanceof Drawing.Rule rule) {
      return paint(tag("path"), "stroke", rule.ink())
          .attr("d", "M" + pair(rule.from()) + "L" + pair(rule.to()));
    } else if (mark instanceof Drawing.Curve curve) {
      List<Integer> dashes = curve.pen().dashes();
      return paint(
              tag("polyline").attr("points", join(curve.points(), " ")),
              "stroke",
              curve.pen().ink())
          .attr("fill", "none")
          .attr("stroke-width", round(curve.width()))
          .attr("stroke-linecap", "round")
          .condAttr(
              !dashes.isEmpty(),
              "stroke-dasharray",
              dashes.stream().map(String::valueOf).collect(joining(" ")));
    }
    return mark instanceof Drawing.Dots dots ? dots(dots) : text((Drawing.Text) mark);
  }

  private ContainerTag<?> fill(Pen pen) {
    if (pen.hatching().isEmpty()) {
      return paint(tag("rect"), "fill", pen.ink());
    }
    String id = "hatch" + Pen.ALL.indexOf(pen);
    patterns.computeIfAbsent(id, absent -> pattern(pen).withId(id));
    return tag("rect").attr("fill", "url(#" + id + ")");
  }

  private ContainerTag<?> pattern(Pen pen) {
    StringBuilder strokes = new StringBuilder();
    for (int i = 0; i < pen.hatching().size(); i++) {
      strokes.append(i % 2 == 0 ? 'M' : 'L').append(pair(pen.hatching().get(i)));
    }
    return tag("pattern")
        .attr("width", Pen.TILE)
        .attr("height", Pen.TILE)
        .attr("patternUnits", "userSpaceOnUse")
        .with(
            paint(tag("path"), "fill", pen.ink()).attr("d", "M-1,-1h9v9h-9z"),
            paint(tag("path"), "stroke", pen.hatchInk()).attr("d", strokes));
  }

  /** Relative moves repeat themselves on a grid, and are short. */
  private DomContent dots(Drawing.Dots dots) {
    List<Point> corners = dots.pen().symbol();
    double radius = dots.diameter() / 2;
    // A line of no length with round ends is a dot, at a fifth of a circle element's size.
    StringBuilder shape = new StringBuilder(corners.isEmpty() ? "h0" : "");
    for (int i = 1; i < corners.size(); i++) {
      shape.append(' ').append(step(corners.get(i - 1), corners.get(i), radius));
    }
    shape.append(corners.isEmpty() ? "" : "z");
    Point start = corners.isEmpty() ? new Point(0, 0) : corners.get(0);
    StringBuilder path = new StringBuilder();
    Point last = new Point(0, 0);
    for (Point centre : dots.points()) {
      Point next =
          new Point(
              tenths(centre.x() + start.x() * radius), tenths(centre.y() + start.y() * radius));
      path.append('m').append(step(last, next, 1)).append(shape);
      last = next;
    }
    ContainerTag<?> element = tag("path").attr("d", path);
    return corners.isEmpty()
        ? paint(element, "stroke", dots.pen().ink())
            .attr("stroke-width", round(dots.diameter()))
            .attr("stroke-linecap", "round")
        : paint(element, "fill", dots.pen().ink());
  }

  private DomContent text(Drawing.Text text) {
    boolean title = text.setting() == Setting.TITLE;
    return (text.ink().equals(Ink.TEXT) ? tag("text") : paint(tag("text"), "fill", text.ink()))
        .attr("x", round(text.x()))
        .attr("y", round(text.y()))
        .condAttr(
            text.anchor() != Drawing.Anchor.START,
            "text-anchor",
            text.anchor().name().toLowerCase(Locale.ROOT))
        .condAttr(
            text.setting() == Setting.TURNED,
            "transform",
            "rotate(-90 " + pair(new Point(text.x(), text.y())) + ")")
        .condAttr(title, "font-size", String.valueOf(Drawing.TITLE_FONT))
        .condAttr(title, "font-weight", "bold")
        .withText(text.text());
  }

  /** The class is named for its colour, so charts that share a page agree on it. */
  private ContainerTag<?> paint(ContainerTag<?> element, String property, Ink ink) {
    String name = property.charAt(0) + hex(ink.dark());
    darkRules.add("." + name + "{" + property + ":#" + hex(ink.dark()) + "}");
    return element.attr(property, "#" + hex(ink.light())).withClass(name);
  }

  private static String hex(int colour) {
    return Integer.toHexString(0x1000000 | colour).substring(1);
  }

  private static String join(List<Point> points, String between) {
    return points.stream().map(Svg::pair).collect(joining(between));
  }

  private static String step(Point from, Point to, double scale) {
    return pair(new Point((to.x() - from.x()) * scale, (to.y() - from.y()) * scale));
  }

  private static String pair(Point point) {
    return round(point.x()) + "," + round(point.y());
  }

  private static double tenths(double value) {
    return Math.round(value * 10) / 10.0;
  }

  private static String round(double value) {
    long tenths = Math.round(value * 10);
    return tenths % 10 == 0 ? String.valueOf(tenths / 10) : String.valueOf(tenths / 10.0);
  }
}
