package mapbook.tasks.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mapbook.tasks.table.Notation.Mark;
import org.jspecify.annotations.Nullable;

/** Reads numbers from bytes, and holds the last. Ordinary ones make no object. */
public final class NumberText {
  /** So many digits tell any double from its neighbours. */
  public static final int DOUBLE_DIGITS = 17;

  private static final int LONG_DIGITS = 18;
  private static final int LARGEST_EXPONENT = 400;
  private static final int NO_EXPONENT = -(1 << 30);
  private static final long[] TENS = new long[LONG_DIGITS + 1];
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)(nan)|([-+])?inf(inity)?");
  private static final Pattern FULL_WIDTH = Pattern.compile("[-.,\\uff0b-\\uff19]+");
  private static final Pattern PLAIN = pattern("(?!)", "\\.");
  private static final Pattern POINT = pattern("[, '\u2019\u00a0\u202f]", "\\.");
  private static final Pattern COMMA = pattern("[. '\u2019\u00a0\u202f]", ",");

  static {
    TENS[0] = 1;
    for (int i = 1; i < TENS.length; i++) {
      TENS[i] = 10 * TENS[i - 1];
    }
  }

  private final Notation notation;
  private final byte mark;

  /** The commonest byte between thousands, or a value that no byte has. */
  private final int thousands;

  private final boolean takesLeadingZeros;
  private long unscaled;
  private int scale;

  /** Whether the number needs more than the two fields above. */
  private boolean unusual;

  private @Nullable BigDecimal exact;
  private double notFinite;
  private boolean hasExponent;

  public NumberText(Notation notation) {
    this.notation = notation;
    mark = (byte) (notation.mark == Mark.COMMA ? ',' : '.');
    thousands = notation.mark == Mark.PLAIN ? 256 : mark == ',' ? '.' : ',';
    takesLeadingZeros = notation.declared;
  }

  private static Pattern pattern(String gap, String mark) {
    return Pattern.compile(
        "(?<sign>[-+\u2212])?(?<whole>\\d*|[1-9]\\d{0,2}(?<gap>"
            + gap
            + ")(\\d{3}\\k<gap>)*\\d{3})"
            + "("
            + mark
            + "(?<fraction>\\d+))?(?<exponent>[eE][-+]?\\d{1,3})?");
  }

  /** Whether the range, which is not empty, holds a number. */
  public boolean read(byte[] bytes, int from, int to) {
    boolean negative = bytes[from] == '-';
    int first = negative ? from + 1 : from;
    int point = -1;
    int gap = -1;
    long value = 0;
    int end = first;
    for (; end < to; end++) {
      int digit = bytes[end] - '0';
      if ((char) digit <= 9) {
        value = 10 * value + digit;
      } else if (bytes[end] == mark && point < 0) {
        point = end;
      } else if (bytes[end] == thousands && point < 0 && endsGroup(bytes, first, gap, end)) {
        gap = end;
      } else {
        break;
      }
    }
    int whole = (point < 0 ? end : point) - first;
    hasExponent = end < to;
    scale = (point < 0 ? 0 : end - point - 1) - (hasExponent ? exponent(bytes, end, to) : 0);
    if (whole == 0
        || point == end - 1
        || (bytes[first] == '0' && whole > 1 && !takesLeadingZeros)
        || (gap >= 0 && !endsGroup(bytes, first, gap, first + whole))
        || Math.abs(scale) > NearestDouble.LARGEST_SCALE
        || (end - first > LONG_DIGITS && overflowed(value, bytes, first, end, point))) {
      return readUnusual(bytes, from, to);
    }
    unscaled = negative ? -value : value;
    unusual = false;
    return true;
  }

  /** Thousands come in threes, after up to three digits that start with no zero. */
  private static boolean endsGroup(byte[] bytes, int first, int lastGap, int at) {
    return lastGap < 0 ? at > first && at <= first + 3 && bytes[first] != '0' : at == lastGap + 4;
  }

  /** The power that the range gives, as in e-05; or else one that no number has. */
  private static int exponent(byte[] bytes, int from, int to) {
    boolean signed = from + 1 < to && (bytes[from + 1] == '-' || bytes[from + 1] == '+');
    int first = from + (signed ? 2 : 1);
    boolean valid = (bytes[from] | ' ') == 'e' && first < to && to - first <= 3;
    int power = 0;
    for (int at = first; valid && at < to; at++) {
      valid = (char) (bytes[at] - '0') <= 9;
      power = 10 * power + bytes[at] - '0';
    }
    return !valid ? NO_EXPONENT : bytes[from + 1] == '-' ? -power : power;
  }

  /** Leading zeros add nothing, and nineteen digits can spill only into the sign. */
  private boolean overflowed(long value, byte[] bytes, int first, int end, int point) {
    int at = first;
    while (at < end && (bytes[at] == '0' || bytes[at] == mark)) {
      at++;
    }
    return value < 0 || end - at - (point > at ? 1 : 0) > LONG_DIGITS + 1;
  }

  private boolean readUnusual(byte[] bytes, int from, int to) {
    String text = new String(bytes, from, to - from, UTF_8);
    unusual = true;
    exact = null;
    if (!notation.currency.isEmpty()) {
      text = text.replaceFirst("\\h?" + Pattern.quote(notation.currency) + "\\h?", "");
    }
    if (notation.mark != Mark.PLAIN
        && text.startsWith("(")
        && text.endsWith(")")
        && text.indexOf(mark) > 0) {
      text = "-" + text.substring(1, text.length() - 1); // As accountants write it.
    }
    if (notation.mark != Mark.PLAIN && text.endsWith("-") && text.indexOf(mark) > 0) {
      text = "-" + text.substring(0, text.length() - 1); // As SAP does.
    }
    if (notation.mark != Mark.PLAIN && FULL_WIDTH.matcher(text).matches()) {
      text = Normalizer.normalize(text, Normalizer.Form.NFKC);
    }
    Matcher number =
        (notation.mark == Mark.PLAIN ? PLAIN : mark == ',' ? COMMA : POINT).matcher(text);
    if (text.length() > LARGEST_EXPONENT || !number.matches()) {
      return readNotFinite(text);
    }
    String whole =
        number.group("gap") == null
            ? number.group("whole")
            : number.group("whole").replace(number.group("gap"), "");
    String fraction = number.group("fraction");
    if (whole.isEmpty()
        ? fraction == null
        : whole.length() > 1 && whole.charAt(0) == '0' && !takesLeadingZeros) {
      return false;
    }
    hasExponent = number.group("exponent") != null;
    BigDecimal size =
        new BigDecimal(
            whole
                + (fraction == null ? "" : "." + fraction)
                + (hasExponent ? number.group("exponent") : ""));
    exact = number.group("sign") == null || number.group("sign").equals("+") ? size : size.negate();
    return Math.abs(size.scale()) < LARGEST_EXPONENT;
  }

  private boolean readNotFinite(String text) {
    Matcher word = NOT_FINITE.matcher(text);
    if (!word.matches()) {
      return false;
    }
    notFinite =
        word.group(1) != null
            ? Double.NaN
            : "-".equals(word.group(2)) ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    return true;
  }

  public boolean isFinite() {
    return !unusual || exact != null;
  }

  /** Whether it is written as only floating-point numbers are. */
  public boolean isFloating() {
    return !isFinite() || hasExponent;
  }

  /** The digits after the mark. */
  public int scale() {
    return Math.max(0, !unusual ? scale : exact == null ? 0 : exact.scale());
  }

  /** The digits before the mark. */
  public int wholeDigits() {
    if (unusual) {
      return exact == null ? 0 : Math.max(0, exact.precision() - exact.scale());
    }
    return Math.max(0, precision() - scale);
  }

  private int precision() {
    if (unusual) {
      return decimal().precision();
    }
    long size = Math.max(1, Math.abs(unscaled));
    // A bit is worth 1233 / 4096 of a digit.
    int digits = (Long.SIZE - Long.numberOfLeadingZeros(size)) * 1233 / 4096;
    return size < TENS[digits] ? digits : digits + 1;
  }

  public boolean fitsLong() {
    return (!unusual && scale >= 0)
        || (isFinite() && decimal().toBigInteger().bitLength() < Long.SIZE);
  }

  /** Whether the nearest double stands for it, as it does for all that a program prints of one. */
  public boolean fitsDouble() {
    if (unusual
        ? exact == null
        : Math.abs(unscaled) < (scale == 0 ? 1L << 53 : TENS[DOUBLE_DIGITS - 2])) {
      return true;
    }
    if (unusual
        && (Double.isInfinite(toDouble()) || (toDouble() == 0 && decimal().signum() != 0))) {
      return false;
    }
    if (hasExponent
        || (scale() > 0 && precision() <= DOUBLE_DIGITS && wholeDigits() < DOUBLE_DIGITS - 2)) {
      return true;
    }
    BigDecimal value = decimal();
    double nearest = toDouble();
    return BigDecimal.valueOf(nearest).compareTo(value) == 0
        || new BigDecimal(nearest).round(new MathContext(value.precision())).compareTo(value) == 0;
  }

  double toDouble() {
    if (unusual) {
      return exact == null ? notFinite : Double.parseDouble(exact.toString());
    }
    if (Math.abs(unscaled) < 1L << 53 && scale >= 0 && scale <= LONG_DIGITS) {
      return (double) unscaled / TENS[scale]; // Both are exact, so this rounds once.
    }
    return unscaled == 0 ? 0 : Long.signum(unscaled) * NearestDouble.of(Math.abs(unscaled), scale);
  }

  /** Sets a column of integers or decimals with this scale, unless a digit would be lost. */
  boolean setExact(Fields row, int column, int wanted) {
    if (!unusual && scale == wanted) {
      row.setRaw(column, unscaled);
      return true;
    }
    int missing = wanted - scale;
    if (!unusual
        && missing > 0
        && missing <= LONG_DIGITS
        && Math.abs(unscaled) < TENS[LONG_DIGITS - missing]) {
      row.setRaw(column, unscaled * TENS[missing]);
      return true;
    }
    if (!isFinite() || decimal().stripTrailingZeros().scale() > wanted) {
      return false;
    }
    row.setDecimal(column, decimal());
    return !row.isWide(column) || row.schema().type(column).kind() == DataType.Kind.DECIMAL;
  }

  private BigDecimal decimal() {
    return unusual && exact != null ? exact : BigDecimal.valueOf(unscaled, scale);
  }
}
