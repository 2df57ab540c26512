package mapbook.cells.chart;

import static mapbook.api.ChartKind.BAR;
import static mapbook.api.ChartKind.HEATMAP;
import static mapbook.api.ChartKind.LINE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import mapbook.api.ChartKind;
import mapbook.api.UserError;
import mapbook.cells.chart.Drawing.Bar;
import mapbook.cells.chart.Drawing.Curve;
import mapbook.cells.chart.Drawing.Point;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

class SeriesTest {
  private static final Table HITS =
      Table.create(
          IntColumn.create("hour", 1, 2, 1, 2),
          StringColumn.create("status", "fine", "fine", "lost", "lost"),
          IntColumn.create("n", 10, 20, 5, -10));

  private static Table pairs(String x, String labels, double... values) {
    return Table.create(
        StringColumn.create(x, labels.split("\\|", -1)), DoubleColumn.create("n", values));
  }

  private static List<Integer> stretches(Drawn line) {
    return line.marks(Curve.class).stream().map(curve -> curve.points().size()).toList();
  }

  @ParameterizedTest
  @EnumSource(names = {"LINE", "BAR", "SCATTER", "HEATMAP"})
  void theColumnThatTellsRowsApartMakesTheSeriesInEitherPlace(ChartKind kind) {
    for (Table table : List.of(HITS, HITS.reorderColumns("status", "hour", "n"))) {
      assertThat(Drawn.of(kind, table).texts()).contains("N by hour and status", "fine", "lost");
    }
  }

  @Test
  void stacksGrowBothWaysFromZeroAndGroupsStandSideBySide() {
    List<Bar> stacked = Drawn.of(BAR, HITS, "--stacked").marks(Bar.class, 2);
    double zero = stacked.get(0).y() + stacked.get(0).height();
    assertThat(stacked.get(1).y() + stacked.get(1).height())
        .isCloseTo(stacked.get(0).y(), within(0.01));
    assertThat(stacked.get(1).height() * 2).isCloseTo(stacked.get(0).height(), within(0.01));
    assertThat(stacked.get(3).y()).isCloseTo(zero, within(0.01));
    List<Bar> grouped = Drawn.of(BAR, HITS).marks(Bar.class, 2);
    assertThat(grouped.get(0).x() + grouped.get(0).width())
        .isCloseTo(grouped.get(1).x(), within(0.01));
  }

  @ParameterizedTest
  @CsvSource({
    "time, 2025-03-30 01|2025-03-30 02|2025-03-30 10|2025-03-30 11",
    "time, 2025-01|2025-02|2025-04|2025-05",
    "time, 2025-01-06|2025-01-13|2025-02-03|2025-02-10",
    "month, 202412|202501|202503|202504",
    "key, 20250228|20250301|20250303|20250304",
    "hour, 1|2|10|11",
    "size, 1|2|10|11"
  })
  void aLineDoesNotBridgeWhatHasNoRows(String name, String labels) {
    Drawn line = Drawn.of(LINE, pairs(name, labels, 1, 2, 3, 4));
    assertThat(stretches(line)).containsExactly(2, 2);
    assertThat(line.words()).contains("breaks where there are no rows");
  }

  @ParameterizedTest
  @CsvSource({
    "time, 2025-01-31|2025-02-28|2025-03-31|2025-04-30",
    "time, 2025-03-29T00:00+01:00|2025-03-30T00:00+01:00|2025-03-31T00:00+02:00|2025-04-01T00:00+02:00",
    "time, 10:00:03|10:00:11|10:00:12|10:00:31",
    "year, 1990|2000|2010|2020",
    "threads, 1|2|4|8"
  })
  void unevenStepsAreNoGaps(String name, String labels) {
    assertThat(stretches(Drawn.of(LINE, pairs(name, labels, 1, 2, 3, 4)))).containsExactly(4);
  }

