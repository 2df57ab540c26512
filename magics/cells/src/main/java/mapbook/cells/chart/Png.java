package mapbook.cells.chart;

import java.awt.AWTError;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.TexturePaint;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferInt;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import mapbook.cells.chart.Drawing.Point;
import mapbook.cells.chart.Drawing.Setting;

/**
 * Paints a drawing in its light inks. With a palette, the file is smaller and far quicker to write.
 */
final class Png {
  private static final int COLOURS = 256;

  private final Graphics2D canvas;
  private final Set<Ink> inks = new LinkedHashSet<>(List.of(Ink.GROUND));

  private Png(Graphics2D canvas) {
    this.canvas = canvas;
  }

  /**
   * Empty on a machine that has no fonts, or lacks the libraries that draw them.
   *
   * @param density pixels for each of the drawing's
   */
  static Optional<byte[]> of(Drawing drawing, double density) {
    // Painting needs no display, and on macOS a display would put an icon in the Dock.
    System.getProperties().putIfAbsent("java.awt.headless", "true");
    try {
      BufferedImage image =
          new BufferedImage(
              (int) (drawing.width() * density),
              (int) (drawing.height() * density),
              BufferedImage.TYPE_INT_RGB);
      Png png = new Png(image.createGraphics());
      png.paint(drawing, density);
      ByteArrayOutputStream file = new ByteArrayOutputStream();
      // Without a stream of its own, ImageIO would go by way of a temporary file.
      try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
        ImageIO.write(indexed(image, png.palette()), "png", out);
      }
      return Optional.of(file.toByteArray());
    } catch (IOException | RuntimeException | LinkageError | InternalError | AWTError noFonts) {
      return Optional.empty();
    }
  }

  private void paint(Drawing drawing, double density) {
    canvas.scale(density, density);
    use(Ink.GROUND, false);
    canvas.fillRect(0, 0, drawing.width(), drawing.height());
    canvas.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    for (Drawing.Mark mark : drawing.marks()) {
      if (mark instanceof Drawing.Bar bar) {
        bar(bar);
      } else if (mark instanceof Drawing.Tiles tiles) {
        Pen pen = Pen.plain(tiles.ink());
        tiles
            .points()
            .forEach(
                at ->
                    bar(
                        new Drawing.Bar(
                            at.x() - tiles.width() / 2,
                            at.y(),
                            tiles.width(),
                            tiles.height(),
                            pen)));
      } else if (mark instanceof Drawing.Rule rule) {
        use(rule.ink(), rule.from().x() != rule.to().x() && rule.from().y() != rule.to().y());
        canvas.setStroke(new BasicStroke(1));
        canvas.draw(path(List.of(rule.from(), rule.to())));
      } else if (mark instanceof Drawing.Curve curve) {
        curve(curve);
      } else if (mark instanceof Drawing.Dots dots) {
        dots(dots);
      } else {
        write((Drawing.Text) mark);
      }
    }
    canvas.dispose();
  }

  private void bar(Drawing.Bar bar) {
    Rectangle2D box = new Rectangle2D.Double(bar.x(), bar.y(), bar.width(), bar.height());
    use(bar.pen().ink(), false);
    if (!bar.pen().hatching().isEmpty()) {
      canvas.setPaint(
          new TexturePaint(tile(bar.pen()), new Rectangle2D.Double(0, 0, Pen.TILE, Pen.TILE)));
    }
    canvas.fill(box);
  }

  private static BufferedImage tile(Pen pen) {
    BufferedImage tile = new BufferedImage(2 * Pen.TILE, 2 * Pen.TILE, BufferedImage.TYPE_INT_RGB);
    Png png = new Png(tile.createGraphics());
    png.canvas.scale(2, 2);
    png.use(pen.ink(), false);
    png.canvas.fillRect(0, 0, Pen.TILE, Pen.TILE);
    png.use(pen.hatchInk(), true);
    for (int i = 0; i < pen.hatching().size(); i += 2) {
      png.canvas.draw(path(pen.hatching().subList(i, i + 2)));
    }
    png.canvas.dispose();
    return tile;
  }

  private void curve(Drawing.Curve curve) {
    float[] dashes = new float[curve.pen().dashes().size()];
    for (int i = 0; i < dashes.length; i++) {
      dashes[i] = curve.pen().dashes().get(i);
    }
    use(curve.pen().ink(), true);
    canvas.setStroke(
        new BasicStroke(
            (float) curve.width(),
            BasicStroke.CAP_ROUND,
            BasicStroke.JOIN_ROUND,
            1,
            dashes.length == 0 ? null : dashes,
            0));
    canvas.draw(path(curve.points()));
  }

  private void dots(Drawing.Dots dots) {
    use(dots.pen().ink(), true);
    Shape unit =
        dots.pen().symbol().isEmpty()
            ? new Ellipse2D.Double(-1, -1, 2, 2)
            : path(dots.pen().symbol());
    double radius = dots.diameter() / 2;
    for (Point point : dots.points()) {
      canvas.fill(
          new AffineTransform(radius, 0, 0, radius, point.x(), point.y())
              .createTransformedShape(unit));
    }
  }

  private static Path2D path(List<Point> points) {
    Path2D path = new Path2D.Double();
    path.moveTo(points.get(0).x(), points.get(0).y());
    points.stream().skip(1).forEach(point -> path.lineTo(point.x(), point.y()));
    return path;
  }

  private void write(Drawing.Text text) {
    boolean title = text.setting() == Setting.TITLE;
    Font font =
        new Font(
            Font.SANS_SERIF,
            title ? Font.BOLD : Font.PLAIN,
            title ? Drawing.TITLE_FONT : Drawing.FONT);
    // Few fonts have the pictures of control characters, and a label stays legible without them.
    String wanted = text.text().replaceAll("[\\u2400-\\u2420]", "?");
    String shown = font.canDisplayUpTo(wanted) < 0 ? wanted : text.standIn();
    use(text.ink(), false);
    canvas.setFont(font);
    double natural = font.getStringBounds(shown, canvas.getFontRenderContext()).getWidth();
    // A font that is wider than the layout's estimate is narrowed, so that nothing is clipped.
    double width = Math.min(natural, Labels.width(shown) * (title ? Chart.TITLE_SCALE : 1) + 2);
    AffineTransform before = canvas.getTransform();
    canvas.translate(text.x(), text.y());
    canvas.rotate(text.setting() == Setting.TURNED ? -Math.PI / 2 : 0);
    canvas.translate(-width * text.anchor().shift, 0);
    if (width < natural) {
      canvas.scale(width / natural, 1);
    }
    canvas.drawString(shown, 0, 0);
    canvas.setTransform(before);
  }

  private void use(Ink ink, boolean smooth) {
    inks.add(ink);
    canvas.setColor(new Color(ink.light()));
    canvas.setRenderingHint(
        RenderingHints.KEY_ANTIALIASING,
        smooth ? RenderingHints.VALUE_ANTIALIAS_ON : RenderingHints.VALUE_ANTIALIAS_OFF);
  }

  /** Each ink that was used, and its way to the ground, which smooth edges take. */
  private int[] palette() {
    int steps = Math.min(16, COLOURS / inks.size());
    return inks.stream()
        .flatMapToInt(
            ink ->
                IntStream.range(0, steps)
                    .map(step -> ink.towards(Ink.GROUND, (double) step / steps).light()))
        .distinct()
        .toArray();
  }

  /** The JDK's own conversion dithers, which speckles flat colours. */
  private static BufferedImage indexed(BufferedImage image, int[] palette) {
    IndexColorModel model =
        new IndexColorModel(8, palette.length, palette, 0, false, -1, DataBuffer.TYPE_BYTE);
    BufferedImage indexed =
        new BufferedImage(
            image.getWidth(), image.getHeight(), BufferedImage.TYPE_BYTE_INDEXED, model);
    int[] from = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    byte[] to = ((DataBufferByte) indexed.getRaster().getDataBuffer()).getData();
    Map<Integer, Byte> known = new HashMap<>();
    for (int i = 0; i < from.length; i++) {
      to[i] =
          i > 0 && from[i] == from[i - 1]
              ? to[i - 1]
              : known.computeIfAbsent(from[i], colour -> nearest(colour, palette));
    }
    return indexed;
  }

  private static byte nearest(int colour, int[] palette) {
    int best = 0;
    int least = Integer.MAX_VALUE;
    for (int i = 0; i < palette.length; i++) {
      int distance = 0;
      for (int shift = 0; shift < 24; shift += 8) {
        distance += Math.abs((colour >> shift & 255) - (palette[i] >> shift & 255));
      }
      if (distance < least) {
        least = distance;
        best = i;
      }
    }
    return (byte) best;
  }
}
