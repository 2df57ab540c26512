package mapbook.tasks.table.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import mapbook.tasks.table.DataType;
import mapbook.tasks.table.FileScan;
import mapbook.tasks.table.RowFormat;
import mapbook.tasks.table.RowReader;
import mapbook.tasks.table.Schema;
import mapbook.tasks.text.Bytes;

/**
 * The common and combined logs of web servers. A dash is NULL, a request that is no HTTP is all
 * path, and what a server adds at the end of a line is left out.
 */
public final class AccessLogFormat implements RowFormat {
  public static final Schema SCHEMA =
      new Schema(
          Arrays.asList(
              "client",
              "user",
              "time",
              "method",
              "path",
              "protocol",
              "status",
              "bytes",
              "referrer",
              "agent"),
          Arrays.asList(
              DataType.TEXT,
              DataType.TEXT,
              DataType.TIMESTAMP,
              DataType.TEXT,
              DataType.TEXT,
              DataType.TEXT,
              DataType.INTEGER,
              DataType.INTEGER,
              DataType.TEXT,
              DataType.TEXT));

  private static final long NO_NAMES = Bytes.head(" - - [".getBytes(UTF_8), 0, 6);
  private static final long VERSION_ONE = Bytes.head(" HTTP/1.".getBytes(UTF_8), 0, 8);

  /** A bit for each field that can hold escapes: path, protocol, referrer and agent. */
  private static final int ESCAPED = (1 << 4) | (1 << 5) | (1 << 8) | (1 << 9);

  private static final long serialVersionUID = 1L;

  @Override
  public RowReader open(FileScan scan) {
    return new Rows(scan);
  }

  /** Whether the line is one of such a log. */
  public static boolean matches(byte[] line) {
    return new Entry().read(line, 0, line.length);
  }

  private static final class Rows extends LineRows {
    private final Entry entry = new Entry();

    private final int[] used =
        IntStream.range(0, parsers.length).filter(i -> parsers[i] != null).toArray();

    Rows(FileScan scan) {
      super(scan, scan.range());
    }

    @Override
    boolean parse(byte[] bytes, int from) throws IOException {
      int to = endLine(from);
      if (!entry.read(bytes, from, to)) {
        return !isBlank(bytes, from, to)
            && reject(
                "is not in the common or combined log format",
                bytes,
                from,
                to,
                "\nTo read a log of another layout, give %table a --pattern with named groups.");
      }
      for (int i : used) {
        int start = entry.starts[i];
        int end = entry.ends[i];
        end =
            end == start + 1 && bytes[start] == '-'
                ? start
                : (ESCAPED & (1 << i)) != 0 ? unescape(bytes, start, end) : end;
        if (!field(parsers[i], bytes, start, end)) {
          return false;
        }
      }
      return true;
    }

    /**
     * Undoes the escapes of quotes and backslashes, in place. Those of other bytes stay legible.
     */
    private static int unescape(byte[] bytes, int from, int to) {
      int kept = Bytes.indexOf(bytes, '\\', from, to);
      for (int at = kept; at < to; at++) {
        if (bytes[at] == '\\' && at + 1 < to && (bytes[at + 1] == '"' || bytes[at + 1] == '\\')) {
          at++;
        }
        bytes[kept++] = bytes[at];
      }
      return kept;
    }
  }

  /** Where the fields of a line are. */
  private static final class Entry {
    final int[] starts = new int[SCHEMA.size()];
    final int[] ends = new int[SCHEMA.size()];

    private int count;

    boolean read(byte[] bytes, int from, int to) {
      count = 0;

      int client = Bytes.indexOf(bytes, ' ', from, to);
      boolean anonymous = to - client > 8 && Bytes.head(bytes, client, 6) == NO_NAMES;
      int identity = anonymous ? client + 2 : Bytes.indexOf(bytes, ' ', client + 1, to);
      int open = anonymous ? client + 5 : Bytes.indexOf(bytes, '[', identity + 1, to);
      int close = Bytes.indexOf(bytes, ']', open + 1, to);
      if (client == from
          || open < identity + 3
          || close + 3 >= to
          || bytes[open - 1] != ' '
          || bytes[close + 1] != ' '
          || bytes[close + 2] != '"') {
        return false;
      }
      if (bytes[client + 1] != '-' && Bytes.indexOf(bytes, ' ', identity + 1, open) < open - 1) {
        return false; // A field too many, such as a virtual host, would pass for the client.
      }
      add(from, client);
      add(identity + 1, open - 1);
      add(open + 1, close);
      int request = closingQuote(bytes, close + 3, to);
      int status = request + 5;
      if (status + 1 >= to || bytes[request + 1] != ' ' || bytes[status] != ' ') {
        return false;
      }
      addRequest(bytes, close + 3, request);
      add(request + 2, status);
      int at = Bytes.indexOf(bytes, ' ', status + 1, to);
      add(status + 1, at);
      while (count < starts.length) {
        if (at + 1 < to && bytes[at + 1] == '"') {
          int end = closingQuote(bytes, at + 2, to);
          if (end == to || (end + 1 < to && bytes[end + 1] != ' ')) {
            return false;
          }
          add(at + 2, end);
          at = end + 1;
        } else {
          add(to, to);
        }
      }
      return true;
    }

    private void addRequest(byte[] bytes, int from, int to) {
      int method = from;
      while (method < to && bytes[method] >= 'A' && bytes[method] <= 'Z') {
        method++;
      }
      boolean http = method > from && bytes[method] == ' ';
      int protocol =
          http
                  && to - from > 9
                  && Bytes.longAt(bytes, to - 9) == VERSION_ONE
                  && bytes[to - 1] != ' '
              ? to - 8
              : to;
      while (http && bytes[protocol - 1] != ' ') {
        protocol--;
      }
      boolean named =
          http
              && protocol > method + 1
              && Bytes.head(bytes, protocol, Math.min(5, to - protocol)) == 0x2f50545448L; // HTTP/
      add(from, http ? method : from);
      add(http ? method + 1 : from, named ? protocol - 1 : to);
      add(named ? protocol : to, to);
    }

    private static int closingQuote(byte[] bytes, int from, int to) {
      int quote = Bytes.indexOf(bytes, '"', from, to);
      while (quote < to && isEscaped(bytes, from, quote)) {
        quote = Bytes.indexOf(bytes, '"', quote + 1, to);
      }
      return quote;
    }

    private static boolean isEscaped(byte[] bytes, int from, int at) {
      int first = at;
      while (first > from && bytes[first - 1] == '\\') {
        first--;
      }
      return (at - first) % 2 == 1;
    }

    private void add(int start, int end) {
      starts[count] = start;
      ends[count++] = end;
    }
  }
}