  @Test
  void barsOverTimeStandInTheirPlaces() {
    List<Double> lefts =
        Drawn.of(BAR, pairs("match", "30/Mar/2025:09|30/Mar/2025:01|30/Mar/2025:02", 3, 2, 1))
            .marks(Bar.class)
            .stream()
            .map(Bar::x)
            .toList();
    assertThat((lefts.get(0) - lefts.get(1)) / (lefts.get(2) - lefts.get(1)))
        .isCloseTo(8, within(0.01));
  }

  @Test
  void aLogScaleSpacesPowersEvenlyAndCountsWhatItLacks() {
    Drawn line =
        Drawn.of(LINE, pairs("x", "1|2|3|4|5|6|7", 1, 10, 100, 0, -5, Double.NaN, 7), "--log");
    List<Double> heights = line.points().stream().map(Point::y).toList();
    assertThat(heights.get(0) - heights.get(1))
        .isCloseTo(heights.get(1) - heights.get(2), within(0.01));
    assertThat(stretches(line)).containsExactly(3);
    assertThat(line.words()).contains("2 rows at or below zero", "1 row with a missing");
  }

  @Test
  void repeatedPlacesAreNotJoinedAndAddedUpOnlyWithANote() {
    Table twice = pairs("hour", "1|1|2", 3, 4, 5);
    assertThat(stretches(Drawn.of(LINE, twice))).isEmpty();
    assertThat(Drawn.of(LINE, twice).words()).contains("several rows have the same hour");
    assertThat(Drawn.of(BAR, twice).words()).contains("Sum of n", "highest 7 at 1", "are added up");
  }

  @Test
  void ofManySeriesTheLargestAreDrawnAndAStackKeepsItsTotal() {
    Table table =
        Table.create(
            StringColumn.create("k", Collections.nCopies(20, "all")),
            IntColumn.indexColumn("g", 20, 1),
            IntColumn.indexColumn("n", 20, 1));
    assertThat(Drawn.of(BAR, table, "--by", "g").words())
        .contains("Series: 13, 14,", "The 8 largest of 20 series");
    assertThat(Drawn.of(BAR, table, "--by", "g", "--stacked").texts()).contains("13 others", "210");
  }

  @Test
  void aSpikeSurvivesAmongManyPoints() {
    double[] values = new double[100_000];
    values[54_321] = 1;
    Table table =
        Table.create(
            IntColumn.indexColumn("day", values.length, 0), DoubleColumn.create("n", values));
    assertThat(
            Drawn.of(LINE, table).marks(Curve.class).get(0).points().stream()
                .map(Point::y)
                .distinct())
        .hasSize(2);
    assertThat(Drawn.of(BAR, table).marks(Bar.class)).hasSize(1);
  }

  @Test
  void monthsFollowTheCalendarUnlessTheyStartElsewhereOnPurpose() {
    assertThat(Drawn.of(BAR, pairs("m", "Apr|Feb|Jan|Mar", 4, 2, 1, 3)).words())
        .contains("Jan 1; Feb 2; Mar 3; Apr 4");
    assertThat(Drawn.of(BAR, pairs("m", "Nov|Dec|Jan", 1, 2, 3)).words())
        .contains("Nov 1; Dec 2; Jan 3");
  }

  @Test
  void longLabelsThatDifferInTheMiddleStayApart() {
    String url = "https://example.org/" + "a".repeat(90) + "/%s/" + "b".repeat(90);
    List<String> texts =
        Drawn.of(BAR, pairs("url", url.formatted("left") + "|" + url.formatted("right"), 1, 2))
            .texts();
    assertThat(texts)
        .anyMatch(text -> text.contains("/left/"))
        .anyMatch(text -> text.contains("/right/"));
  }

  @Test
  void inksHaveTheirContrastAndNoTwoPensAreAlike() {
    assertThat(contrast(Ink.TEXT, Ink.GROUND)).isGreaterThan(4.5);
    assertThat(contrast(Ink.TITLE, Ink.GROUND)).isGreaterThan(4.5);
    assertThat(Pen.ALL)
        .allSatisfy(pen -> assertThat(contrast(pen.ink(), Ink.GROUND)).isGreaterThan(3));
    assertThat(Drawn.of(HEATMAP, HITS).marks(Drawing.Tiles.class))
        .allSatisfy(
            tiles -> assertThat(contrast(tiles.ink(), tiles.ink().opposite())).isGreaterThan(4.5));
    for (Function<Pen, ?> trait :
        List.<Function<Pen, ?>>of(Pen::ink, Pen::dashes, Pen::symbol, Pen::hatching)) {
      assertThat(Pen.ALL.stream().map(trait).toList()).doesNotHaveDuplicates();
    }
  }

