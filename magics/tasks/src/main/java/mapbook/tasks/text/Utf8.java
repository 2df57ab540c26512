package mapbook.tasks.text;

import static mapbook.tasks.text.Bytes.HIGH_BITS;
import static mapbook.tasks.text.Bytes.LOW_BITS;
import static mapbook.tasks.text.Bytes.ONES;
import static mapbook.tasks.text.Bytes.longAt;

import java.io.ByteArrayOutputStream;

/**
 * Checks that a block is UTF-8 without decoding it, and counts its lines in the same pass. NUL is
 * taken as bad, since it betrays binary files and UTF-16.
 */
final class Utf8 {
  private static final int STRIDE = 1024;
  private static final int LINE_FEEDS = 2 * STRIDE - 1;
  private static final int HAS_CR = 2 * STRIDE;
  private static final int NOT_ASCII = 4 * STRIDE;
  private static final int OFTEN_WIDE = 8 * STRIDE;
  private static final byte[] REPLACEMENT = {(byte) 0xEF, (byte) 0xBF, (byte) 0xBD};

  private Utf8() {}

  /**
   * Returns the index of the block's first bad byte, or -1. Its count of line ends is right only if
   * asked for.
   */
  static int check(Lines lines, boolean counts) {
    byte[] bytes = lines.bytes;
    lines.ascii = true;
    boolean hasCr = false;
    boolean plain = true;
    int ends = 0;
    int at = lines.start;
    for (int valid = at; at < lines.end; at += STRIDE) {
      int limit = Math.min(lines.end, at + STRIDE);
      if (!counts && plain && limit - at == STRIDE && isSurelyPlain(bytes, at)) {
        continue;
      }
      int survey = limit - at < STRIDE ? HAS_CR | NOT_ASCII : survey(bytes, at, plain);
      plain = survey <= LINE_FEEDS;
      if ((survey & OFTEN_WIDE) != 0) {
        lines.ascii = false;
        valid = skipCommon(bytes, Math.max(valid, at), limit);
      }
      if ((survey & NOT_ASCII) != 0) {
        valid = skipValid(lines, Math.max(valid, at), limit);
        if (valid < limit) {
          return valid;
        }
      }
      hasCr |= (survey & HAS_CR) != 0 && Bytes.indexOf(bytes, '\r', at, limit) < limit;
      ends += (survey & HAS_CR) == 0 || !counts ? survey & LINE_FEEDS : lines.countEnds(at, limit);
    }
    lines.count = ends;
    lines.hasCr = hasCr;
    return -1;
  }

