package mapbook.tasks.table.lines;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import mapbook.tasks.table.FileScan;
import mapbook.tasks.table.lines.CsvRecords.Found;
import mapbook.tasks.text.BadInput;
import mapbook.tasks.text.Lines;

/** Reads the records of a range of a CSV file. */
final class CsvRows extends LineRows {
  private final CsvFormat format;
  private final CsvBoundaries boundaries;
  private final CsvRecords records;
  private final int[] used;

  /** The first byte of a header that may come again, or else one that no text has. */
  private final byte headerStart;

  private byte[] joined = {};
  private int linesToSkip;
  private long linesRead;

  CsvRows(FileScan scan, CsvFormat format, CsvBoundaries boundaries) {
    super(scan, boundaries.aligned);
    this.format = format;
    this.boundaries = boundaries;
    records = new CsvRecords(format.dialect);
    used = IntStream.range(0, parsers.length).filter(i -> parsers[i] != null).toArray();
    linesToSkip = boundaries.aligned.start() == 0 ? format.linesAbove : 0;
    boolean repeats = !format.repeatedHeader.isEmpty() && !format.repeatedHeader.get(0).isEmpty();
    headerStart =
        repeats
            ? format.repeatedHeader.get(0).getBytes(java.nio.charset.StandardCharsets.UTF_8)[0]
            : 0;
  }

  @Override
  public boolean next() throws IOException {
    while (true) {
      while (!records.hasNext()) {
        if (!nextBlock()) {
          return false;
        }
        records.reset(block.bytes(), block.start(), block.end());
      }
      line = linesRead + 1;
      if (linesToSkip > 0) {
        linesToSkip--;
        linesRead++;
        records.skipLine();
        continue;
      }
      Found found = records.next();
      if (found != Found.RECORD && !complete(found)) {
        continue;
      }
      linesRead += records.lines();
      if (parse(records.bytes, records.recordStart)) {
        return true;
      }
    }
  }

  @Override
  boolean parse(byte[] bytes, int from) throws IOException {
    int to = records.recordEnd;
    if (records.isBlank()
        || !isText(bytes, from, to)
        || (bytes[records.start(0)] == headerStart && isHeader())) {
      return false;
    }
    if (records.size() != parsers.length && !hasOnlyEmptyExtras()) {
      String problem =
          String.format(
              "has %d field%s where %d %s expected",
              records.size(),
              records.size() == 1 ? "" : "s",
              parsers.length,
              parsers.length == 1 ? "is" : "are");
      return reject(
          problem,
          bytes,
          from,
          to,
          parsers.length == 1 ? scan.advice("If each line is one value", "--delimiter tab") : "");
    }
    for (int field : used) {
      if (!field(parsers[field], bytes, records.start(field), records.end(field))) {
        return false;
      }
    }
    return true;
  }

  private boolean isHeader() {
    int size = format.repeatedHeader.size();
    for (int i = 0; i < size; i++) {
      if (records.size() < size || !records.text(i).equals(format.repeatedHeader.get(i))) {
        return false;
      }
    }
    return true;
  }

  private boolean hasOnlyEmptyExtras() {
    for (int field = parsers.length; field < records.size(); field++) {
      if (!records.text(field).trim().isEmpty()) {
        return false;
      }
    }
    return records.size() > parsers.length;
  }

  /** Reads on while a quote is open. If no record comes of it, rejects its first line. */
  private boolean complete(Found first) throws IOException {
    Found found = first;
    while (found == Found.OPEN_QUOTE
        && records.end - records.position < CsvBoundaries.LONGEST_FIELD
        && join()) {
      found = records.next();
    }
    if (found == Found.RECORD) {
      return true;
    }
    if (found == Found.OPEN_QUOTE && boundaries.closesLater()) {
      throw new BadInput(
          place().get()
              + " starts a quoted field so long that a split was cut inside it.\n"
              + boundaries.advice());
    }
    records.skipLine();
    linesRead++;
    String problem =
        found == Found.OPEN_QUOTE
            ? "opens a quote that is never closed"
            : "has a quote within a quoted field that is not doubled";
    return reject(
        problem,
        records.bytes,
        records.recordStart,
        records.recordEnd,
        scan.advice("If quotes are ordinary characters in this file", "--no-quotes"));
  }

  /** Puts the open record and more blocks into an array of our own, at least doubling its size. */
  private boolean join() throws IOException {
    int open = records.end - records.position;
    int length = append(0, records.bytes, records.position, open);
    while (length < 2 * open && nextBlock()) {
      length = append(length, block.bytes(), block.start(), block.end() - block.start());
    }
    records.reset(joined, 0, length);
    return length > open;
  }

  private int append(int at, byte[] bytes, int from, int length) {
    if (joined.length < at + length + Lines.PADDING) {
      joined = Arrays.copyOf(joined, (at + length) * 5 / 4 + Lines.PADDING);
    }
    System.arraycopy(bytes, from, joined, at, length);
    return at + length;
  }
}
