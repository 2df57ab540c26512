package mapbook.tasks.count;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import mapbook.tasks.text.Bytes;

/**
 * An open hash table in one array, so that a look-up touches one cache line. A slot is one or two
 * longs, of which the first is never zero in a used slot.
 */
abstract class Slots {
  private static final int FIRST_BITS = 8;

  private static final AtomicLong TABLES = new AtomicLong();

  /** One table drained into another with the same hash would fill it from one end, slowly. */
  final long seed = Bytes.mix(TABLES.incrementAndGet());

  private final int width;
  long[] slots;
  int shift = 64 - FIRST_BITS;
  int size;
  private int limit;

  /** Takes the result of loads that only warm the cache, or the compiler would drop them. */
  long touched;

  Slots(int width) {
    this.width = width;
    slots = new long[width << FIRST_BITS];
  }

  /** The hash of the key in the slot that starts at {@code at}. */
  abstract long hash(long[] table, int at);

  boolean hasRoom(int keys) {
    return size + keys <= limit;
  }

  long bytesWithRoom(int keys) {
    return 8L * slots.length * (size + keys <= limit ? 1 : 2);
  }

  void makeRoom(int keys) {
    int bits = 64 - shift;
    while (size + keys > limit(bits)) {
      bits++;
    }
    limit = limit(bits);
    if (bits == 64 - shift) {
      return;
    }
    long[] old = slots;
    slots = new long[width << bits];
    shift = 64 - bits;
    for (int from = 0; from < old.length; from += width) {
      if (old[from] != 0) {
        int to = width * (int) (hash(old, from) >>> shift);
        while (slots[to] != 0) {
          to = (to + width) & (slots.length - 1);
        }
        slots[to] = old[from];
        slots[to + width - 1] = old[from + width - 1];
      }
    }
  }

  void clear() {
    Arrays.fill(slots, 0);
    size = 0;
  }

  /** Small tables stay sparse, since a second probe costs more than their memory. */
  private static int limit(int bits) {
    return bits < 18 ? 1 << (bits - 2) : 5 << (bits - 3);
  }
}
