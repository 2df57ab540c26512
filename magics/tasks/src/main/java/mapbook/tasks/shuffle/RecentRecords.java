package mapbook.tasks.shuffle;

import java.util.Arrays;
import mapbook.tasks.text.Bytes;

/**
 * Counts short records that repeat a recent one, in a table that fits the processor's cache. Only
 * the others have to be looked up in {@link Groups}.
 *
 * <p>A key has one place here, so the record in it is always the latest of its group, and the order
 * of the key's values is kept.
 */
final class RecentRecords {
  /** The most repeats that a place holds back from its group. */
  static final int MOST_REPEATS = 1 << 15;

  private static final int BITS = 13;
  private static final int LONGEST = 3 * Long.BYTES;
  private static final int USED = 1 << 30;

  /** At {@code 16 + n}, what keeps the first n bytes of a long. */
  private static final long[] MASKS = new long[64];

  static {
    Arrays.setAll(MASKS, i -> i <= 16 ? 0 : -1L >>> (8 * Math.max(0, 24 - i)));
  }

  /** Four longs a place: the record's bytes, then its partition, lengths and repeats. */
  private final long[] records = new long[4 << BITS];

  private final int[] groupOfPlace = new int[1 << BITS];

  /** For each new record, its place and the repeats of the record that it has displaced. */
  private final int[] displaced = new int[Batch.MOST_RECORDS];

  /** Lists the batch's records that are no repeats, and returns their number. */
  int sift(Batch batch, int[] fresh) {
    byte[] bytes = batch.data.withRoom(batch.key(batch.count), LONGEST);
    int count = 0;
    for (int i = 0; i < batch.count; i++) {
      int start = batch.key(i);
      int keyLength = Math.min(batch.value(i) - start, LONGEST);
      int length = Math.min(batch.key(i + 1) - start, LONGEST + 1);
      long first = Bytes.longAt(bytes, start) & mask(length);
      long second = Bytes.longAt(bytes, start + 8) & mask(length - 8);
      long third = Bytes.longAt(bytes, start + 16) & mask(length - 16);
      long shape = ((long) batch.partition(i) << 32) | USED | (keyLength << 24) | (length << 16);
      long key = (first & mask(keyLength)) + 31 * (second & mask(keyLength - 8));
      int place = (int) ((key * Bytes.MIXER) >>> (64 - BITS));
      int at = 4 * place;
      long held = records[at + 3] ^ shape;
      long differences =
          (records[at] ^ first) | (records[at + 1] ^ second) | (records[at + 2] ^ third);
      if ((differences | (held & -MOST_REPEATS)) == 0 && length <= LONGEST) {
        records[at + 3]++;
      } else {
        records[at] = first;
        records[at + 1] = second;
        records[at + 2] = third;
        records[at + 3] = shape;
        fresh[count] = i;
        displaced[count++] = (place << 16) | (char) held;
      }
    }
    return count;
  }

  private static long mask(int bytes) {
    return MASKS[(16 + bytes) & 63];
  }

  /** Comes before the n-th new record joins a group, which may be that of the one it displaced. */
  void release(int n, int[] groups) {
    int repeats = (char) displaced[n];
    if (repeats > 0) {
      groups[groupOfPlace[displaced[n] >>> 16] + Groups.REPEATS] += repeats;
    }
  }

  void joined(int n, int group) {
    groupOfPlace[displaced[n] >>> 16] = group;
  }

  /** Hands all repeats to their groups, and forgets the records. */
  void releaseAll(int[] groups) {
    for (int place = 0; place < groupOfPlace.length; place++) {
      groups[groupOfPlace[place] + Groups.REPEATS] += (char) records[4 * place + 3];
      records[4 * place + 3] = 0;
    }
  }
}
