package mapbook.tasks.table.lines;

import java.io.IOException;
import mapbook.tasks.table.FileScan;
import mapbook.tasks.table.RowFormat;
import mapbook.tasks.table.RowReader;
import mapbook.tasks.table.ValueParser;

/** Each line is a row of one field. */
public final class TextFormat implements RowFormat {
  private static final long serialVersionUID = 1L;

  @Override
  public RowReader open(FileScan scan) {
    return new LineRows(scan, scan.range()) {
      @Override
      boolean parse(byte[] bytes, int from) throws IOException {
        int to = endLine(from);
        ValueParser parser = parsers[0];
        return parser == null
            || parser.parseString(bytes, from, to)
            || misfit(parser, bytes, from, to);
      }
    };
  }
}
