package mapbook.tasks.shuffle;

import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRConfig;
import org.jspecify.annotations.Nullable;

/**
 * The sorted records of one spill and partition. A map's file holds its runs, then their index.
 *
 * <p>A record is three numbers, then its key and value. The numbers are the key's length plus one
 * (0 to keep the key before), the value's length, and how often the record occurs.
 */
final class SortedRun {
  private static final int INDEX_BYTES = 4 + 3 * 8;

  final Path file;

  /** The file's bytes, if it is a {@link HeldOutput}. */
  final byte @Nullable [] held;

  final int partition;
  final long start;
  final long end;

  /** The size of these records in Hadoop's own format, which is what its counters measure. */
  final long hadoopBytes;

  private SortedRun(Path file, byte @Nullable [] held, ByteBuffer entry) {
    this.file = file;
    this.held = held;
    partition = entry.getInt();
    start = entry.getLong();
    end = entry.getLong();
    hadoopBytes = entry.getLong();
  }

  /** Where Hadoop looks for a map's output, and removes it after the job. */
  static Path fileOf(Configuration mapConf) {
    return new Path(mapConf.getTrimmedStrings(MRConfig.LOCAL_DIR)[0], "output/file.out");
  }

  static FileSystem disk(Configuration conf) throws IOException {
    return FileSystem.getLocal(conf).getRaw();
  }

  /** The index is such entries, then their number. */
  static void writeEntry(DataOutput out, int partition, long start, long end, long hadoopBytes)
      throws IOException {
    out.writeInt(partition);
    out.writeLong(start);
    out.writeLong(end);
    out.writeLong(hadoopBytes);
  }

  static List<SortedRun> readIndex(FileSystem disk, Path file, byte @Nullable [] held)
      throws IOException {
    ByteBuffer index = held == null ? storedIndex(disk, file) : heldIndex(held);
    List<SortedRun> runs = new ArrayList<>();
    while (index.hasRemaining()) {
      runs.add(new SortedRun(file, held, index));
    }
    return runs;
  }

  private static ByteBuffer heldIndex(byte[] file) {
    int length = ByteBuffer.wrap(file).getInt(file.length - 4) * INDEX_BYTES;
    return ByteBuffer.wrap(file, file.length - 4 - length, length);
  }

  private static ByteBuffer storedIndex(FileSystem disk, Path file) throws IOException {
    try (FSDataInputStream in = disk.open(file)) {
      long end = disk.getFileStatus(file).getLen() - 4;
      in.seek(end);
      ByteBuffer index = ByteBuffer.allocate(in.readInt() * INDEX_BYTES);
      in.seek(end - index.capacity());
      in.readFully(index.array());
      return index;
    }
  }
}
