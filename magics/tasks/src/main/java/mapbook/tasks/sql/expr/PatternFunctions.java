package mapbook.tasks.sql.expr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mapbook.tasks.sql.expr.SqlType.BOOLEAN;
import static mapbook.tasks.sql.expr.SqlType.INTEGER;
import static mapbook.tasks.sql.expr.SqlType.TEXT;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import mapbook.tasks.text.Bytes;

/** LIKE and regular expressions. */
final class PatternFunctions {
  private PatternFunctions() {}

  static void define(Functions f) {
    f.define("like", 2, 3, a -> like(a, a.as(0, TEXT), a.as(1, TEXT)));
    f.define(
        "ilike",
        2,
        3,
        a ->
            like(
                a, Functions.call("lower", a.as(0, TEXT)), Functions.call("lower", a.as(1, TEXT))));
    f.define(
        "regexp_matches",
        2,
        3,
        a -> {
          Regex regex = new Regex(a, 2);
          return FunctionCall.of(
              BOOLEAN, (in, out) -> out.set(regex.on(in).find()), a.as(0, TEXT), a.as(1, TEXT));
        });
    f.define(
        "regexp_full_match",
        2,
        3,
        a -> {
          Regex regex = new Regex(a, 2);
          return FunctionCall.of(
              BOOLEAN, (in, out) -> out.set(regex.on(in).matches()), a.as(0, TEXT), a.as(1, TEXT));
        });
    f.define(
        "regexp_extract",
        2,
        4,
        a -> {
          Regex regex = new Regex(a, 3);
          long group = a.size() > 2 ? a.constant(2, INTEGER).raw : 0;
          return FunctionCall.of(
              TEXT,
              (in, out) -> {
                Matcher match = regex.on(in);
                out.set(match.find() ? group(match, group) : "");
              },
              a.as(0, TEXT),
              a.as(1, TEXT));
        });
    f.define(
        "regexp_replace",
        3,
        4,
        a -> {
          Regex regex = new Regex(a, 3);
          return FunctionCall.of(
              TEXT,
              (in, out) ->
                  out.set(
                      replace(
                          regex.on(in), in[0].text(), in[2].text(), regex.options.contains("g"))),
              a.as(0, TEXT),
              a.as(1, TEXT),
              a.as(2, TEXT));
        });
  }

  private static Expr like(Operands a, Expr text, Expr pattern) {
    String escape = a.size() > 2 ? a.word(2) : "";
    if (!escape.matches("\\p{Punct}?")) {
      throw new QueryFailure("ESCAPE takes one punctuation mark, such as '\\'.");
    }
    int mark = escape.isEmpty() ? Integer.MAX_VALUE : escape.charAt(0);
    if (pattern instanceof Constant && !pattern.eval().isNull && escape.isEmpty()) {
      Value written = pattern.eval();
      if (new String(written.bytes, written.start, written.length, UTF_8).matches("[^%_]+%")) {
        int length = written.length - 1;
        // With room after it, it is read eight bytes at a time.
        byte[] all =
            Arrays.copyOf(
                Arrays.copyOfRange(written.bytes, written.start, written.start + length),
                length + Long.BYTES);
        return FunctionCall.of(
            BOOLEAN,
            (in, out) ->
                out.set(
                    in[0].length >= length
                        && Bytes.equal(in[0].bytes, in[0].start, all, 0, length)),
            text);
      }
    }
    return FunctionCall.of(BOOLEAN, (in, out) -> out.set(like(in[0], in[1], mark)), text, pattern);
  }

  /** After a mismatch, only the latest % need take one more byte. */
  private static boolean like(Value value, Value pattern, int escape) {
    byte[] text = value.bytes;
    byte[] marks = pattern.bytes;
    int end = value.start + value.length;
    int last = pattern.start + pattern.length;
    int at = value.start;
    int p = pattern.start;
    int retryPattern = -1;
    int retryAt = 0;
    while (at < end) {
      boolean escaped = p < last - 1 && marks[p] == escape;
      if (p < last && !escaped && marks[p] == '%') {
        retryPattern = ++p;
        retryAt = at;
        if (p == last) {
          return true;
        }
      } else if (p < last && !escaped && marks[p] == '_') {
        p++;
        do {
          at++;
        } while (at < end && TextFunctions.continues(text[at]));
      } else if (p < last && marks[escaped ? p + 1 : p] == text[at]) {
        p += escaped ? 2 : 1;
        at++;
      } else if (retryPattern < 0) {
        return false;
      } else {
        p = retryPattern;
        byte next = marks[p];
        do {
          retryAt++;
        } while (retryAt < end && TextFunctions.continues(text[retryAt]));
        if (next >= 0 && next != '_' && next != '%' && next != escape) {
          retryAt = Bytes.indexOf(text, (char) next, retryAt, end);
        }
        at = retryAt;
      }
    }
    while (p < last && marks[p] == '%' && escape != '%') {
      p++;
    }
    return p == last;
  }

