package mapbook.tasks.sql.expr;

import static mapbook.tasks.sql.expr.SqlType.BOOLEAN;
import static mapbook.tasks.sql.expr.SqlType.INTEGER;
import static mapbook.tasks.sql.expr.SqlType.TEXT;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collections;
import mapbook.tasks.text.Bytes;
import org.apache.hadoop.io.MD5Hash;
import org.jspecify.annotations.Nullable;

/** Functions of text. Places and lengths count characters, and most work on the UTF-8 in place. */
final class TextFunctions {
  private TextFunctions() {}

  static void define(Functions f) {
    defineJoining(f);
    defineCutting(f);
    defineSearching(f);
  }

  private static void defineJoining(Functions f) {
    f.define(
        "||", 2, 2, a -> FunctionCall.of(TEXT, TextFunctions::concat, Casts.all(a.all(), TEXT)));
    f.define(
        "concat",
        1,
        Functions.MANY,
        a ->
            FunctionCall.of(
                TEXT,
                TextFunctions::concat,
                a.all().stream()
                    .map(part -> orEmpty(Casts.implicit(part, TEXT)))
                    .toArray(Expr[]::new)));
    f.define(
        "concat_ws",
        2,
        Functions.MANY,
        a -> {
          Expr separator = a.as(0, TEXT);
          Expr joined =
              Functions.call(
                  "concat",
                  a.all().stream()
                      .skip(1)
                      .map(part -> Functions.call("||", separator, part))
                      .toArray(Expr[]::new));
          return FunctionCall.of(
              TEXT,
              (in, out) -> slice(in[0], Math.min(in[0].length, in[1].length), in[0].length, out),
              joined,
              separator);
        });
  }

  private static void defineCutting(Functions f) {
    f.define(
        "length len char_length character_length",
        INTEGER,
        (in, out) -> out.set(characters(in[0], in[0].length)),
        TEXT);
    f.define("strlen", INTEGER, (in, out) -> out.set(in[0].length), TEXT);
    f.define("upper ucase", TEXT, (in, out) -> recase(in[0], true, out), TEXT);
    f.define("lower lcase", TEXT, (in, out) -> recase(in[0], false, out), TEXT);
    f.define(
        "substring substr",
        TEXT,
        (in, out) -> substring(in[0], in[1].raw, Integer.MAX_VALUE, out),
        TEXT,
        INTEGER);
    f.define(
        "substring substr",
        TEXT,
        (in, out) -> substring(in[0], in[1].raw, in[2].raw, out),
        TEXT,
        INTEGER,
        INTEGER);
    f.define(
        "left",
        TEXT,
        (in, out) -> slice(in[0], 0, fromEitherEnd(in[0], in[1].raw), out),
        TEXT,
        INTEGER);
    f.define(
        "right",
        TEXT,
        (in, out) ->
            slice(
                in[0],
                in[1].raw == 0 ? in[0].length : fromEitherEnd(in[0], -in[1].raw),
                in[0].length,
                out),
        TEXT,
        INTEGER);
    for (String name : Arrays.asList("trim", "ltrim", "rtrim")) {
      boolean left = !name.equals("rtrim");
      boolean right = !name.equals("ltrim");
      f.define(name, TEXT, (in, out) -> out.set(trim(in[0].text(), null, left, right)), TEXT);
      f.define(
          name,
          TEXT,
          (in, out) -> out.set(trim(in[0].text(), in[1].text(), left, right)),
          TEXT,
          TEXT);
    }
    f.define("lpad", TEXT, (in, out) -> pad(in, true, out), TEXT, INTEGER, TEXT);
    f.define("rpad", TEXT, (in, out) -> pad(in, false, out), TEXT, INTEGER, TEXT);
  }

