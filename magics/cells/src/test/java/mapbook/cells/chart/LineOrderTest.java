package mapbook.cells.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import mapbook.api.ChartKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

class LineOrderTest {
  private static Drawn line(String values, String... labels) {
    Table table =
        Table.create(StringColumn.create("match", labels), LongColumn.create(values, 30, 20, 10));
    return Drawn.of(ChartKind.LINE, table);
  }

  /** The values from left to right. */
  private static List<Integer> drawn(Drawn line) {
    List<Double> heights = line.points().stream().map(point -> -point.y()).toList();
    List<Double> sorted = heights.stream().sorted(Comparator.naturalOrder()).toList();
    return heights.stream().map(height -> 10 * (1 + sorted.indexOf(height))).toList();
  }

  /** Each has the middle, the last and the first time. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "31/Mar/2025:00|01/Apr/2025:02|30/Mar/2025:19",
        "[31/Dec/2024:23:59:00|[01/Jan/2025:00:00:01|[30/Nov/2024:19:00:00",
        "30/Mar/2025:03:10:00 +0200|30/Mar/2025:01:20:00 +0000|30/Mar/2025:01:50:00 +0100",
        "31/Mar/2025|1/Apr/2025|30/Mar/2025",
        "Dec/2024|Jan/2025|Nov/2024",
        "2025-03-30T19|2025-03-31T02|2025-03-30T08",
        "2025-03-30 19|2025-03-31 02|2025-03-30 8",
        "2025-03-30T19:00:00.5Z|2025-03-30T19:00:01Z|2025-03-30T19:00Z",
        "2025/03/30 19:05|2025/03/31 02:00|2025/03/30 19:04",
        "2025-03|2025-11|2024-12",
        "1.4.2025|2.4.2025|31.3.2025",
        "01/04/2025|02/04/2025|31/03/2025",
        "04/01/2025|04/02/2025|03/12/2025",
        "Dec 31, 2024|Jan 1, 2025|Dec 30, 2024",
        "10:00|19:30|9:15"
      })
  void aLineRunsInTheOrderOfTime(String labels) {
    assertThat(drawn(line("requests", labels.split("\\|")))).containsExactly(10, 30, 20);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Mar 30 19|Apr  1 02|Mar  9 23",
        "week 10|week 11|week 9",
        "Wed|Fri|Mon",
        "2025-W10|2026-W01|2025-W09"
      })
  void countsOfOtherLabelsRunInTheOrderOfThose(String labels) {
    assertThat(drawn(line("count", labels.split("\\|")))).containsExactly(10, 30, 20);
  }

  @Test
  void otherRowsKeepTheirOrder() {
    assertThat(drawn(line("visitors", "saw", "chose", "paid"))).containsExactly(30, 20, 10);
  }

  @Test
  void hoursAreTheLogsOwnOrElseNamedAsUtc() {
    assertThat(
            line("n", "2025-03-30T08:00+09:00", "2025-03-30T10:00+09:00", "2025-03-30T14:00+09:00")
                .texts())
        .contains("08:00", "14:00")
        .noneMatch(text -> text.contains("UTC"));
    assertThat(
            line("n", "2025-03-30T08:00+01:00", "2025-03-30T10:00+02:00", "2025-03-30T14:00+02:00")
                .texts())
        .contains("07:00", "12:00")
        .anyMatch(text -> text.contains("in UTC"));
  }
}
