package mapbook.tasks.table.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import mapbook.tasks.table.FileScan;
import mapbook.tasks.table.RowFormat;
import mapbook.tasks.table.RowReader;
import mapbook.tasks.table.ValueParser;
import mapbook.tasks.text.Bytes;

/**
 * The lines that a job has written, whose fields have no quotes. Only one field may hold
 * separators: those before it are parted from the left, and those after it from the right.
 */
public final class OutputLines implements RowFormat {
  private static final long serialVersionUID = 1L;

  private final byte[][] separators;
  private final int loose;
  private final boolean endsInTab;

  /**
   * Describes the lines.
   *
   * @param separators what follows each field but the last
   * @param loose the field that may hold separators
   * @param endsInTab whether a tab follows the last field, as when all of a record is in its key
   */
  public OutputLines(List<String> separators, int loose, boolean endsInTab) {
    this.separators = separators.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    this.loose = loose;
    this.endsInTab = endsInTab;
  }

  /**
   * Puts the start and the end of each field into the array.
   *
   * @return whether every separator was there; where one is not, fields are left empty
   */
  public boolean split(byte[] line, int from, int to, int[] bounds) {
    boolean whole = true;
    int start = from;
    int end = endsInTab ? Math.max(from, to - 1) : to;
    for (int field = 0; field < loose; field++) {
      int at = start;
      while (at < end && !isAt(separators[field], line, at, end)) {
        at++;
      }
      whole &= at < end;
      bounds[2 * field] = start;
      bounds[2 * field + 1] = at;
      start = Math.min(end, at + separators[field].length);
    }
    for (int field = separators.length; field > loose; field--) {
      int at = end - 1;
      while (at >= start && !isAt(separators[field - 1], line, at, end)) {
        at--;
      }
      whole &= at >= start;
      bounds[2 * field] = at < start ? end : at + separators[field - 1].length;
      bounds[2 * field + 1] = end;
      end = at < start ? end : at;
    }
    bounds[2 * loose] = start;
    bounds[2 * loose + 1] = end;
    return whole;
  }

  private static boolean isAt(byte[] separator, byte[] line, int at, int end) {
    return line[at] == separator[0]
        && at + separator.length <= end
        && Bytes.equal(line, at, separator, 0, separator.length);
  }

  @Override
  public RowReader open(FileScan scan) {
    int[] bounds = new int[2 * separators.length + 2];
    return new LineRows(scan, scan.range()) {
      @Override
      boolean parse(byte[] bytes, int from) throws IOException {
        int to = endLine(from);
        split(bytes, from, to, bounds);
        for (int i = 0; i < parsers.length; i++) {
          ValueParser parser = parsers[i];
          if (parser != null && !parser.parseString(bytes, bounds[2 * i], bounds[2 * i + 1])) {
            return misfit(parser, bytes, bounds[2 * i], bounds[2 * i + 1]);
          }
        }
        return true;
      }
    };
  }
}
