package mapbook.tasks.table;

import java.io.Closeable;
import java.io.IOException;

/** Reads a range of a file into the row of its {@link FileScan}. */
public interface RowReader extends Closeable {
  boolean next() throws IOException;

  /** How many rows were read so far, and not given as they failed a sieve. */
  default long passedOver() {
    return 0;
  }

  /** About how many of the range's stored bytes were read so far. */
  long bytesRead() throws IOException;
}