  private static void defineSearching(Functions f) {
    f.define(
        "replace",
        TEXT,
        (in, out) ->
            out.set(
                in[1].length == 0
                    ? in[0].text()
                    : in[0].text().replace(in[1].text(), in[2].text())),
        TEXT,
        TEXT,
        TEXT);
    f.define(
        "translate",
        TEXT,
        (in, out) -> out.set(translate(in[0].text(), in[1].text(), in[2].text())),
        TEXT,
        TEXT,
        TEXT);
    f.define(
        "reverse",
        TEXT,
        (in, out) -> out.set(new StringBuilder(in[0].text()).reverse().toString()),
        TEXT);
    f.define(
        "repeat",
        TEXT,
        (in, out) ->
            out.set(
                String.join(
                    "",
                    Collections.nCopies(Math.toIntExact(Math.max(0, in[1].raw)), in[0].text()))),
        TEXT,
        INTEGER);
    f.define(
        "strpos instr",
        INTEGER,
        (in, out) -> {
          int at = find(in[0], in[1], 0);
          out.set(at < 0 ? 0 : characters(in[0], at) + 1);
        },
        TEXT,
        TEXT);
    f.define("contains", BOOLEAN, (in, out) -> out.set(find(in[0], in[1], 0) >= 0), TEXT, TEXT);
    f.define(
        "starts_with prefix", BOOLEAN, (in, out) -> out.set(isAt(in[0], in[1], 0)), TEXT, TEXT);
    f.define(
        "ends_with suffix",
        BOOLEAN,
        (in, out) -> out.set(isAt(in[0], in[1], in[0].length - in[1].length)),
        TEXT,
        TEXT);
    f.define(
        "split_part",
        TEXT,
        (in, out) -> splitPart(in[0], in[1], in[2].raw, out),
        TEXT,
        TEXT,
        INTEGER);
    f.define(
        "ascii",
        INTEGER,
        (in, out) -> out.set(in[0].length == 0 ? 0 : in[0].text().codePointAt(0)),
        TEXT);
    f.define(
        "chr",
        TEXT,
        (in, out) -> out.set(new String(Character.toChars(Math.toIntExact(in[0].raw)))),
        INTEGER);
    f.define(
        "md5",
        TEXT,
        (in, out) -> out.set(MD5Hash.digest(in[0].bytes, in[0].start, in[0].length).toString()),
        TEXT);
    f.define(
        "strip_accents",
        TEXT,
        (in, out) ->
            out.set(
                Normalizer.normalize(
                    Normalizer.normalize(in[0].text(), Normalizer.Form.NFD)
                        .replaceAll("\\p{M}", ""),
                    Normalizer.Form.NFC)),
        TEXT);
  }

  private static Expr orEmpty(Expr text) {
    return Logic.coalesce(Arrays.asList(text, Constant.of("")));
  }

  private static void concat(Value[] parts, Value out) {
    int length = 0;
    for (Value part : parts) {
      length += part.length;
    }
    byte[] bytes = out.room(length);
    int at = 0;
    for (Value part : parts) {
      System.arraycopy(part.bytes, part.start, bytes, at, part.length);
      at += part.length;
    }
    out.set(bytes, 0, length);
  }

  static boolean continues(byte b) {
    return (b & 0xc0) == 0x80;
  }

  private static int characters(Value text, int bytes) {
    int count = 0;
    for (int i = 0; i < bytes; i++) {
      count += continues(text.bytes[text.start + i]) ? 0 : 1;
    }
    return count;
  }

  /** How many bytes the first so many characters have. */
  private static int offset(Value text, long characters) {
    int at = 0;
    for (long left = characters; left > 0 && at < text.length; left--) {
      do {
        at++;
      } while (at < text.length && continues(text.bytes[text.start + at]));
    }
    return at;
  }

  private static int fromEitherEnd(Value text, long characters) {
    return offset(text, characters < 0 ? characters(text, text.length) + characters : characters);
  }

  private static void slice(Value text, int from, int to, Value out) {
    out.set(text.bytes, text.start + from, to - from);
  }

  /** A negative place counts from the end, and a negative length goes leftwards. */
  private static void substring(Value text, long place, long length, Value out) {
    long from = place < 0 ? characters(text, text.length) + place : place - 1;
    long to = Math.addExact(from, length);
    slice(text, offset(text, Math.min(from, to)), offset(text, Math.max(from, to)), out);
  }

