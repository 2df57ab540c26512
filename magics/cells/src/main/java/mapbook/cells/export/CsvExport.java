package mapbook.cells.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import mapbook.cells.view.Figures;
import mapbook.jobs.table.RowSource;
import mapbook.tasks.table.DataType;
import mapbook.tasks.table.Fields;
import mapbook.tasks.table.Schema;

/** Writes CSV or TSV. Text goes from the rows' bytes to the file's without being decoded. */
final class CsvExport {
  /** What a spreadsheet would evaluate. A signed number alone is only a number. */
  private static final Pattern FORMULA =
      Pattern.compile("(?!" + Figures.NUMBER + "\\z)(\\s*[-+=@]|[\\t\\r])");

  private final char delimiter;
  private final boolean raw;
  private boolean byteOrderMark;
  private long marked;

  /** Ends a first try, which took the text to be ASCII. */
  private static final class NotAscii extends IOException {
    private static final long serialVersionUID = 1L;
  }

  /**
   * @param raw whether to leave out what only spreadsheets need
   */
  CsvExport(char delimiter, boolean raw) {
    this.delimiter = delimiter;
    this.raw = raw;
  }

  /** Returns what the user should know of the file. */
  List<String> write(RowSource table, ExportFile file) throws IOException {
    try {
      writeRows(table, file);
    } catch (NotAscii e) {
      // Without the mark, Excel reads UTF-8 in the system's legacy encoding.
      byteOrderMark = true;
      writeRows(table, file);
    }
    return marked == 0
        ? List.of()
        : List.of(
            "An apostrophe keeps %s from being taken for a formula; --raw leaves it out."
                .formatted(Figures.count(marked, "text")));
  }

  private void writeRows(RowSource table, ExportFile file) throws IOException {
    Schema schema = table.schema();
    marked = 0;
    try (ByteOutput out = new ByteOutput(file.open())) {
      out.put(byteOrderMark ? "\uFEFF" : "");
      for (int i = 0; i < schema.size(); i++) {
        byte[] name = schema.name(i).getBytes(UTF_8);
        text(out, name, 0, name.length);
        out.put(i + 1 < schema.size() ? delimiter : '\n');
      }
      table.forEach(row -> row(out, row));
    }
  }

  private void row(ByteOutput out, Fields row) throws IOException {
    int columns = row.schema().size();
    for (int i = 0; i < columns; i++) {
      if (!row.isNull(i)) {
        if (row.schema().type(i).kind() == DataType.Kind.TEXT) {
          text(out, row.bytes(i), row.start(i), row.length(i));
        } else {
          out.put(row, i);
        }
      }
      out.put(i + 1 < columns ? delimiter : '\n');
    }
  }

  private void text(ByteOutput out, byte[] bytes, int start, int length) throws IOException {
    boolean quoted = false;
    boolean ascii = true;
    for (int at = start; at < start + length; at++) {
      byte b = bytes[at];
      ascii &= b >= 0;
      // Some spreadsheets split at semicolons and tabs, after which a formula could start.
      quoted |= b == '"' || b == ',' || b == ';' || b == '\t' || b == '\n' || b == '\r';
    }
    if (!ascii && !raw && !byteOrderMark) {
      throw new NotAscii();
    }
    if (quoted) {
      out.put('"');
    }
    if (!raw
        && length > 0
        && mayStartFormula(bytes[start])
        && FORMULA.matcher(new String(bytes, start, length, UTF_8)).lookingAt()) {
      out.put('\'');
      marked++;
    }
    if (!ascii) {
      // What a job wrote need not be UTF-8, and the file must be.
      String text = new String(bytes, start, length, UTF_8);
      out.put(quoted ? text.replace("\"", "\"\"") : text);
    } else if (quoted) {
      for (int at = start; at < start + length; at++) {
        (bytes[at] == '"' ? out.put('"') : out).put(bytes[at]);
      }
    } else {
      out.put(bytes, start, length);
    }
    if (quoted) {
      out.put('"');
    }
  }

  private static boolean mayStartFormula(byte first) {
    return first <= ' ' || first == '-' || first == '+' || first == '=' || first == '@';
  }
}
