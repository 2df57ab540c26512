package mapbook.cells.chart;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The order in which people read labels: week 9 before week 10, and Mar before Apr. */
final class AxisOrder {
  private static final Pattern TOKEN = Pattern.compile("\\d+|\\p{L}+|\\S");
  private static final List<String> CALENDAR =
      List.of(
          ("january february march april may june july august september october november december"
                  + " monday tuesday wednesday thursday friday saturday sunday")
              .split(" ", -1));

  private AxisOrder() {}

  /** The indexes of the labels in that order. */
  static int[] of(List<String> labels) {
    List<String> keys = labels.stream().map(AxisOrder::key).toList();
    return IntStream.range(0, keys.size())
        .boxed()
        .sorted(Comparator.comparing(keys::get))
        .mapToInt(row -> row)
        .toArray();
  }

  /**
   * Whether these are names of months or days that do not follow the calendar, from wherever they
   * start.
   */
  static boolean areShuffledDates(List<String> labels) {
    if (!labels.stream().allMatch(label -> key(label).matches("\0."))) {
      return false;
    }
    return IntStream.range(0, labels.size())
            .filter(i -> key(labels.get(i)).compareTo(key(labels.get((i + 1) % labels.size()))) > 0)
            .count()
        > 1;
  }

  private static String key(String label) {
    return TOKEN.matcher(label.toLowerCase(Locale.ROOT)).replaceAll(AxisOrder::sortable);
  }

  private static String sortable(MatchResult token) {
    String text = token.group();
    for (int i = 0; i < CALENDAR.size(); i++) {
      if (text.length() >= 3 && CALENDAR.get(i).startsWith(text)) {
        return "\0" + (char) ('A' + i);
      }
    }
    return Character.isDigit(text.charAt(0))
        ? "0".repeat(Math.max(0, 20 - text.length())) + "$0"
        : "$0";
  }
}