  /** Replaces each bad sequence by U+FFFD, in a new array, and returns how many there were. */
  static int repair(Lines lines) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(lines.end + 2 * Lines.PADDING);
    int replaced = 0;
    for (int at = lines.start; at < lines.end; ) {
      int bad = skipValid(lines, at, lines.end);
      out.write(lines.bytes, at, bad - at);
      at = bad;
      if (bad < lines.end) {
        out.write(REPLACEMENT, 0, REPLACEMENT.length);
        replaced++;
        at -= sequence(lines.bytes, bad, lines.end);
      }
    }
    lines.start = 0;
    lines.end = out.size();
    out.write(new byte[Lines.PADDING], 0, Lines.PADDING);
    lines.bytes = out.toByteArray();
    return replaced;
  }

  /**
   * True only for ASCII without NUL or CR. One test covers both, and with them tabs and a few other
   * controls.
   */
  private static boolean isSurelyPlain(byte[] bytes, int from) {
    long odd = 0;
    for (int at = from; at < from + STRIDE; at += 8) {
      long eight = longAt(bytes, at);
      odd |= ((eight & ~('\r' * ONES)) - ONES) | eight;
    }
    return (odd & HIGH_BITS) == 0;
  }

  /**
   * The number of LFs in a stride, or -1 if it has NUL, CR or more than ASCII. It is quicker than a
   * survey.
   */
  private static int plainLineFeeds(byte[] bytes, int from) {
    long odd = 0;
    long others = 0;
    for (int at = from; at < from + STRIDE; at += 8) {
      long eight = longAt(bytes, at);
      // A byte beyond ASCII keeps its high bit in one of the two.
      odd |= (eight - ONES) | ((eight ^ ('\r' * ONES)) - ONES);
      others += (((eight ^ ('\n' * ONES)) + LOW_BITS) & HIGH_BITS) >>> 7;
    }
    return (odd & HIGH_BITS) == 0 ? STRIDE - Bytes.sum(others) : -1;
  }

  /** Tries the quicker way first if the stride before was plain. */
  private static int survey(byte[] bytes, int from, boolean likelyPlain) {
    int lineFeeds = likelyPlain ? plainLineFeeds(bytes, from) : -1;
    return lineFeeds < 0 ? surveyAny(bytes, from) : lineFeeds;
  }

  /** The number of LFs in a stride, with flags for what needs a closer look. */
  private static int surveyAny(byte[] bytes, int from) {
    long ascii = -1;
    long noCr = -1;
    long others = 0;
    for (int at = from; at < from + STRIDE; at += 8) {
      long eight = longAt(bytes, at);
      long low = eight & LOW_BITS;
      ascii &= (low + LOW_BITS) & ~eight;
      noCr &= ((low ^ ('\r' * ONES)) + LOW_BITS) | eight;
      others += ((((low ^ ('\n' * ONES)) + LOW_BITS) | eight) & HIGH_BITS) >>> 7;
    }
    return (STRIDE - Bytes.sum(others))
        | ((~noCr & HIGH_BITS) == 0 ? 0 : HAS_CR)
        | ((~ascii & HIGH_BITS) == 0 ? 0 : NOT_ASCII)
        | ((ascii & HIGH_BITS) == 0 ? OFTEN_WIDE : 0);
  }

  /**
   * Checks without branches, for text with many wide characters. Returns a character's start near
   * the limit, or {@code from} if any is bad or has a lead byte with special rules.
   */
  private static int skipCommon(byte[] bytes, int from, int limit) {
    long odd = 0;
    long owed = 0;
    int at = from;
    for (; at < limit - 7; at += 8) {
      long eight = longAt(bytes, at);
      long leads = eight & (eight << 1) & HIGH_BITS;
      long longLeads = leads & (eight << 2);
      long nibbles = eight & (0x0f * ONES);
      long neitherE0NorEd = (nibbles + LOW_BITS) & ((nibbles ^ (0x0d * ONES)) + LOW_BITS);
      odd |=
          ((eight ^ leads) ^ (owed | (leads << 8) | (longLeads << 16))) // Continuations.
              | (longLeads & ((eight << 3) | ~neitherE0NorEd))
              | (leads & ~longLeads & ~((eight & (0x1e * ONES)) + LOW_BITS)) // C0 and C1.
              | ~(((eight & LOW_BITS) + LOW_BITS) | eight); // NUL.
      owed = (leads >>> 56) | (longLeads >>> 48);
    }
    if ((odd & HIGH_BITS) != 0) {
      return from;
    }
    return owed == 0 ? at : (bytes[at - 1] & 0xC0) == 0x80 ? at - 2 : at - 1;
  }

  /** Goes on to the first bad byte, or else to a character at or just after the limit. */
  private static int skipValid(Lines lines, int at, int limit) {
    byte[] bytes = lines.bytes;
    while (at < limit) {
      long eight = longAt(bytes, at);
      long odd = (eight | (eight - ONES)) & HIGH_BITS;
      if (odd == 0) {
        at += 8;
        continue;
      }
      at = Math.min(at + (Long.numberOfTrailingZeros(odd) >>> 3), limit);
      while (at < limit && bytes[at] <= 0) {
        lines.ascii = false;
        int length = sequence(bytes, at, lines.end);
        if (length < 0) {
          return at;
        }
        at += length;
      }
    }
    return Math.min(at, lines.end);
  }

  /** The length of the character that is not ASCII, or minus the length of the bad sequence. */
  private static int sequence(byte[] bytes, int at, int end) {
    int lead = bytes[at] & 0xff;
    if (lead < 0xC2 || lead > 0xF4) {
      return -1;
    }
    int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    int second = bytes[at + 1] & 0xff;
    int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (at + 1 >= end || second < least || second > most) {
      return -1;
    }
    for (int i = 2; i < length; i++) {
      if (at + i >= end || (bytes[at + i] & 0xC0) != 0x80) {
        return -i;
      }
    }
    return length;
  }
}
