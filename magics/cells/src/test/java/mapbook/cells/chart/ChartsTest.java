package mapbook.cells.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import mapbook.api.ChartKind;
import mapbook.api.Output;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

class ChartsTest {
  private static Table table(List<String> keys, double... values) {
    return Table.create(StringColumn.create("key", keys), DoubleColumn.create("value", values));
  }

  private static Output draw(ChartKind kind, Table table) {
    return Charts.output(
        (kind == ChartKind.HEATMAP
                ? Drawn.of(kind, table, "--y", String.join(",", table.columnNames()))
                : Drawn.of(kind, table))
            .chart());
  }

  private static List<Element> elements(Output chart, String tag) throws Exception {
    byte[] svg = chart.data().get("image/svg+xml").getBytes(UTF_8);
    NodeList nodes =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(svg))
            .getElementsByTagName(tag);
    return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i)).toList();
  }

  private static List<String> texts(Output chart) throws Exception {
    return elements(chart, "text").stream().map(Element::getTextContent).toList();
  }

  private static double number(Element element, String attribute) {
    return Double.parseDouble(element.getAttribute(attribute));
  }

  @Test
  void barsAreProportionalAndNegativeOnesEndAtZero() throws Exception {
    Output chart = draw(ChartKind.BAR, table(List.of("a", "b", "c", "d"), 40, 10, -20, Double.NaN));
    List<Element> bars = elements(chart, "rect");
    double unit = number(bars.get(1), "width");
    assertThat(number(bars.get(0), "width") / unit).isBetween(3.99, 4.01);
    assertThat(number(bars.get(0), "x") - number(bars.get(2), "x") - 2 * unit).isBetween(-0.3, 0.3);
    assertThat(texts(chart)).contains("Value by key", "value", "-20", "missing");
  }

  @Test
  void labelsStayTextAndWholeNumbersStayExact() throws Exception {
    Table table =
        Table.create(
            StringColumn.create(
                "key", "<script>&", "白鯨", "a\u0001\ud800", "/logs/" + "x".repeat(200) + "/7.log"),
            LongColumn.create("count", 9_007_199_254_740_993L, 1, 2, 3));
    assertThat(texts(draw(ChartKind.BAR, table)))
        .contains("<script>&", "白鯨", "a\u2401\ufffd", "9,007,199,254,740,993")
        .anyMatch(text -> text.matches("/logs/x+…x+/7.log"));
  }

  @Test
  void ofManyRowsTheLargestBecomeBars() {
    Table table = table(List.of("a", "b", "c", "d"), 1, 5, 5, 9);
    assertThat(Drawn.of(ChartKind.BAR, table, "--top", "2").words())
        .contains("d 9; b 5.", "The 2 largest of 4 rows");
  }

  @Test
  void aLineRunsInTheOrderOfNumbersOrDatesThatAreKeptAsText() throws Exception {
    for (List<String> keys :
        List.of(
            List.of("10", "2", "9"),
            List.of("2024-03-01", "2023-12-31", "2024-02-29"),
            List.of("18:00", "07:30:15", "09:00"),
            List.of("2024-01-01T09:00-05:00", "2024-01-01T12:00+01:00", "2024-01-01T12:00Z"))) {
      List<Double> heights =
          Drawn.of(ChartKind.LINE, table(keys, 3, 1, 2)).points().stream()
              .map(point -> -point.y())
              .toList();
      assertThat(heights).hasSize(3).isSorted();
    }
  }

  @Test
  void aHistogramCountsEachValueOnce() throws Exception {
    Output chart = draw(ChartKind.HISTOGRAM, Table.create(DoubleColumn.create("v", 1.0, 1, 1, 3)));
    List<Element> bars = elements(chart, "rect");
    assertThat(bars).hasSize(2);
    assertThat(number(bars.get(0), "height") / number(bars.get(1), "height")).isBetween(2.99, 3.01);
  }

  @Test
  void aHistogramOfALongTailHasBinsThatDouble() throws Exception {
    double[] counts = IntStream.rangeClosed(1, 1000).mapToDouble(rank -> 1000 / rank).toArray();
    Output chart = draw(ChartKind.HISTOGRAM, Table.create(DoubleColumn.create("count", counts)));
    assertThat(elements(chart, "rect")).hasSize(10);
    assertThat(texts(chart)).contains("1", "2", "4", "512");
  }

  @Test
  void aMillionRowsGiveASmallChart() {
    Random random = new Random(1);
    Table table =
        Table.create(
            DoubleColumn.create("x", random.doubles(1_000_000).toArray()),
            DoubleColumn.create("y", random.doubles(1_000_000).toArray()));
    for (ChartKind kind : ChartKind.values()) {
      Output chart = draw(kind, table);
      assertThat(chart.data().get("text/plain")).contains("1,000,000 rows");
      assertThat(String.join("", chart.data().values()).length())
          .as("%s", kind)
          .isLessThan(250_000);
    }
  }

  @Test
  void valuesThatDifferInTheirLastBitGetAFewTicks() throws Exception {
    for (ChartKind kind : ChartKind.values()) {
      Table table = table(List.of("1", "2"), 30, Math.nextDown(30.0));
      assertThat(texts(draw(kind, table))).as("%s", kind).hasSizeLessThan(30);
    }
  }

  @Test
  void anEmptyColumnIsNotTakenForTheValues() throws Exception {
    Table table = table(List.of("a"), 7).addColumns(StringColumn.create("notes", ""));
    assertThat(texts(draw(ChartKind.BAR, table))).contains("Value by key");
  }

  @Test
  void thePngHasTheBarsOnItsOwnGround() throws Exception {
    Output chart = draw(ChartKind.BAR, table(List.of("a"), 1));
    assumeTrue(chart.data().containsKey("image/png"), "The machine has no fonts");
    BufferedImage image =
        ImageIO.read(
            new ByteArrayInputStream(Base64.getDecoder().decode(chart.data().get("image/png"))));
    assertThat(image.getRGB(image.getWidth() - 1, 0)).isEqualTo(0xffffffff);
    assertThat(image.getRGB(image.getWidth() / 2, 50))
        .isEqualTo(0xff000000 | Pen.FIRST.ink().light());
  }

  @Test
  void anAxisHasOneNotation() {
    assertThat(Axis.linear("", 0, 1.2e-5, false, 3).ticks())
        .map(Axis.Tick::label)
        .containsExactly("0", "5e-6", "1e-5");
    assertThat(Axis.logarithmic("", 1e-6, 1e-3).ticks())
        .map(Axis.Tick::label)
        .containsExactly("1e-6", "1e-5", "1e-4", "1e-3");
    assertThat(Axis.logarithmic("", 1e4, 1e7).ticks())
        .map(Axis.Tick::label)
        .containsExactly("10,000", "100,000", "1M", "10M");
  }

  @Provide
  Arbitrary<List<Double>> values() {
    return Arbitraries.oneOf(
            Arbitraries.doubles(),
            Arbitraries.of(
                0.0,
                -0.0,
                1.0,
                1e18,
                1e18 + 128,
                0.1 + 0.2,
                0.3,
                1e-300,
                Double.MIN_VALUE,
                Double.MAX_VALUE,
                -Double.MAX_VALUE,
                Double.NaN,
                Double.POSITIVE_INFINITY))
        .list()
        .ofMaxSize(4);
  }

  @Property(tries = 150, seed = "7")
  void anyValuesGiveAWellFormedChart(@ForAll ChartKind kind, @ForAll("values") List<Double> values)
      throws Exception {
    double[] numbers = values.stream().mapToDouble(value -> value).toArray();
    Output chart =
        draw(
            kind,
            Table.create(DoubleColumn.create("x", numbers), DoubleColumn.create("y", numbers)));
    for (Element text : elements(chart, "text")) {
      assertThat(number(text, "x"))
          .as(text.getTextContent())
          .isBetween(0.0, (double) Chart.WIDTHS.get(0));
    }
  }
}