  /** On the kind of page where it is less. */
  private static double contrast(Ink one, Ink other) {
    return Math.min(contrast(one.light(), other.light()), contrast(one.dark(), other.dark()));
  }

  private static double contrast(int one, int other) {
    double ratio = (Ink.luminance(one) + 0.05) / (Ink.luminance(other) + 0.05);
    return Math.max(ratio, 1 / ratio);
  }

  @Test
  void noTableBreaksAChartOrPushesAMarkOutOfIt() {
    Random random = new Random(Long.getLong("mapbook.seed", 1));
    List<List<String>> pools =
        Stream.of(
                "a|b|白鯨白鯨|<&>||" + "W".repeat(200),
                "1|2|3|7|23|",
                "2025-03-30 01|2025-03-30 02|2025-04-30 09|1900-01-01|",
                "2025-01|2025-02|2026-07",
                "10:00:00.001|10:00:00.002",
                "0.5|-3|1e9|0|1e-7|1e300")
            .map(pool -> List.of(pool.split("\\|", -1)))
            .toList();
    double[] values = {
      0, 1, 2, -1, 0.001, 1e12, -1e18, 1234.5, Double.NaN, Double.POSITIVE_INFINITY
    };
    List<String> options =
        List.of("--log", "--stacked", "--log-x", "--by=g", "--y=n,m", "--top=2", "--x=hour");
    int drawn = 0;
    for (int round = 0; round < Integer.getInteger("mapbook.seeds", 1500); round++) {
      int rows = random.nextInt(9);
      Table table = Table.create();
      for (String name : List.of("hour", "g")) {
        List<String> pool = pools.get(random.nextInt(pools.size()));
        table.addColumns(
            StringColumn.create(name, random.ints(rows, 0, pool.size()).mapToObj(pool::get)));
      }
      for (String name : List.of("m", "n")) {
        table.addColumns(
            DoubleColumn.create(
                name, random.ints(rows, 0, values.length).mapToDouble(i -> values[i])));
      }
      ChartKind kind = ChartKind.values()[random.nextInt(ChartKind.values().length)];
      String[] given =
          options.stream().filter(option -> random.nextInt(4) == 0).toArray(String[]::new);
      try {
        Chart chart = Drawn.of(kind, table, given).chart();
        for (int width : Chart.WIDTHS) {
          Drawing drawing = chart.at(width);
          assertThat(drawing.marks()).allMatch(mark -> isInside(mark, drawing));
        }
        drawn++;
      } catch (UserError refused) {
        assertThat(refused).hasMessageContaining("--");
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError(kind + " " + List.of(given) + "\n" + table.printAll(), e);
      }
    }
    assertThat(drawn).isGreaterThan(500);
  }

  private static boolean isInside(Drawing.Mark mark, Drawing drawing) {
    List<Point> points = List.of();
    if (mark instanceof Drawing.Text text && text.setting() == Drawing.Setting.LEVEL) {
      double width = Labels.width(text.text());
      double left = text.x() - width * text.anchor().shift;
      points = List.of(new Point(left, text.y() - 10), new Point(left + width, text.y() + 3));
    } else if (mark instanceof Bar bar) {
      points =
          List.of(
              new Point(bar.x(), bar.y()),
              new Point(bar.x() + bar.width(), bar.y() + bar.height()));
    } else if (mark instanceof Drawing.Dots dots) {
      points = dots.points();
    } else if (mark instanceof Drawing.Tiles tiles) {
      points = tiles.points();
    }
    return points.stream()
        .allMatch(
            at ->
                at.x() > -1
                    && at.x() < drawing.width() + 1
                    && at.y() > 0
                    && at.y() < drawing.height());
  }
}