  private static void recase(Value text, boolean upper, Value out) {
    byte[] bytes = out.room(text.length);
    int first = upper ? 'a' : 'A';
    for (int i = 0; i < text.length; i++) {
      byte b = text.bytes[text.start + i];
      if (b < 0) {
        out.set(recase(text.text(), upper));
        return;
      }
      bytes[i] = (byte) (b >= first && b < first + 26 ? b ^ 0x20 : b);
    }
    out.set(bytes, 0, text.length);
  }

  /** Letter by letter, whereas Java would make SS of ß. */
  private static String recase(String text, boolean upper) {
    StringBuilder changed = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int c = text.codePointAt(at);
      changed.appendCodePoint(
          !upper ? Character.toLowerCase(c) : c == 'ß' ? 'ẞ' : Character.toUpperCase(c));
      at += Character.charCount(c);
    }
    return changed.toString();
  }

  private static String trim(String text, @Nullable String set, boolean left, boolean right) {
    int from = 0;
    int to = text.length();
    while (left && from < to && isIn(text.codePointAt(from), set)) {
      from = text.offsetByCodePoints(from, 1);
    }
    while (right && from < to && isIn(text.codePointBefore(to), set)) {
      to = text.offsetByCodePoints(to, -1);
    }
    return text.substring(from, to);
  }

  private static boolean isIn(int c, @Nullable String set) {
    return set == null ? Character.getType(c) == Character.SPACE_SEPARATOR : set.indexOf(c) >= 0;
  }

  private static void pad(Value[] in, boolean left, Value out) {
    long missing = in[1].raw - characters(in[0], in[0].length);
    int[] fill = in[2].text().codePoints().toArray();
    if (missing <= 0) {
      slice(in[0], 0, offset(in[0], in[1].raw), out);
      return;
    }
    if (fill.length == 0) {
      throw new QueryFailure("lpad and rpad need something to pad with.");
    }
    StringBuilder padding = new StringBuilder();
    for (int i = 0; i < Math.toIntExact(missing); i++) {
      padding.appendCodePoint(fill[i % fill.length]);
    }
    out.set(left ? padding + in[0].text() : in[0].text() + padding);
  }

  private static String translate(String text, String from, String to) {
    int[] replacements = to.codePoints().toArray();
    StringBuilder result = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              int at = from.indexOf(c);
              if (at < 0) {
                result.appendCodePoint(c);
              } else if (from.codePointCount(0, at) < replacements.length) {
                result.appendCodePoint(replacements[from.codePointCount(0, at)]);
              }
            });
    return result.toString();
  }

  private static boolean isAt(Value text, Value part, int at) {
    return at >= 0
        && at + part.length <= text.length
        && Bytes.equal(text.bytes, text.start + at, part.bytes, part.start, part.length);
  }

  private static int find(Value text, Value part, int from) {
    if (part.length == 0) {
      return from;
    }
    byte first = part.bytes[part.start];
    for (int at = from; at <= text.length - part.length; at++) {
      if (text.bytes[text.start + at] == first && isAt(text, part, at)) {
        return at;
      }
    }
    return -1;
  }

  private static void splitPart(Value text, Value separator, long number, Value out) {
    long wanted = number;
    if (number < 0) {
      wanted += separator.length == 0 ? characters(text, text.length) + 1 : 2;
      for (int at = find(text, separator, 0);
          at >= 0 && separator.length > 0;
          at = find(text, separator, at + separator.length)) {
        wanted++;
      }
    }
    if (wanted < 1 || separator.length == 0) {
      substring(text, Math.max(0, wanted), 1, out);
      return;
    }
    int from = 0;
    for (; wanted > 1; wanted--) {
      int at = find(text, separator, from);
      if (at < 0) {
        out.set("");
        return;
      }
      from = at + separator.length;
    }
    int to = find(text, separator, from);
    slice(text, from, to < 0 ? text.length : to, out);
  }
}
