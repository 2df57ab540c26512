package mapbook.jobs.patches;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Optional;
import mapbook.tasks.files.LocalPaths;
import mapbook.usercode.scope.Scope;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** An embedded job's file of splits, which each map task would open to read its own. */
public final class HeldSplits {
  private final Path file;
  private final byte[] bytes;

  public HeldSplits(Path file) throws IOException {
    this.file = file;
    bytes = Files.readAllBytes(LocalPaths.of(file));
  }

  /** Called by {@code MapTask}. */
  public static FSDataInputStream open(FileSystem files, Path file) throws IOException {
    Optional<HeldSplits> held = Scope.find(HeldSplits.class).filter(own -> own.file.equals(file));
    return held.isPresent()
        ? new FSDataInputStream(new Reader(ByteBuffer.wrap(held.get().bytes)))
        : files.open(file);
  }

  private static final class Reader extends FSInputStream {
    private final ByteBuffer bytes;

    Reader(ByteBuffer bytes) {
      this.bytes = bytes;
    }

    @Override
    public int read() {
      return bytes.hasRemaining() ? bytes.get() & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int at, int length) {
      int count = Math.min(length, bytes.remaining());
      bytes.get(into, at, count);
      return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public void seek(long position) {
      bytes.position((int) position);
    }

    @Override
    public long getPos() {
      return bytes.position();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }
  }
}
