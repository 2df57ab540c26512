package mapbook.tasks.table.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import mapbook.tasks.text.Bytes;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Decodes a column that is not repeated, a page at a time. Parquet's own reader takes several calls
 * for each value, so it is left only the rarer encodings.
 */
final class ColumnPages {
  /** The bits of each row's value; for bytes, their start in {@link #data} above their length. */
  long[] values = {};

  byte[] data = {};

  /** For each row of the page; the row has a value if this is {@link #present}. */
  private int[] levels = {};

  private boolean hasNulls;
  private final int present;
  private final ColumnDescriptor column;
  private final PrimitiveTypeName type;
  private final PageReader pages;
  private long[] dictionary = {};
  private byte[] dictionaryData = {};
  private int[] ids = {};

  ColumnPages(ColumnDescriptor column, PageReader pages) throws IOException {
    this.column = column;
    this.pages = pages;
    type = column.getPrimitiveType().getPrimitiveTypeName();
    present = column.getMaxDefinitionLevel();
    DictionaryPage page = pages.readDictionaryPage();
    if (page != null) {
      dictionary = new long[page.getDictionarySize()];
      dictionaryData = PageCodecs.array(page.getBytes());
      plain(dictionaryData, 0, dictionary, dictionary.length);
    }
  }

  /** Decodes the next page, and gives its number of rows. */
  int next() throws IOException {
    DataPage page = pages.readPage();
    int rows = page.getValueCount();
    if (levels.length < rows) {
      levels = new int[rows];
      ids = new int[rows];
      values = new long[rows];
    }
    int levelBits = BytesUtils.getWidthFromMaxInt(present);
    if (page instanceof DataPageV2) {
      DataPageV2 parts = (DataPageV2) page;
      runs(
          PageCodecs.array(parts.getDefinitionLevels()),
          0,
          levelBits,
          levels,
          present == 0 ? 0 : rows);
      decode(parts.getDataEncoding(), PageCodecs.array(parts.getData()), 0, rows);
      return rows;
    }
    DataPageV1 whole = (DataPageV1) page;
    byte[] bytes = PageCodecs.array(whole.getBytes());
    if (present > 0 && whole.getDlEncoding() != Encoding.RLE) {
      throw new IOException(
          "its NULLs have an encoding of before 2015. Write it again with a newer tool.");
    }
    runs(bytes, Integer.BYTES, levelBits, levels, present == 0 ? 0 : rows);
    decode(
        whole.getValueEncoding(),
        bytes,
        present == 0 ? 0 : Integer.BYTES + (int) Bytes.head(bytes, 0, Integer.BYTES),
        rows);
    return rows;
  }

  boolean isNull(int row) {
    return hasNulls && levels[row] != present;
  }

  private void decode(Encoding encoding, byte[] bytes, int from, int rows) throws IOException {
    int count = 0;
    for (int row = 0; row < rows; row++) {
      count += levels[row] == present ? 1 : 0;
    }
    hasNulls = count < rows;
    if (count > 0) {
      decodeValues(encoding, bytes, from, count);
    }
    // Each value moves up to its row.
    for (int row = rows - 1; count > 0 && row >= count; row--) {
      values[row] = values[count - 1];
      count -= levels[row] == present ? 1 : 0;
    }
  }

  private void decodeValues(Encoding encoding, byte[] bytes, int from, int count)
      throws IOException {
    if (encoding.usesDictionary()) {
      runs(bytes, from + 1, bytes[from], ids, count);
      for (int i = 0; i < count; i++) {
        values[i] = dictionary[ids[i]];
      }
      data = dictionaryData;
    } else if (encoding == Encoding.PLAIN && type != PrimitiveTypeName.BOOLEAN) {
      plain(bytes, from, values, count);
      data = bytes;
    } else {
      ValuesReader reader = encoding.getValuesReader(column, ValuesType.VALUES);
      reader.initFromPage(
          count, ByteBufferInputStream.wrap(ByteBuffer.wrap(bytes, from, bytes.length - from)));
      ByteArrayOutputStream joined = new ByteArrayOutputStream();
      for (int i = 0; i < count; i++) {
        values[i] = read(reader, joined);
      }
      data = joined.toByteArray();
    }
  }

  private long read(ValuesReader reader, ByteArrayOutputStream joined) throws IOException {
    switch (type) {
      case BOOLEAN:
        return reader.readBoolean() ? 1 : 0;
      case INT32:
        return reader.readInteger();
      case INT64:
        return reader.readLong();
      case FLOAT:
        return Float.floatToRawIntBits(reader.readFloat());
      case DOUBLE:
        return Double.doubleToRawLongBits(reader.readDouble());
      default:
        int start = joined.size();
        reader.readBytes().writeTo(joined);
        return (long) start << 32 | (joined.size() - start);
    }
  }

  private void plain(byte[] bytes, int from, long[] into, int count) throws IOException {
    int at = from;
    if (type == PrimitiveTypeName.INT64 || type == PrimitiveTypeName.DOUBLE) {
      for (int i = 0; i < count; i++, at += Long.BYTES) {
        into[i] = Bytes.longAt(bytes, at);
      }
    } else if (type == PrimitiveTypeName.INT32 || type == PrimitiveTypeName.FLOAT) {
      for (int i = 0; i < count; i++, at += Integer.BYTES) {
        into[i] = (int) Bytes.head(bytes, at, Integer.BYTES);
      }
    } else {
      int length = type == PrimitiveTypeName.INT96 ? 12 : column.getPrimitiveType().getTypeLength();
      for (int i = 0; i < count; i++, at += length) {
        if (type == PrimitiveTypeName.BINARY) {
          length = (int) Bytes.head(bytes, at, Integer.BYTES);
          at += Integer.BYTES;
        }
        if (length < 0 || length > bytes.length - at) {
          throw new IOException("a page is damaged");
        }
        into[i] = (long) at << 32 | length;
      }
    }
  }

  /** Parquet's mix of repeated and bit-packed runs of small numbers. */
  private static void runs(byte[] bytes, int from, int bits, int[] into, int count) {
    long mask = (1L << bits) - 1;
    for (int at = from, done = 0; done < count; ) {
      int header = 0;
      for (int shift = 0; shift == 0 || bytes[at - 1] < 0; shift += 7) {
        header |= (bytes[at++] & 0x7f) << shift;
      }
      int length = header >>> 1;
      if ((header & 1) == 0) {
        int end = Math.min(count, done + length);
        Arrays.fill(into, done, end, (int) Bytes.head(bytes, at, (bits + 7) >>> 3));
        at += (bits + 7) >>> 3;
        done = end;
      } else {
        int end = (int) Math.min(count, done + 8L * length);
        for (long bit = 8L * at; done < end; bit += bits) {
          int start = (int) (bit >>> 3);
          long word =
              start <= bytes.length - 8
                  ? Bytes.longAt(bytes, start)
                  : Bytes.head(bytes, start, (int) (((bit & 7) + bits + 7) >>> 3));
          into[done++] = (int) (word >>> (bit & 7) & mask);
        }
        at += length * bits;
      }
    }
  }
}
