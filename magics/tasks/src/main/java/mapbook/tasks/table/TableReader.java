package mapbook.tasks.table;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Collections;
import java.util.List;
import mapbook.tasks.table.FileScan.Description;
import mapbook.tasks.text.FileRange;
import mapbook.tasks.text.RangeReader;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads ranges of a table's files, one after the other, into one row. */
public final class TableReader implements Closeable {
  /** Hears now and then how far the reader is. */
  interface Listener {
    void advanced(TableReader reader) throws IOException;

    /** Hears, when a range is left, that rows of it were skipped. */
    void skipped(TableFile file, FileRange range, long count) throws IOException;
  }

  private static final int ROWS_BETWEEN_REPORTS = 4096;

  private final StoredTable table;
  private final List<TableFile> files;
  private final List<FileRange> ranges;
  private final Configuration conf;
  private final @Nullable Listener listener;
  private final Fields row;
  private final RangeReader text;
  private @Nullable RowReader reader;
  private List<Sieve> sieves = Collections.emptyList();
  private int opened;
  private long rows;
  private long bytesOfEarlierRanges;
  private long skipped;
  private long skippedInEarlierRanges;
  private @Nullable Description firstSkipped;

  /** Each range is of the file at the same index. */
  TableReader(
      StoredTable table,
      List<TableFile> files,
      List<FileRange> ranges,
      Configuration conf,
      @Nullable Listener listener) {
    this.table = table;
    this.files = files;
    this.ranges = ranges;
    this.conf = table.options().settings(conf);
    this.listener = listener;
    row = new Fields(table.schema());
    text = new RangeReader(this.conf);
  }

  /** Always the same object. */
  public Fields row() {
    return row;
  }

  /** Lets readers pass over rows that fail one of these. Such rows count as read. */
  public void sieveBy(List<Sieve> tests) {
    sieves = tests;
  }

  public boolean next() throws IOException {
    if ((reader == null || !reader.next()) && !nextRange()) {
      return false;
    }
    if ((++rows & (ROWS_BETWEEN_REPORTS - 1)) == 0) {
      report();
    }
    return true;
  }

  /** How many rows were given or passed over so far. */
  public long rows() {
    return rows + (reader == null ? 0 : reader.passedOver());
  }

  /** How many bad rows of a lenient table were skipped so far. */
  public long skipped() {
    return skipped;
  }

  /** Where the first of them is, and what is wrong with it. */
  public @Nullable String firstSkipped() throws IOException {
    return firstSkipped == null ? null : firstSkipped.get();
  }

  public long bytesRead() throws IOException {
    return bytesOfEarlierRanges + (reader == null ? 0 : reader.bytesRead());
  }

  @Override
  public void close() throws IOException {
    RowReader open = reader;
    if (open != null) {
      bytesOfEarlierRanges = bytesRead();
      rows = rows();
      reader = null;
      open.close();
      if (listener != null && skipped > skippedInEarlierRanges) {
        listener.skipped(
            files.get(opened - 1), ranges.get(opened - 1), skipped - skippedInEarlierRanges);
      }
      skippedInEarlierRanges = skipped;
    }
  }

  private boolean nextRange() throws IOException {
    while (true) {
      close();
      report();
      if (opened == ranges.size()) {
        return false;
      }
      TableFile file = files.get(opened);
      FileRange range = ranges.get(opened++);
      if (file.length() > 0) {
        file.reset(row);
        reader =
            file.format()
                .open(
                    new FileScan(
                        conf,
                        text,
                        range,
                        file.columns(),
                        row,
                        sieves,
                        table.options(),
                        this::skip));
        if (reader.next()) {
          return true;
        }
      }
    }
  }

  private void skip(Description problem) {
    if (skipped++ == 0) {
      firstSkipped = problem;
    }
  }

  private void report() throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException();
    }
    if (listener != null) {
      listener.advanced(this);
    }
  }
}
