package mapbook.cells.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import mapbook.api.UserError;
import mapbook.jobs.table.RowSource;
import mapbook.tasks.table.DataType;
import mapbook.tasks.table.Fields;
import mapbook.tasks.table.Schema;

/**
 * Writes a workbook of one sheet. The same rows give the same bytes, so a notebook can run again.
 */
final class XlsxExport {
  private static final int ROWS = 1_048_576;
  private static final int COLUMNS = 16_384;
  private static final long DAY_ZERO = LocalDate.of(1899, 12, 30).toEpochDay();
  private static final LocalDateTime WRITTEN = LocalDateTime.of(2000, 1, 1, 0, 0);
  private static final String SCHEMAS = "http://schemas.openxmlformats.org/";
  private static final String MAIN = SCHEMAS + "spreadsheetml/2006/main";
  private static final String RELATIONS = SCHEMAS + "officeDocument/2006/relationships";
  private static final String TYPES =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.";

  /** Styles 0 and 1 are the default and the headings'. Formats below 164 are Excel's own. */
  private static final int FIRST_STYLE = 2;

  private static final int FIRST_FORMAT = 164;

  /** What XML cannot hold, and an underscore that would be read as the escape for that. */
  private static final Pattern ILLEGAL =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{1,4}_)");

  private final List<SheetColumn> columns = new ArrayList<>();
  private final RowSource table;
  private final Schema schema;
  private long rows;

  XlsxExport(RowSource table) throws IOException {
    this.table = table;
    schema = table.schema();
  }

  /** Returns what the user should know of the file. */
  List<String> write(String name, ExportFile file) throws IOException {
    survey();
    List<String> formats = columns.stream().map(SheetColumn::numberFormat).distinct().toList();
    ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(file.open(), 1 << 16));
    zip.setLevel(Deflater.BEST_SPEED);
    try (ByteOutput out = new ByteOutput(zip)) {
      begin(zip, out, "[Content_Types].xml").put(contentTypes());
      begin(zip, out, "_rels/.rels").put(relationships("officeDocument", "xl/workbook.xml"));
      begin(zip, out, "xl/_rels/workbook.xml.rels")
          .put(relationships("worksheet", "worksheets/sheet1.xml", "styles", "styles.xml"));
      begin(zip, out, "xl/workbook.xml")
          .put(
              "<workbook xmlns=\"%s\" xmlns:r=\"%s\"><bookViews><workbookView/></bookViews><sheets><sheet name=\"%s\" sheetId=\"1\" r:id=\"worksheet\"/></sheets></workbook>"
                  .formatted(MAIN, RELATIONS, sheetName(name)));
      begin(zip, out, "xl/styles.xml").put(styles(formats));
      sheet(begin(zip, out, "xl/worksheets/sheet1.xml"), formats);
    }
    return columns.stream().flatMap(column -> column.note().stream()).toList();
  }

  private void survey() throws IOException {
    if (schema.size() > COLUMNS) {
      throw new UserError(
          "A sheet holds 16,384 columns, and this table has more. Export to .csv or .parquet.");
    }
    for (int i = 0; i < schema.size(); i++) {
      columns.add(new SheetColumn(schema.name(i), schema.type(i)));
    }
    table.forEach(
        row -> {
          if (++rows == ROWS) {
            throw new UserError(
                "A sheet holds 1,048,575 rows below its headings, and this table has more. Export to .csv or .parquet, or take fewer rows with %%sql.");
          }
          for (int i = 0; i < schema.size(); i++) {
            if (!row.isNull(i)) {
              columns.get(i).see(row, i, rows);
            }
          }
        });
  }

  private static ByteOutput begin(ZipOutputStream zip, ByteOutput out, String part)
      throws IOException {
    out.drain();
    ZipEntry entry = new ZipEntry(part);
    entry.setTimeLocal(WRITTEN);
    zip.putNextEntry(entry);
    return out.put("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n");
  }

  private void sheet(ByteOutput out, List<String> formats) throws IOException {
    out.put(
            "<worksheet xmlns=\""
                + MAIN
                + "\"><dimension ref=\"A1:"
                + letters(Math.max(0, columns.size() - 1))
                + (rows + 1)
                + "\"/>")
        .put(
            "<sheetViews><sheetView workbookViewId=\"0\"><pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"/></sheetView></sheetViews>");
    for (int i = 0; i < columns.size(); i++) {
      out.put(
          (i == 0 ? "<cols>" : "")
              + "<col min=\""
              + (i + 1)
              + "\" max=\""
              + (i + 1)
              + "\" width=\""
              + columns.get(i).width()
              + "\" customWidth=\"1\"/>"
              + (i + 1 == columns.size() ? "</cols>" : ""));
    }
    out.put("<sheetData><row r=\"1\">");
    byte[][] starts = new byte[columns.size()][];
    byte[][] styles = new byte[columns.size()][];
    for (int i = 0; i < columns.size(); i++) {
      starts[i] = ("<c r=\"" + letters(i)).getBytes(UTF_8);
      styles[i] =
          ("\" s=\"" + (FIRST_STYLE + formats.indexOf(columns.get(i).numberFormat())) + "\"")
              .getBytes(UTF_8);
      text(out.put(starts[i]).put("1\" s=\"1\""), schema.name(i));
    }
    out.put("</row>");
    long[] written = {1};
    table.forEach(
        row -> {
          byte[] number = Long.toString(++written[0]).getBytes(UTF_8);
          out.put("<row r=\"").put(number).put("\">");
          for (int i = 0; i < starts.length; i++) {
            if (!row.isNull(i)) {
              cell(out.put(starts[i]).put(number).put(styles[i]), row, i);
            }
          }
          out.put("</row>");
        });
    out.put("</sheetData></worksheet>");
  }

  /** The rest of a cell, after its place and its style. */
  private void cell(ByteOutput out, Fields row, int column) throws IOException {
    DataType.Kind kind = schema.type(column).kind();
    if (columns.get(column).isText()
        || (kind == DataType.Kind.DOUBLE && !Double.isFinite(row.rawDouble(column)))) {
      text(out, Objects.requireNonNull(row.getString(column)));
      return;
    }
    long raw = row.raw(column);
    out.put(kind == DataType.Kind.BOOLEAN ? " t=\"b\"><v>" : "><v>");
    switch (kind) {
      case BOOLEAN -> out.put(raw == 0 ? '0' : '1');
      case DATE -> out.put(Long.toString(raw - DAY_ZERO));
      case TIME -> out.put(days(raw));
      case TIMESTAMP -> out.put(days(raw - DAY_ZERO * SheetColumn.MICROS_PER_DAY));
      default -> out.put(row, column);
    }
    out.put("</v></c>");
  }

  private static String days(long micros) {
    return Double.toString((double) micros / SheetColumn.MICROS_PER_DAY);
  }

  private static void text(ByteOutput out, String text) throws IOException {
    boolean plain = true;
    for (int i = 0; plain && i < text.length(); i++) {
      char c = text.charAt(i);
      plain = c >= ' ' && c < '\uFFFE' && c != '&' && c != '<' && c != '>' && c != '_';
    }
    String escaped =
        plain
            ? text
            : ILLEGAL
                .matcher(text)
                .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0)))
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\r", "&#13;");
    out.put(" t=\"inlineStr\"><is><t xml:space=\"preserve\">").put(escaped).put("</t></is></c>");
  }

  /** A, B, ... Z, AA and so on. */
  private static String letters(int column) {
    return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
  }

  /** Excel takes 31 characters, not all signs, and keeps one name for itself. */
  private static String sheetName(String name) {
    return name.matches("(?i)(?!history$)[\\p{L}\\p{N}_]{1,31}") && name.length() <= 31
        ? name
        : "Sheet1";
  }

  private static String contentTypes() {
    return """
        <Types xmlns="%spackage/2006/content-types">\
        <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
        <Default Extension="xml" ContentType="application/xml"/>\
        <Override PartName="/xl/workbook.xml" ContentType="%2$ssheet.main+xml"/>\
        <Override PartName="/xl/styles.xml" ContentType="%2$sstyles+xml"/>\
        <Override PartName="/xl/worksheets/sheet1.xml" ContentType="%2$sworksheet+xml"/>\
        </Types>"""
        .formatted(SCHEMAS, TYPES);
  }

  /** Takes each one's type, which is its id too, and then its target. */
  private static String relationships(String... pairs) {
    StringBuilder xml =
        new StringBuilder("<Relationships xmlns=\"" + SCHEMAS + "package/2006/relationships\">");
    for (int i = 0; i < pairs.length; i += 2) {
      xml.append(
          "<Relationship Id=\"%s\" Type=\"%s/%1$s\" Target=\"%3$s\"/>"
              .formatted(pairs[i], RELATIONS, pairs[i + 1]));
    }
    return xml + "</Relationships>";
  }

  private static String styles(List<String> formats) {
    StringBuilder codes = new StringBuilder();
    StringBuilder styles = new StringBuilder();
    for (int i = 0; i < formats.size(); i++) {
      codes.append(
          "<numFmt numFmtId=\"%s\" formatCode=\"%s\"/>"
              .formatted(FIRST_FORMAT + i, formats.get(i)));
      styles.append(
          "<xf numFmtId=\"%s\" fontId=\"0\" fillId=\"0\" borderId=\"0\" xfId=\"0\" applyNumberFormat=\"1\"/>"
              .formatted(formats.get(i).equals("General") ? 0 : FIRST_FORMAT + i));
    }
    return """
        <styleSheet xmlns="%s"><numFmts>%s</numFmts>\
        <fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>\
        <fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>\
        <borders><border><left/><right/><top/><bottom/><diagonal/></border></borders>\
        <cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>\
        <cellXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>\
        <xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>%s</cellXfs>\
        <cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>\
        </styleSheet>"""
        .formatted(MAIN, codes, styles);
  }
}
