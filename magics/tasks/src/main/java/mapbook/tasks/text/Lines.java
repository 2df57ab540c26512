package mapbook.tasks.text;

import static mapbook.tasks.text.Bytes.equalTo;
import static mapbook.tasks.text.Bytes.longAt;

/**
 * A block of whole lines as valid UTF-8, each with its LF, CRLF or CR (a file's last line may have
 * none). The reader reuses it for the next block.
 */
public final class Lines {
  /** The array goes on for this many bytes after the end, so scanners may read past it. */
  public static final int PADDING = 128;

  byte[] bytes = new byte[PADDING];
  int start;
  int end;
  long count;
  long before;
  boolean ascii;
  boolean hasCr;

  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public long count() {
    return count;
  }

  public boolean isAscii() {
    return ascii;
  }

  /** How many lines of the same piece came before this block. */
  public long before() {
    return before;
  }

  /** The start of the line that holds {@code at}, which is not part of a line end. */
  public int lineStart(int at) {
    for (; at - 8 >= start; at -= 8) {
      long ends = lineEnds(longAt(bytes, at - 8));
      if (ends != 0) {
        return at - (Long.numberOfLeadingZeros(ends) >>> 3);
      }
    }
    while (at > start && bytes[at - 1] != '\n' && bytes[at - 1] != '\r') {
      at--;
    }
    return at;
  }

  /** Where the text of the line that holds {@code at} ends. */
  public int lineEnd(int at) {
    if (!hasCr) {
      return Bytes.indexOf(bytes, '\n', at, end);
    }
    for (; at < end; at += 8) {
      long ends = lineEnds(longAt(bytes, at));
      if (ends != 0) {
        return Math.min(end, at + (Long.numberOfTrailingZeros(ends) >>> 3));
      }
    }
    return end;
  }

  /** The start of the line after the one whose text ends at {@code lineEnd}. */
  public int nextLine(int lineEnd) {
    return Math.min(end, lineEnd + (bytes[lineEnd] == '\r' && bytes[lineEnd + 1] == '\n' ? 2 : 1));
  }

  /** How many lines end within the range. */
  public int countEnds(int from, int to) {
    int ends = 0;
    for (int at = from; at < to; at += 8) {
      long eight = longAt(bytes, at);
      long found =
          equalTo(eight, '\n') | (equalTo(eight, '\r') & ~equalTo(longAt(bytes, at + 1), '\n'));
      ends += Long.bitCount(to - at >= 8 ? found : found << (64 - 8 * (to - at)));
    }
    return ends;
  }

  private static long lineEnds(long eight) {
    return equalTo(eight, '\n') | equalTo(eight, '\r');
  }
}
