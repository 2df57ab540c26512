package mapbook.tasks.shuffle;

import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;

/**
 * The shuffle's radix sort, for byte strings that are in memory anyway. It takes up to 2 GB of
 * them.
 */
public final class KeySort {
  /** Receives keys. The bytes are valid until the sort is dropped. */
  public interface Sink {
    void accept(byte[] bytes, int start, int end) throws IOException;
  }

  /** Stands where a BytesWritable has its length, which no comparison reads. */
  private static final byte[] GAP = new byte[4];

  private final Groups keys = new Groups();

  /** Adds the key that is made of the first bytes of both arrays, unless there is no more room. */
  public boolean add(byte[] head, int headLength, byte[] tail, int tailLength) {
    int start = keys.data.length;
    if ((long) start + GAP.length + headLength + tailLength > Buffer.LARGEST_ARRAY) {
      return false;
    }
    keys.data.write(GAP, 0, GAP.length);
    keys.data.write(head, 0, headLength);
    keys.data.write(tail, 0, tailLength);
    keys.addKey(start, keys.data.length - start, 0);
    return true;
  }

  /** In the order of unsigned bytes. */
  public void forEach(Sink sink) throws IOException {
    SortedGroups sorted =
        new SortedGroups(
            keys, new GroupSort(keys, new KeyOrder(new BytesWritable.Comparator())).stable(1));
    sorted.nextPartition();
    byte[] bytes = keys.data.bytes;
    while (sorted.advance()) {
      sink.accept(bytes, sorted.key.getPosition() + GAP.length, sorted.key.getLength());
    }
  }
}
