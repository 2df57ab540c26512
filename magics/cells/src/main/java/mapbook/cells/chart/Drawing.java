package mapbook.cells.chart;

import java.util.ArrayList;
import java.util.List;

/** The marks of a chart that is laid out for one width, in CSS pixels. */
final class Drawing {
  static final int FONT = 13;
  static final int TITLE_FONT = 15;
  static final int LINE = 18;

  sealed interface Mark permits Bar, Tiles, Rule, Curve, Dots, Text {}

  record Point(double x, double y) {}

  record Bar(double x, double y, double width, double height, Pen pen) implements Mark {}

  /** Many boxes of one size and ink, by the middle of their upper edges. */
  record Tiles(List<Point> points, double width, double height, Ink ink) implements Mark {}

  record Rule(Point from, Point to, Ink ink) implements Mark {}

  record Curve(List<Point> points, double width, Pen pen) implements Mark {}

  record Dots(List<Point> points, double diameter, Pen pen) implements Mark {}

  enum Anchor {
    START(0),
    MIDDLE(0.5),
    END(1);

    /** The part of the text's width that lies left of its position. */
    final double shift;

    Anchor(double shift) {
      this.shift = shift;
    }
  }

  enum Setting {
    LEVEL,
    TITLE,
    /** Read from the bottom up. */
    TURNED
  }

  /**
   * @param y the baseline
   * @param standIn drawn instead where the machine has no font for the text
   */
  record Text(
      String text, double x, double y, Anchor anchor, Setting setting, Ink ink, String standIn)
      implements Mark {
    Text(String text, double x, double y, Anchor anchor, String standIn) {
      this(text, x, y, anchor, Setting.LEVEL, Ink.TEXT, standIn);
    }
  }

  private final int width;
  private final int height;
  private final List<Mark> marks = new ArrayList<>();

  Drawing(int width, int height) {
    this.width = width;
    this.height = height;
  }

  void add(Mark mark) {
    marks.add(mark);
  }

  void text(String text, double x, double y, Anchor anchor) {
    if (!text.isEmpty()) {
      add(new Text(text, x, y, anchor, "…"));
    }
  }

  void rule(double x1, double y1, double x2, double y2, Ink ink) {
    add(new Rule(new Point(x1, y1), new Point(x2, y2), ink));
  }

  int width() {
    return width;
  }

  int height() {
    return height;
  }

  List<Mark> marks() {
    return marks;
  }
}
