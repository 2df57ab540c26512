package mapbook.cells.chart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import mapbook.cells.view.Grid;

/** Users' text and numbers as short labels. */
final class Labels {
  /** The characters that stay before the place where two long labels differ. */
  private static final int CONTEXT = 4;

  private Labels() {}

  /** The text on one line, with a visible sign for each character that XML or a font forbids. */
  static String printable(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    text.codePoints().map(c -> c == '\t' ? '→' : Grid.visible(c)).forEach(shown::appendCodePoint);
    return shown.toString();
  }

  /** Cuts the middle out of a text that is too wide, since paths and URLs differ at their ends. */
  static String fit(String text, double room) {
    String shown = printable(text);
    if (width(shown) <= room) {
      return shown;
    }
    int head = 0;
    int tail = shown.length();
    double left = room - width('…');
    while (true) {
      boolean fromHead = head <= 1.5 * (shown.length() - tail);
      int c = fromHead ? shown.codePointAt(head) : shown.codePointBefore(tail);
      left -= width(c);
      if (left < 0) {
        return shown.substring(0, head) + '…' + shown.substring(tail);
      }
      if (fromHead) {
        head += Character.charCount(c);
      } else {
        tail -= Character.charCount(c);
      }
    }
  }

  /**
   * The same for labels that must stay apart: if they would not, they lose what they have in
   * common.
   */
  static List<String> fitAll(List<String> texts, double room) {
    List<String> cut = texts.stream().map(text -> fit(text, room)).toList();
    return IntStream.range(0, texts.size())
        .mapToObj(
            i -> {
              String text = texts.get(i);
              int shared =
                  IntStream.range(0, texts.size())
                      .filter(j -> cut.get(j).equals(cut.get(i)) && !texts.get(j).equals(text))
                      .map(
                          j ->
                              Arrays.mismatch(
                                  text.codePoints().toArray(), texts.get(j).codePoints().toArray()))
                      .min()
                      .orElse(0);
              return shared <= CONTEXT
                  ? cut.get(i)
                  : fit("…" + text.substring(text.offsetByCodePoints(0, shared - CONTEXT)), room);
            })
        .toList();
  }

  /** Breaks a text at spaces. What does not fit the last line is cut. */
  static List<String> wrap(String text, double room, int most) {
    List<String> lines = new ArrayList<>();
    String rest = printable(text).strip();
    while (lines.size() < most - 1 && width(rest) > room) {
      int end = 0;
      for (double used = width(rest.codePointAt(0));
          used <= room;
          used += width(rest.codePointAt(end))) {
        end = rest.offsetByCodePoints(end, 1);
      }
      int space = rest.lastIndexOf(' ', end);
      end = space > 0 ? space : end;
      lines.add(rest.substring(0, end));
      rest = rest.substring(end).strip();
    }
    if (!rest.isEmpty()) {
      lines.add(fit(rest, room));
    }
    return lines;
  }

  /** A column's name as words. */
  static String words(String name) {
    return name.replaceAll("(?<=[^_])_(?=[^_])", " ");
  }

  static String sentence(String text) {
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  static double widest(List<String> labels) {
    return labels.stream().mapToDouble(Labels::width).max().orElse(0);
  }

  /** A generous estimate, since the reader's font is not known here. */
  static double width(String text) {
    return text.codePoints().mapToDouble(Labels::width).reduce(0, Double::sum);
  }

  private static double width(int c) {
    if (c >= 0x1100 || "mwMW@%жмфшщыю".indexOf(c) >= 0) {
      return Drawing.FONT * (c > 0xffff ? 1.3 : 1);
    }
    if (" .,:;'!|/()[]-fijlrtI".indexOf(c) >= 0) {
      return Drawing.FONT * 0.38;
    }
    return Drawing.FONT * (Character.isUpperCase(c) ? 0.78 : 0.6);
  }

  /** A whole number in full, any other to five digits or so. */
  static String number(double value) {
    double size = Math.abs(value);
    MathContext digits = new MathContext(size >= 1e3 && size < 1e15 ? 15 : 5);
    return decimal(BigDecimal.valueOf(size >= 1e4 ? Math.rint(value) : value).round(digits), 1);
  }

  /** With separators, or with an exponent if it is very large or small. */
  static String decimal(BigDecimal value, int decimalsOfThousands) {
    double size = Math.abs(value.doubleValue());
    return needsExponent(size)
        ? withExponent(value)
        : format(value, "#,##0." + "#".repeat(size >= 1e3 ? decimalsOfThousands : 16));
  }

  static boolean needsExponent(double value) {
    return Math.abs(value) >= 1e15 || (Math.abs(value) < 1e-5 && value != 0);
  }

  static String withExponent(BigDecimal value) {
    return format(value, "0." + "#".repeat(16) + "E0");
  }

  private static String format(BigDecimal value, String pattern) {
    return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT))
        .format(value)
        .replace('E', 'e');
  }
}
