package mapbook.cells.chart;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import mapbook.cells.view.Numbers;

/**
 * Values, each with its key along x.
 *
 * @param values not finite where one is missing
 * @param text a value by its index, with every digit
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a column may have millions of rows.
record Series(String name, int[] keys, double[] values, IntFunction<String> text) {
  int size() {
    return keys.length;
  }

  IntStream indexes() {
    return IntStream.range(0, size());
  }

  /** How much of a chart it makes up. */
  double weight() {
    return Arrays.stream(values).filter(Double::isFinite).map(Math::abs).sum();
  }

  /** The sum at each key of all these series, without the values that are missing. */
  static Series sum(String name, List<Series> parts) {
    int[] keys =
        parts.stream().flatMapToInt(part -> IntStream.of(part.keys)).sorted().distinct().toArray();
    double[] values = new double[keys.length];
    Arrays.fill(values, Double.NaN);
    for (Series part : parts) {
      for (int i = 0; i < part.size(); i++) {
        int at = Arrays.binarySearch(keys, part.keys[i]);
        double value = part.values[i];
        values[at] =
            Double.isNaN(values[at])
                ? value
                : Double.isNaN(value) ? values[at] : values[at] + value;
      }
    }
    return new Series(name, keys, values, i -> spell(values[i]));
  }

  /** A whole number has no decimals. */
  static String spell(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "missing" : value > 0 ? "∞" : "-∞";
    }
    return BigDecimal.valueOf(value).stripTrailingZeros().toString();
  }

  /** Some values as their column would show them in a table. */
  static List<String> labels(List<String> texts) {
    return Numbers.column("value", texts);
  }

  String label(int index) {
    return labels(List.of(text.apply(index))).get(0);
  }
}
