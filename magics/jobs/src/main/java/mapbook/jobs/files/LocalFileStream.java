package mapbook.jobs.files;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.apache.hadoop.fs.FSExceptionMessages;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.CleanerUtil;

/**
 * Reads a regular file; a large one through a window in memory, which can be several times faster
 * than the system's {@code read}. Methods are synchronized, since a read from a window that another
 * thread has freed would crash the JVM.
 */
final class LocalFileStream extends FSInputStream {
  /** Smaller files are read sooner than they are mapped. */
  private static final long LEAST_MAPPED = 1 << 20;

  private static final int WINDOW = 32 << 20;
  private static final ByteBuffer NONE = ByteBuffer.allocate(0);

  private final RandomAccessFile file;
  private final FileSystem.Statistics statistics;
  private final boolean mapped;
  private ByteBuffer window = NONE;
  private long windowStart;
  private long position;

  LocalFileStream(File file, FileSystem.Statistics statistics) throws IOException {
    this.file = new RandomAccessFile(file, "r");
    this.statistics = statistics;
    mapped = this.file.length() >= LEAST_MAPPED;
  }

  @Override
  public synchronized int read(byte[] into, int at, int length) throws IOException {
    int count = mapped ? readMapped(into, at, length) : file.read(into, at, length);
    if (count > 0) {
      position += count;
      statistics.incrementBytesRead(count);
    }
    return count;
  }

  private int readMapped(byte[] into, int at, int length) throws IOException {
    // Asked at each read: memory beyond the end of a file that was cut short must not be touched.
    long left = file.length() - position;
    if (length == 0 || left <= 0) {
      return length == 0 ? 0 : -1;
    }
    if (position < windowStart || position >= windowStart + window.capacity()) {
      unmap();
      window =
          file.getChannel().map(FileChannel.MapMode.READ_ONLY, position, Math.min(left, WINDOW));
      windowStart = position;
    }
    int offset = (int) (position - windowStart);
    int count = (int) Math.min(Math.min(length, left), window.capacity() - offset);
    window.get(offset, into, at, count);
    return count;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public synchronized void seek(long target) throws IOException {
    if (target < 0) {
      throw new EOFException(FSExceptionMessages.NEGATIVE_SEEK);
    }
    file.seek(target);
    position = target;
  }

  @Override
  public synchronized long getPos() {
    return position;
  }

  @Override
  public synchronized int available() throws IOException {
    return (int) Math.max(0, Math.min(Integer.MAX_VALUE, file.length() - position));
  }

  @Override
  public boolean seekToNewSource(long target) {
    return false;
  }

  /** Left to the collector, a window would keep Windows from deleting the file. */
  private void unmap() throws IOException {
    ByteBuffer old = window;
    window = NONE;
    if (old.isDirect()) {
      CleanerUtil.getCleaner().freeBuffer(old);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    try (file) {
      unmap();
    }
  }
}
