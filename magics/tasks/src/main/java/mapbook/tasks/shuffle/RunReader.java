package mapbook.tasks.shuffle;

import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;

/**
 * Steps through a {@link SortedRun}. It holds no file open, so a merge may have any number of them.
 */
final class RunReader {
  private static final int LONGEST_HEADER = 15;

  final Key key = new Key();
  byte[] bytes;
  int valueStart;
  int valueLength;
  int repeats;
  boolean sameKey;
  boolean ended;

  private final FileSystem disk;
  private final SortedRun run;
  private final KeyOrder order;
  private long fetched;
  private int at;
  private int filled;

  RunReader(FileSystem disk, SortedRun run, KeyOrder order, int bufferBytes) {
    this.disk = disk;
    this.run = run;
    this.order = order;
    if (run.held == null) {
      fetched = run.start;
      bytes = new byte[(int) Math.min(bufferBytes, run.end - run.start)];
    } else {
      fetched = run.end;
      bytes = run.held;
      at = (int) run.start;
      filled = (int) run.end;
    }
  }

  void advance() throws IOException {
    if (filled - at < LONGEST_HEADER) {
      fetch(LONGEST_HEADER);
      if (at == filled) {
        ended = true;
        sameKey = false;
        return;
      }
    }
    int keyCode = readNumber();
    valueLength = readNumber();
    repeats = readNumber();
    sameKey = keyCode == 0;
    int keyLength = sameKey ? 0 : keyCode - 1;
    if (filled - at < keyLength + valueLength) {
      fetch(keyLength + valueLength);
    }
    if (!sameKey) {
      order.locate(key, bytes, at, keyLength);
      order.deserialize(key);
    }
    valueStart = at + keyLength;
    at = valueStart + valueLength;
  }

  long bytesRead() {
    return fetched - run.start - (filled - at);
  }

  private int readNumber() {
    int number = 0;
    for (int shift = 0; ; shift += 7) {
      byte b = bytes[at++];
      number |= (b & 0x7f) << shift;
      if (b >= 0) {
        return number;
      }
    }
  }

  /** Moves the current key and the unread bytes to the front, and reads on behind them. */
  private void fetch(int wanted) throws IOException {
    if (fetched == run.end) {
      return;
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException();
    }
    byte[] front = key.length + wanted <= bytes.length ? bytes : new byte[key.length + wanted];
    System.arraycopy(bytes, key.start, front, 0, key.length);
    System.arraycopy(bytes, at, front, key.length, filled - at);
    filled += key.length - at;
    at = key.length;
    bytes = front;
    key.bytes = front;
    key.start = 0;
    int count = (int) Math.min(bytes.length - filled, run.end - fetched);
    try (FSDataInputStream in = disk.open(run.file, 1)) {
      in.seek(fetched);
      in.readFully(bytes, filled, count);
    }
    filled += count;
    fetched += count;
  }
}
