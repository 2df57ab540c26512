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

    /** The bytes from the end of the value before it to the start of its own, when last seen. */
    byte[] lead = {};

    /** Its first sixteen bytes and their masks. */
    private long first;

    private long firstMask;
    private long second;
    private long secondMask;

    final Map<String, Key> children = new HashMap<>();
    @Nullable ValueParser parser;
    boolean isField;

    /** Keys mostly come in the same order on every line, so this is tried before the map. */
    @Nullable Key following;

    private @Nullable Key opening;

    /** What the first key of its object follows. */
    Key opening() {
      if (opening == null) {
        opening = new Key("");
      }
      return opening;
    }

    void setLead(byte[] bytes, int from, int to) {
      lead = Arrays.copyOfRange(bytes, from, to);
      int rest = Math.max(0, lead.length - 8);
      first = Bytes.head(bytes, from, Math.min(8, lead.length));
      second = Bytes.head(bytes, from + 8, Math.min(8, rest));
      firstMask = lead.length >= 8 ? -1 : ~(-1L << (8 * lead.length));
      secondMask = rest >= 8 ? -1 : ~(-1L << (8 * rest));
    }

    boolean leads(byte[] bytes, int at) {
      return (Bytes.longAt(bytes, at) & firstMask) == first
          && (Bytes.longAt(bytes, at + 8) & secondMask) == second
          && (lead.length <= 16
              || (at + lead.length <= bytes.length
                  && Bytes.equal(bytes, at, lead, 0, lead.length)));
    }

    Key(String name) {
      this.name = name;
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
  boolean parse(byte[] bytes, int from, int to) throws IOException {
    if (json.bytes != bytes) {
      json.bytes = bytes;
    }
    json.end = to;
    for (ValueParser parser : used) {
      parser.setNull();
    }
    int at = json.blanks(from);
    at = json.peek(at) == '{' ? object(root, at) : BAD;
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
      Key key = previous.following;
      if (key != null && key.leads(bytes, at) && (at == open) == (key.lead[0] == '{')) {
        at = member(key, json.blanks(at + key.lead.length));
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
          key.setLead(bytes, at, value);
          previous.following = key;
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
