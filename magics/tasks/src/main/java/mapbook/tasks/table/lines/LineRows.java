package mapbook.tasks.table.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import mapbook.tasks.table.Advice;
import mapbook.tasks.table.FileScan;
import mapbook.tasks.table.FileScan.Description;
import mapbook.tasks.table.RowReader;
import mapbook.tasks.table.ValueParser;
import mapbook.tasks.text.FileRange;
import mapbook.tasks.text.Lines;
import mapbook.tasks.text.Place;
import mapbook.tasks.text.RangeReader;
import org.jspecify.annotations.Nullable;

/** Reads rows from a range of text, which comes in blocks of lines. By default a row is a line. */
abstract class LineRows implements RowReader {
  final FileScan scan;
  final @Nullable ValueParser[] parsers;
  final Lines block;

  /** The number in the range of the line on which the current row starts, from 1. */
  long line;

  private final FileRange range;
  private final RangeReader reader;
  private final long replacedBefore;
  private boolean ended;
  private int end;
  private boolean hasBadBytes;
  private int next;

  LineRows(FileScan scan, FileRange range) {
    this.scan = scan;
    this.range = range;
    parsers = scan.parsers();
    reader = scan.text();
    replacedBefore = reader.replaced();
    block = reader.lines();
  }

  /**
   * Fills the row from the line that starts here; false if the line is passed over or rejected.
   * Unless {@link #next} is overridden, it must call {@link #endLine}.
   */
  abstract boolean parse(byte[] bytes, int from) throws IOException;

  /** Where the line with this place ends. The next row starts after it. */
  final int endLine(int at) {
    int to = block.lineEnd(at);
    next = block.nextLine(to);
    return to;
  }

  @Override
  public boolean next() throws IOException {
    while (true) {
      while (next >= end) {
        if (!nextBlock()) {
          return false;
        }
        next = block.start();
        end = block.end();
      }
      int from = next;
      line++;
      byte[] bytes = block.bytes();
      if ((!hasBadBytes || isText(bytes, from, endLine(from))) && parse(bytes, from)) {
        return true;
      }
    }
  }

  final boolean nextBlock() throws IOException {
    ended = ended || range.start() >= range.end() || !reader.next(range);
    hasBadBytes = reader.replaced() > replacedBefore;
    return !ended;
  }

  /** Rejects a row in which the reader has had to replace bytes. */
  final boolean isText(byte[] bytes, int from, int to) throws IOException {
    if (!hasBadBytes || text(bytes, from, to).indexOf('\ufffd') < 0) {
      return true;
    }
    boolean marked = text(bytes, from, to).startsWith("\ufffd\ufffd") && line == 1;
    String remedy =
        scan.advice(
            "If Windows or Excel wrote it", "--encoding " + (marked ? "UTF-16" : "windows-1252"));
    return reject("has bytes that are not text in the table's encoding", bytes, from, to, remedy);
  }

  /** Always false. */
  final boolean reject(String problem, byte[] bytes, int from, int to, String advice)
      throws IOException {
    Description place = place();
    String row = Advice.quote(text(bytes, from, to));
    scan.reject(() -> place.get() + " " + problem + ": " + row, advice);
    return false;
  }

  /** Gives a field to its parser, if it has one. False if the row is rejected. */
  final boolean field(@Nullable ValueParser parser, byte[] bytes, int from, int to)
      throws IOException {
    return parser == null || parser.parse(bytes, from, to) || misfit(parser, bytes, from, to);
  }

  /** Always false. */
  final boolean misfit(ValueParser parser, byte[] bytes, int from, int to) throws IOException {
    scan.rejectValue(place(), parser, text(bytes, from, to));
    return false;
  }

  final Description place() {
    Place place = new Place(range, line);
    return () -> place.describe(scan.conf());
  }

  static String text(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, UTF_8);
  }

  static boolean isBlank(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] != ' ' && bytes[at] != '\t' && bytes[at] != 0x1a) { // DOS ended files with 1A.
        return false;
      }
    }
    return true;
  }

  @Override
  public final long bytesRead() {
    return range.start() < range.end() ? reader.consumed() : 0;
  }

  @Override
  public final void close() throws IOException {
    reader.close();
  }
}