  private static String group(Matcher match, long group) {
    String text = group >= 0 && group <= match.groupCount() ? match.group((int) group) : null;
    return text == null ? "" : text;
  }

  /** In the replacement, \1 is a group. An empty match right after another one does not count. */
  private static String replace(Matcher match, String text, String replacement, boolean all) {
    StringBuilder result = new StringBuilder();
    int done = -1;
    while ((all || done < 0) && match.find()) {
      if (match.end() == done) {
        continue;
      }
      result.append(text, Math.max(0, done), match.start());
      for (int i = 0; i < replacement.length(); i++) {
        char c = replacement.charAt(i);
        if (c == '\\' && i + 1 < replacement.length()) {
          c = replacement.charAt(++i);
          result.append(c >= '0' && c <= '9' ? group(match, c - '0') : String.valueOf(c));
        } else {
          result.append(c);
        }
      }
      done = match.end();
    }
    return result.append(text, Math.max(0, done), text.length()).toString();
  }

  /** The latest pattern, compiled. */
  private static final class Regex implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final Pattern TOKEN =
        Pattern.compile(
            "(?s)\\\\Q.*?(?:\\\\E|$)|\\\\.|\\[\\^?]?(?:\\[:\\w+:]|\\\\.|[^]])*]|\\(\\?P<|\\$");
    private static final Pattern IN_CLASS = Pattern.compile("\\[:(\\w)(\\w*):]|\\\\.|[\\[&]");

    final String options;
    private final Value source = new Value();
    private Pattern pattern = Pattern.compile("");

    Regex(Operands a, int optionsAt) {
      options = a.size() > optionsAt ? a.word(optionsAt) : "";
      if (!options.matches("[cigs]*")) {
        throw new QueryFailure(
            "The options of a regular expression are i, s and g, not '" + options + "'.");
      }
      Expr written = a.as(1, TEXT);
      if (written instanceof Constant && !written.eval().isNull) {
        compile(written.eval());
      }
    }

    Matcher on(Value[] in) {
      if (source.isNull || TEXT.compare(source, in[1]) != 0) {
        compile(in[1]);
      }
      return pattern.matcher(in[0].text());
    }

    private void compile(Value text) {
      int flags =
          Pattern.UNIX_LINES
              | Pattern.UNICODE_CASE
              | (options.contains("i") ? Pattern.CASE_INSENSITIVE : 0)
              | (options.contains("s") ? Pattern.DOTALL : 0);
      try {
        pattern = Pattern.compile(forJava(text.text()), flags);
      } catch (PatternSyntaxException e) {
        throw new QueryFailure(
            "'" + text.text() + "' is no regular expression: " + e.getDescription() + ".");
      }
      source.keep(text);
    }

    /** Rewrites what Java would take in another sense than DuckDB: $, [[:alpha:]] and the like. */
    private static String forJava(String regex) {
      boolean byLine = regex.matches("(?s).*\\(\\?[a-z]*m.*");
      return rewrite(
          TOKEN,
          regex,
          token -> {
            String text = token.group();
            if (text.startsWith("[")) {
              return "[" + rewrite(IN_CLASS, text.substring(1), Regex::inClass);
            }
            return text.equals("$") && !byLine ? "\\z" : text.equals("(?P<") ? "(?<" : text;
          });
    }

    private static String inClass(Matcher item) {
      if (item.group(1) == null) {
        return item.group().length() == 1 ? "\\" + item.group() : item.group();
      }
      return item.group().equals("[:word:]")
          ? "\\w"
          : "\\p{"
              + item.group(1).toUpperCase(Locale.ROOT)
              + item.group(2).replace("digit", "Digit")
              + "}";
    }

    @SuppressWarnings("JdkObsolete") // Java 8 appends replacements only to a StringBuffer.
    private static String rewrite(Pattern tokens, String text, Function<Matcher, String> change) {
      StringBuffer result = new StringBuffer();
      Matcher token = tokens.matcher(text);
      while (token.find()) {
        token.appendReplacement(result, Matcher.quoteReplacement(change.apply(token)));
      }
      return token.appendTail(result).toString();
    }
  }
}
