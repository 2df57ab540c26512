package mapbook.tasks.table.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mapbook.tasks.table.FileScan;
import mapbook.tasks.table.RowFormat;
import mapbook.tasks.table.RowReader;
import mapbook.tasks.text.LineChars;

/** Each line is a row, with a field for each named group of a regular expression. */
public final class PatternFormat implements RowFormat {
  private static final long serialVersionUID = 1L;

  /** A group's name, a reference to one, or a stretch in which neither can be. */
  private static final Pattern NAMES =
      Pattern.compile(
          "\\(\\?P?<(?<name>[\\p{L}_][\\p{L}\\p{N}_]*)>|\\\\k<(?<same>[^>]+)>|\\\\Q.*?(\\\\E|$)|\\\\.|\\[\\^?]?(\\\\.|[^]\\\\])*]",
          Pattern.DOTALL);

  private final List<String> names = new ArrayList<>();
  private final Pattern pattern;

  /** Also takes Python's {@code (?P<name>...)} and names with underscores, which Java refuses. */
  public PatternFormat(String regex) {
    StringBuffer plain = new StringBuffer();
    Matcher token = NAMES.matcher(regex);
    while (token.find()) {
      String replacement = token.group();
      if (token.group("name") != null) {
        replacement = "(?<g" + names.size() + ">";
        names.add(token.group("name"));
      } else if (names.contains(token.group("same"))) {
        replacement = "\\k<g" + names.indexOf(token.group("same")) + ">";
      }
      token.appendReplacement(plain, Matcher.quoteReplacement(replacement));
    }
    pattern = Pattern.compile(token.appendTail(plain).toString(), Pattern.UNIX_LINES);
  }

  public List<String> names() {
    return names;
  }

  @Override
  public RowReader open(FileScan scan) {
    Matcher matcher = pattern.matcher("");
    LineChars text = new LineChars();
    String[] groups = new String[names.size()];
    Arrays.setAll(groups, i -> "g" + i);
    return new LineRows(scan, scan.range()) {
      @Override
      boolean parse(byte[] bytes, int from) throws IOException {
        int to = endLine(from);
        if (isBlank(bytes, from, to)) {
          return false;
        }
        text.set(bytes, from, to, block.isAscii());
        if (!matches()) {
          return reject("does not match the pattern", bytes, from, to, "");
        }
        for (int i = 0; i < groups.length; i++) {
          if (parsers[i] != null && !group(i, bytes, from, text.length() == to - from)) {
            return false;
          }
        }
        return true;
      }

      private boolean matches() throws IOException {
        try {
          return matcher.reset(text).find();
        } catch (CancellationException e) {
          throw (InterruptedIOException) new InterruptedIOException().initCause(e);
        } catch (StackOverflowError e) {
          throw text.tooDeep();
        }
      }

      private boolean group(int i, byte[] bytes, int from, boolean ascii) throws IOException {
        int start = Math.max(0, matcher.start(groups[i]));
        int end = Math.max(0, matcher.end(groups[i]));
        if (ascii) {
          return field(parsers[i], bytes, from + start, from + end);
        }
        byte[] value = text.subSequence(start, end).getBytes(UTF_8);
        return field(parsers[i], value, 0, value.length);
      }
    };
  }
}
