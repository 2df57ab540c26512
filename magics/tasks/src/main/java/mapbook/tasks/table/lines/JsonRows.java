package mapbook.tasks.table.lines;

import static mapbook.tasks.table.lines.JsonSyntax.BAD;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import mapbook.tasks.table.Advice;
import mapbook.tasks.table.FileScan;
import mapbook.tasks.table.ValueParser;
import mapbook.tasks.text.BadInput;
import mapbook.tasks.text.Bytes;
import org.jspecify.annotations.Nullable;

/** Reads JSON Lines. It checks all of a line, and decodes the fields in use. */
final class JsonRows extends LineRows {
  private static final int REJECTED = -2;

  private final JsonSyntax json = new JsonSyntax();
  private final Key root = new Key("");
  private final ValueParser[] used;
  private final boolean readsAll;

  /** A key, in the tree of those that the table knows. */
  private static final class Key {
    final String name;

    final Map<String, Key> children = new HashMap<>();
    @Nullable ValueParser parser;
    boolean isField;

    /** Keys mostly come in the same order on every line, so these are tried before the map. */
    @Nullable Lead following;

    private @Nullable Key opening;

    /** What the first key of its object follows. */
    Key opening() {
      if (opening == null) {
        opening = new Key("");
      }
      return opening;
    }

    Key(String name) {
      this.name = name;
    }
  }

  /** The bytes from the end of one value to the start of the next, and the key among them. */
  private static final class Lead {
    /** Optional keys make several, but keys in no order would make too many to try. */
    private static final int MOST_CHOICES = 6;

    final Key key;
    final int length;
    final boolean opens;

    /** Another that was seen in its place. */
    final @Nullable Lead other;

    private final int choices;
    private final byte[] text;

    /** Its first sixteen bytes and their masks. */
    private final long first;

    private final long firstMask;
    private final long second;
    private final long secondMask;

    Lead(Key key, byte[] text, @Nullable Lead earlier) {
      this.key = key;
      this.text = text;
      length = text.length;
      opens = text[0] == '{';
      other = earlier != null && earlier.choices < MOST_CHOICES ? earlier : null;
      choices = other == null ? 1 : other.choices + 1;
      int rest = Math.max(0, length - 8);
      first = Bytes.head(text, 0, Math.min(8, length));
      second = Bytes.head(text, 8, Math.min(8, rest));
      firstMask = length >= 8 ? -1 : ~(-1L << (8 * length));
      secondMask = rest >= 8 ? -1 : ~(-1L << (8 * rest));
    }

    boolean isAt(byte[] bytes, int at) {
      return (Bytes.longAt(bytes, at) & firstMask) == first
          && (Bytes.longAt(bytes, at + 8) & secondMask) == second
          && (length <= 16
              || (at + length <= bytes.length
                  && Bytes.differences(bytes, at, text, 0, length) == 0));
    }
  }

  JsonRows(FileScan scan, JsonFormat format) {
    super(scan, scan.range());
    for (int i = 0; i < parsers.length; i++) {
      Key key = root;
      for (String name : format.paths.get(i)) {
        key = key.children.computeIfAbsent(name, Key::new);
      }
      key.parser = parsers[i];
      key.isField = true;
    }
    used = Arrays.stream(parsers).filter(Objects::nonNull).toArray(ValueParser[]::new);
    readsAll = scan.readsAll();
  }

  @Override
  boolean parse(byte[] bytes, int from) throws IOException {
    if (json.bytes != bytes) {
      json.bytes = bytes;
    }
    for (ValueParser parser : used) {
      parser.setNull();
    }
    int at = json.blanks(from);
    at = json.peek(at) == '{' ? object(root, at) : BAD;
    int to = endLine(Math.max(from, at));
    if (at >= 0 && json.blanks(at) == to) {
      return true;
    }
    return at != REJECTED
        && !isBlank(bytes, from, to)
        && reject("is not one whole JSON object", bytes, from, to, "");
  }

  private int object(Key parent, int open) throws IOException {
    byte[] bytes = json.bytes;
    Key previous = parent.opening();
    for (int at = open; ; ) {
      Lead lead = previous.following;
      while (lead != null && !lead.isAt(bytes, at)) {
        lead = lead.other;
      }
      Key key;
      if (lead != null && lead.opens == (at == open)) {
        key = lead.key;
        at = member(key, json.blanks(at + lead.length));
      } else {
        int mark = json.blanks(at);
        int keyStart = json.blanks(mark + 1);
        if (bytes[at == open ? keyStart : mark] == '}') {
          return (at == open ? keyStart : mark) + 1;
        }
        int keyEnd =
            (at == open || bytes[mark] == ',') && bytes[keyStart] == '"'
                ? json.string(keyStart)
                : BAD;
        int value = json.colon(keyEnd);
        if (value == BAD) {
          return BAD;
        }
        key = parent.children.get(json.unescape(keyStart + 1, keyEnd - 1));
        if (key != null) {
          previous.following =
              new Lead(key, Arrays.copyOfRange(bytes, at, value), previous.following);
        }
        at = key == null ? unknown(keyStart, keyEnd, value) : member(key, value);
      }
      if (at < 0) {
        return at;
      }
      previous = key == null ? previous : key;
    }
  }

  private int member(Key key, int from) throws IOException {
    byte first = json.peek(from);
    if (first == '{' && !key.isField) {
      return object(key, from);
    }
    int to = json.value(from, 0);
    ValueParser parser = key.parser;
    if (to == BAD || (parser == null && key.isField)) {
      return to;
    }
    if (parser == null) {
      return first == 'n'
              || reject(
                  "has no object under the key " + key.name, json.bytes, from, to, sampleAll())
          ? to
          : REJECTED;
    }
    if (first == 'n') {
      parser.setNull();
      return to;
    }
    if (first != '"') {
      return field(parser, json.bytes, from, to) ? to : REJECTED;
    }
    boolean fits =
        json.hasEscapes
            ? parser.put(json.unescape(from + 1, to - 1))
            : parser.parseString(json.bytes, from + 1, to - 1);
    return fits || misfit(parser, json.bytes, from + 1, to - 1) ? to : REJECTED;
  }

  /** A key that the sample lacked may be passed over, unless the job wants whole rows. */
  private int unknown(int keyStart, int keyEnd, int from) throws IOException {
    int to = json.value(from, 0);
    if (readsAll && to != BAD && json.peek(from) != 'n') {
      String key = Advice.quote(json.unescape(keyStart + 1, keyEnd - 1));
      throw new BadInput(
          place().get()
              + " has the key "
              + key
              + ", which the sample of the table lacked."
              + sampleAll());
    }
    return to;
  }

  private String sampleAll() {
    return scan.advice("To take the columns from all lines", "--sample-all");
  }
}
