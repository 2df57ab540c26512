package mapbook.cells.chart;

import java.util.List;
import java.util.stream.Stream;
import mapbook.cells.chart.Drawing.Point;

/**
 * How one series is drawn. Each has its own dashes, symbol and hatching besides its colour, for
 * colour-blind readers and grey paper.
 *
 * @param dashes lengths of stroke and gap in turn; none for a solid line
 * @param symbol the corners of a polygon about as large as a circle of radius 1; none for a circle
 * @param hatching strokes across a square of {@link #TILE}, as pairs of points
 */
record Pen(Ink ink, List<Integer> dashes, List<Point> symbol, List<Point> hatching) {
  static final int TILE = 6;

  private static final String RISING = "-1,7 7,-1 -1,1 1,-1 5,7 7,5 ";
  private static final String FALLING = "-1,-1 7,7 -1,5 1,7 5,-1 7,1 ";
  private static final String LEVEL = "0,3 6,3 ";
  private static final String UPRIGHT = "3,0 3,6 ";

  /** The inks stay apart for eyes that lack red or green cones. */
  static final List<Pen> ALL =
      List.of(
          pen(0x2470c2, 0x5aa5f0, "", "", ""),
          pen(0xdb6b0b, 0xf59a42, "7 4", "-.9,-.9 .9,-.9 .9,.9 -.9,.9", RISING),
          pen(0x0f9478, 0x3cc7a8, "1 4", "0,-1.3 1.2,.9 -1.2,.9", "2,3 4,3"),
          pen(0x660c6e, 0xf8c3f8, "10 4 1 4", "0,-1.3 1.3,0 0,1.3 -1.3,0", FALLING),
          pen(0x8a632e, 0xf4dd9a, "3 4", "0,1.3 1.2,-.9 -1.2,-.9", LEVEL),
          pen(0x651c15, 0xca2b2b, "14 5", "1.3,0 -.9,1.2 -.9,-1.2", RISING + FALLING),
          pen(0x1e1ee6, 0x5555ec, "7 4 1 4 1 4", "-1.3,0 .9,1.2 .9,-1.2", UPRIGHT),
          pen(0x40454a, 0x666d75, "1 7", "-1.1,-1.1 1.1,1.1 -1.1,1.1 1.1,-1.1", LEVEL + UPRIGHT));

  static final Pen FIRST = ALL.get(0);

  /** For a bar that is a patch of one colour. */
  static Pen plain(Ink ink) {
    return new Pen(ink, List.of(), List.of(), List.of());
  }

  private static Pen pen(int light, int dark, String dashes, String symbol, String hatching) {
    return new Pen(
        new Ink(light, dark),
        words(dashes).map(Integer::valueOf).toList(),
        points(symbol),
        points(hatching));
  }

  private static List<Point> points(String pairs) {
    return words(pairs)
        .map(pair -> pair.split(",", -1))
        .map(pair -> new Point(Double.parseDouble(pair[0]), Double.parseDouble(pair[1])))
        .toList();
  }

  private static Stream<String> words(String text) {
    return Stream.of(text.split(" ", -1)).filter(word -> !word.isEmpty());
  }

  Ink hatchInk() {
    return ink.towards(Ink.GROUND, 0.6);
  }

  Pen with(Ink other) {
    return new Pen(other, dashes, symbol, hatching);
  }
}
