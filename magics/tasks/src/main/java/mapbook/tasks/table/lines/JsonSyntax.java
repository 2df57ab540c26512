package mapbook.tasks.table.lines;

import mapbook.tasks.text.Bytes;

/**
 * Finds the ends of JSON values in a line, and checks them on the way. Each method gives the index
 * after what it has read, or {@link #BAD}. The array must go on for eight bytes after the line.
 */
final class JsonSyntax {
  static final int BAD = -1;

  private static final int DEEPEST = 500;
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";

  private static final long NULL = Bytes.word("null");
  private static final long TRUE = Bytes.word("true");
  private static final long FALSE = Bytes.word("false");

  /** No JSON, but Python writes them. */
  private static final String[] NOT_FINITE = {"NaN", "Infinity", "-Infinity"};

  byte[] bytes = {};

  /** Whether the last string had any. */
  boolean hasEscapes;

  /** Needs no check of the end: a line end or NUL is there, which is part of no token. */
  byte peek(int at) {
    return bytes[at];
  }

  int blanks(int from) {
    int at = from;
    while (peek(at) <= ' ' && (peek(at) == ' ' || peek(at) == '\t')) {
      at++;
    }
    return at;
  }

  int value(int at, int depth) {
    byte first = peek(at);
    if (first == '"') {
      return string(at);
    }
    if (first == '{' || first == '[') {
      return depth > DEEPEST ? BAD : container(at, first == '{', depth);
    }
    return first > '9' || (first == '-' && peek(at + 1) == 'I') ? word(at) : number(at);
  }

  private int container(int open, boolean isObject, int depth) {
    int close = isObject ? '}' : ']';
    int at = blanks(open + 1);
    if (peek(at) == close) {
      return at + 1;
    }
    while (true) {
      if (isObject) {
        at = peek(at) == '"' ? colon(string(at)) : BAD;
      }
      at = at == BAD ? BAD : value(at, depth + 1);
      if (at == BAD) {
        return BAD;
      }
      at = blanks(at);
      if (peek(at) != ',') {
        return peek(at) == close ? at + 1 : BAD;
      }
      at = blanks(at + 1);
    }
  }

  /** From the end of a key to the start of its value. */
  int colon(int afterKey) {
    int at = afterKey == BAD ? BAD : blanks(afterKey);
    return at != BAD && peek(at) == ':' ? blanks(at + 1) : BAD;
  }

  int string(int quote) {
    hasEscapes = false;
    for (int at = quote + 1; ; ) {
      long eight = Bytes.longAt(bytes, at);
      // With its bit 1 flipped, a quote lies just above the control characters, and below all else.
      long quotesAndControls = (eight ^ (2 * Bytes.ONES)) - 0x21 * Bytes.ONES;
      long escapes = (eight ^ ('\\' * Bytes.ONES)) - Bytes.ONES;
      long found = (quotesAndControls | escapes) & ~eight & Bytes.HIGH_BITS;
      // The next load must not wait for this one, as it would if the step were computed.
      if (found == 0) {
        at += 8;
        continue;
      }
      at += Long.numberOfTrailingZeros(found) >>> 3;
      if (peek(at) == '"') {
        return at + 1;
      }
      at = special(at);
      if (at == BAD) {
        return BAD;
      }
    }
  }

  /** Passes over an escape or a control character within a string. */
  private int special(int at) {
    if (peek(at) != '\\') {
      return peek(at) == '\n' || peek(at) == '\r' || peek(at) == 0 ? BAD : at + 1;
    }
    hasEscapes = true;
    if (peek(at + 1) == 'u') {
      return hex(at + 2) < 0 ? BAD : at + 6;
    }
    return ESCAPES.indexOf(peek(at + 1)) < 0 ? BAD : at + 2;
  }

  private int number(int from) {
    int first = peek(from) == '-' ? from + 1 : from;
    int at = peek(first) == '0' ? first + 1 : digits(first);
    if (at != BAD && peek(at) == '.') {
      at = digits(at + 1);
    }
    if (at != BAD && (peek(at) | ' ') == 'e') {
      at = digits(peek(at + 1) == '-' || peek(at + 1) == '+' ? at + 2 : at + 1);
    }
    return at;
  }

  private int digits(int from) {
    for (int at = from; ; at += 8) {
      long eight = Bytes.longAt(bytes, at) ^ ('0' * Bytes.ONES);
      long others =
          (((eight & Bytes.LOW_BITS) + (0x80 - 10) * Bytes.ONES) | eight) & Bytes.HIGH_BITS;
      if (others != 0) {
        int after = at + (Long.numberOfTrailingZeros(others) >>> 3);
        return after == from ? BAD : after;
      }
    }
  }

  private int word(int at) {
    long five = Bytes.longAt(bytes, at) & 0xff_ffff_ffffL;
    boolean isFalse = five == FALSE;
    if (isFalse || (int) five == TRUE || (int) five == NULL) {
      return at + (isFalse ? 5 : 4);
    }
    for (String word : NOT_FINITE) {
      int same = 0;
      while (same < word.length() && peek(at + same) == word.charAt(same)) {
        same++;
      }
      if (same == word.length()) {
        return at + same;
      }
    }
    return BAD;
  }

  private int hex(int from) {
    int code = 0;
    for (int at = from; at < from + 4; at++) {
      code = code << 4 | Character.digit(peek(at), 16);
    }
    return code;
  }

  /** The characters of a checked string, given without its quotes. */
  String unescape(int from, int to) {
    StringBuilder text = new StringBuilder(to - from);
    for (int at = from; at < to; ) {
      int escape = Bytes.indexOf(bytes, '\\', at, to);
      text.append(LineRows.text(bytes, at, escape));
      if (escape == to) {
        break;
      }
      boolean unicode = bytes[escape + 1] == 'u';
      text.append(
          unicode ? (char) hex(escape + 2) : ESCAPED.charAt(ESCAPES.indexOf(bytes[escape + 1])));
      at = escape + (unicode ? 6 : 2);
    }
    return text.toString();
  }
}
