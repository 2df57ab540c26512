package mapbook.cells.export;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import mapbook.jobs.table.RowSource;
import mapbook.tasks.table.RowWriter;
import mapbook.tasks.table.parquet.ParquetExport;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/**
 * Writes the same rows as the same bytes, so that a notebook can run again. Parquet lists a
 * column's encodings in the order of a hash set, which differs from one JVM to the next.
 */
final class ParquetFile extends FilterOutputStream {
  /** The footer's length and four letters end a file. */
  private static final int TRAILER = 8;

  private ParquetFile(OutputStream file) {
    super(file);
  }

  static void write(RowSource table, ExportFile target) throws IOException {
    ByteArrayOutputStream end = new ByteArrayOutputStream();
    try (OutputStream file = new BufferedOutputStream(target.open(), 1 << 16)) {
      ParquetFile bytes = new ParquetFile(file);
      try (RowWriter out = new ParquetExport(new FSDataOutputStream(bytes, null), table.schema())) {
        table.forEach(out::write);
        bytes.out = end;
      }
      writeSorted(end.toByteArray(), file);
    }
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    out.write(bytes, offset, length);
  }

  /** Takes the last row group and the footer, whose length the order does not change. */
  private static void writeSorted(byte[] end, OutputStream file) throws IOException {
    int length = ByteBuffer.wrap(end).order(ByteOrder.LITTLE_ENDIAN).getInt(end.length - TRAILER);
    int start = end.length - TRAILER - length;
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(end, start, length));
    footer
        .getRow_groups()
        .forEach(
            group ->
                group
                    .getColumns()
                    .forEach(column -> Collections.sort(column.getMeta_data().getEncodings())));
    file.write(end, 0, start);
    Util.writeFileMetaData(footer, file);
    file.write(end, end.length - TRAILER, TRAILER);
  }
}
