package mapbook.cells.view;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Writes a column of numbers as people do: with separators, and the same decimals throughout. */
public final class Numbers {
  /** A number with more digits is the result of a division, and not one that somebody wrote. */
  private static final int WRITTEN_DIGITS = 12;

  private static final int LEADING_DIGITS = 4;
  private static final int MOST_DECIMALS = 12;
  private static final BigDecimal NOISE = new BigDecimal("1e-13");
  private static final BigDecimal MOST_NOISE = new BigDecimal("1e-4");

  /** The last word of a name whose numbers are no amounts. */
  private static final Pattern IDENTIFIER =
      Pattern.compile(
          "(.* )?(u?id|pid|\\w*key|no|nr|\\w*code|zip|year|yr|date|month|line|port|phone|number"
              + "|account|isbn|ean|sku|timestamp|epoch|version)");

  private Numbers() {}

  /**
   * Returns the text of each row.
   *
   * @param name tells amounts from ids and years, which get no separators
   * @param texts the values with every digit; what is no number stays as it is
   */
  public static List<String> column(String name, List<String> texts) {
    List<BigDecimal> numbers =
        texts.stream().filter(Numbers::isNumber).map(BigDecimal::new).toList();
    int decimals = decimals(numbers.stream().filter(number -> !isExtreme(number)).toList());
    DecimalFormat format = format(decimals > 0 || areAmounts(name, numbers) ? "#,##0" : "0");
    format.setMinimumFractionDigits(decimals);
    format.setMaximumFractionDigits(decimals);
    return texts.stream()
        .map(text -> isNumber(text) ? write(new BigDecimal(text), format) : text)
        .toList();
  }

  private static boolean isNumber(String text) {
    return Figures.NUMBER.matcher(text).matches();
  }

  private static String write(BigDecimal number, DecimalFormat format) {
    return isExtreme(number)
        ? format("0.###E0").format(number).replace('E', 'e')
        : format.format(number);
  }

  private static DecimalFormat format(String pattern) {
    DecimalFormat format =
        new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT));
    format.setRoundingMode(RoundingMode.HALF_UP);
    return format;
  }

  /** Mostly zeros if written out. An exact number of many digits has no negative scale. */
  private static boolean isExtreme(BigDecimal number) {
    int magnitude = magnitude(number);
    return number.signum() != 0 && (magnitude < -8 || (magnitude > 21 && number.scale() < 0));
  }

  /** The digits before the point, or minus the zeros after it. */
  private static int magnitude(BigDecimal number) {
    return number.precision() - number.scale();
  }

  private static boolean areAmounts(String name, List<BigDecimal> numbers) {
    String words =
        name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[\\W_]+", " ").strip().toLowerCase(Locale.ROOT);
    boolean years =
        !words.matches("count|value|total")
            && numbers.stream().allMatch(n -> n.doubleValue() >= 1800 && n.doubleValue() <= 2100);
    return !years && !IDENTIFIER.matcher(words).matches();
  }

  private static int decimals(List<BigDecimal> numbers) {
    List<BigDecimal> meant = numbers.stream().map(Numbers::withoutNoise).toList();
    boolean exact = meant.stream().allMatch(Numbers::isWritten);
    int decimals =
        meant.stream()
            .mapToInt(
                n ->
                    Math.min(
                        n.scale(),
                        exact ? MOST_DECIMALS : Math.max(2, LEADING_DIGITS - magnitude(n))))
            .reduce(0, Math::max);
    // Numbers that differ should look it, but a chance tie among many is not worth a digit.
    long different = looks(meant, MOST_DECIMALS);
    while (different > 0 && 4 * looks(meant, decimals) <= 3 * different) {
      decimals++;
    }
    return decimals;
  }

  private static boolean isWritten(BigDecimal number) {
    return number.scale() <= 4 || number.precision() <= WRITTEN_DIGITS;
  }

  private static long looks(List<BigDecimal> numbers, int decimals) {
    return numbers.stream().map(n -> n.setScale(decimals, RoundingMode.HALF_UP)).distinct().count();
  }

  /** Adding doubles leaves an error in the last digits: 4940943.579999995 means 4940943.58. */
  private static BigDecimal withoutNoise(BigDecimal number) {
    if (isWritten(number)) {
      return number;
    }
    BigDecimal noise = number.abs().multiply(NOISE).min(MOST_NOISE);
    for (int digits = 1; digits <= WRITTEN_DIGITS - 3; digits++) {
      BigDecimal rounded = number.round(new MathContext(digits));
      if (rounded.subtract(number).abs().compareTo(noise) <= 0) {
        return rounded;
      }
    }
    return number;
  }
}
