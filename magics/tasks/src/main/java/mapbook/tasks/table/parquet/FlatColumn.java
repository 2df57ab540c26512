package mapbook.tasks.table.parquet;

import java.io.IOException;
import java.util.function.LongPredicate;
import mapbook.tasks.table.DataType.Kind;
import mapbook.tasks.table.Epochs;
import mapbook.tasks.table.ValueParser;
import mapbook.tasks.table.ValueText;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** The values of a primitive column. Those that have the row's type get there without an object. */
final class FlatColumn implements ParquetRows.ColumnCursor {
  private final ColumnPages page;
  private final ValueParser parser;
  private final Primitives meaning;
  private final LongPredicate[] sieves;
  private final boolean sameType;
  private final boolean isString;

  /** The page's values as the row holds them, if {@link #isRaw}. */
  private long[] raw = {};

  private boolean isRaw;
  private int rows;
  private int first;

  FlatColumn(ColumnDescriptor column, PageReader pages, ValueParser parser, LongPredicate[] sieves)
      throws IOException {
    this.parser = parser;
    this.sieves = sieves;
    page = new ColumnPages(column, pages);
    meaning = new Primitives(column.getPrimitiveType());
    sameType = meaning.type.equals(parser.type());
    isString = sameType && meaning.isString;
  }

  @Override
  public int advance(int done) throws IOException {
    for (first += done; first == rows; first = 0) {
      rows = page.next();
      isRaw = sameType && !isString && makeRaw();
    }
    return rows - first;
  }

  @Override
  public boolean mayPassOver() {
    return isRaw || isString;
  }

  @Override
  public int sift(int[] chosen, int count) {
    for (LongPredicate sieve : sieves) {
      int kept = 0;
      for (int i = 0; i < count; i++) {
        int row = chosen[i];
        chosen[kept] = row;
        kept += sieve.test(raw[first + row]) ? 1 : 0;
      }
      count = kept;
    }
    return count;
  }

  @Override
  public @Nullable Object take(int inBatch) {
    int row = first + inBatch;
    if (page.isNull(row)) {
      parser.setNull();
    } else if (isRaw) {
      parser.setRaw(raw[row]);
    } else if (isString) {
      long bits = page.values[row];
      parser.parseString(page.data, (int) (bits >>> 32), (int) (bits >>> 32) + (int) bits);
    } else {
      Object boxed = boxed(page.values[row]);
      return parser.put(boxed) ? null : boxed;
    }
    return null;
  }

  /** False if a value of the page has no raw form. */
  private boolean makeRaw() {
    if (meaning.isRaw()) {
      raw = page.values;
      return true;
    }
    if (raw.length < rows) {
      raw = new long[rows];
    }
    for (int row = 0; row < rows; row++) {
      if (!page.isNull(row) && !convert(row, page.values[row])) {
        return false;
      }
    }
    return true;
  }

  /** Converts a timestamp of another unit, or a wide decimal, if a long holds it. */
  private boolean convert(int row, long bits) {
    if (meaning.perSecond != Epochs.MICROS) {
      boolean nanos = meaning.perSecond == Epochs.NANOS;
      raw[row] = nanos ? bits / 1000 : bits * 1000;
      return nanos ? bits % 1000 == 0 : bits * 1000 / 1000 == bits;
    }
    if (meaning.type.kind() == Kind.DECIMAL && meaning.isInteger()) { // Unsigned, of 64 bits.
      raw[row] = bits;
      return bits >= 0;
    }
    if (meaning.type.kind() != Kind.DECIMAL || (int) bits == 0) {
      return false;
    }
    int start = (int) (bits >>> 32);
    long digits = page.data[start];
    for (int at = start + 1; at < start + (int) bits; at++) {
      if (digits << 8 >> 8 != digits) {
        return false;
      }
      digits = digits << 8 | (page.data[at] & 0xff);
    }
    raw[row] = digits;
    return true;
  }

  private Object boxed(long bits) {
    switch (meaning.physical) {
      case BOOLEAN:
        return bits != 0;
      case INT32:
      case INT64:
        return meaning.of(bits);
      case FLOAT:
        return ValueText.widen(Float.intBitsToFloat((int) bits));
      case DOUBLE:
        return Double.longBitsToDouble(bits);
      default:
        return meaning.of(Binary.fromConstantByteArray(page.data, (int) (bits >>> 32), (int) bits));
    }
  }
}
