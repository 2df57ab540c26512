package mapbook.tasks.shuffle;

import java.util.Arrays;
import mapbook.tasks.text.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A map task's records in memory. Records with the same partition and key bytes form a group, which
 * holds the key once; a value that repeats the one before it is only counted.
 *
 * <p>Grouping is a saving, never a promise: several groups may have the same key, and the sort
 * brings them together. So it pauses while keys are mostly distinct.
 */
final class Groups {
  /** So many records at a task's start are kept one to a group. */
  static final int UNGROUPED = 50_000;

  /** The most bytes of data before a batch, so that a key's start fits into its hash slot. */
  private static final int LARGEST = 250 << 20;

  /** A group's ints. The value is its latest; the earlier ones are in {@link #earlier}. */
  static final int KEY = 0;

  static final int KEY_LENGTH = 1;
  static final int PARTITION = 2;
  static final int VALUE = 3;
  static final int VALUE_LENGTH = 4;
  static final int REPEATS = 5;
  static final int EARLIER_VALUES = 6;
  private static final int HASH = 7;
  static final int WIDTH = 8;

  private static final int TRIAL = 1 << 16;
  private static final int PAUSE = 15 * TRIAL;
  private static final int GROUP_BITS = 24;
  private static final int TAG_BITS = 12;

  final Buffer data = new Buffer();
  int[] groups = new int[64 * WIDTH];
  int count;

  /** Four ints each: the group, then its value's start, length and repeats. */
  int[] earlier = new int[64];

  int earlierCount;

  /** From the high bits: the key's start, the group plus one, and a few bits of the hash. */
  private long[] slots = new long[64];

  private final int[] fresh = new int[Batch.MOST_RECORDS];
  private final int[] hashes = new int[Batch.MOST_RECORDS];
  private final long[] homes = new long[Batch.MOST_RECORDS];
  private int usedSlots;

  /** Null while grouping pauses. */
  private @Nullable RecentRecords recent;

  private int untilReview = UNGROUPED;
  private int hits;

  /** Takes the result of loads that only warm the cache, or the compiler would drop them. */
  int touched;

  /**
   * The limit on {@link #bytes} that keeps each array within this size. They double, and a heap
   * that is half empty may have no gap for a larger one.
   */
  static long mostBytes(long largestArray) {
    return Math.min(Long.highestOneBit(largestArray) / 64 * 63, LARGEST);
  }

  /** What the records take, with the arrays that will sort them. */
  long bytes(int sortBytesPerGroup) {
    return data.length
        + (long) count * (4 * WIDTH + sortBytesPerGroup)
        + 28L * earlierCount
        + 24L * usedSlots;
  }

  /** Takes the records of a batch. Its steps are loops of their own, so cache misses overlap. */
  void addAll(Batch batch) {
    if (untilReview <= 0) {
      review();
    }
    untilReview -= batch.count;
    RecentRecords sieve = recent;
    if (sieve == null) {
      int base = data.length;
      data.write(batch.data.bytes, 0, batch.key(batch.count));
      for (int i = 0; i < batch.count; i++) {
        addGroup(batch, i, base, 0);
      }
      return;
    }
    int unknown = sieve.sift(batch, fresh);
    hits += batch.count - unknown;
    touch(batch, unknown);
    for (int n = 0; n < unknown; n++) {
      sieve.release(n, groups);
      sieve.joined(n, add(batch, fresh[n], hashes[n]));
    }
  }

  private void review() {
    if (recent == null) {
      recent = new RecentRecords();
    } else if (hits <= TRIAL / 4) {
      settle();
      recent = null;
    }
    untilReview = recent == null ? PAUSE : TRIAL;
    hits = 0;
  }

  /** Brings the groups' repeats up to date. Call it before they are read or moved. */
  void settle() {
    if (recent != null) {
      recent.releaseAll(groups);
    }
  }

  private void touch(Batch batch, int unknown) {
    for (int n = 0; n < unknown; n++) {
      int i = fresh[n];
      long hash = Bytes.hash(batch.data.bytes, batch.key(i), batch.value(i) - batch.key(i));
      hashes[n] = ((int) (hash >>> 32) + batch.partition(i)) | Integer.MIN_VALUE;
    }
    for (int n = 0; n < unknown; n++) {
      homes[n] = slots[hashes[n] & (slots.length - 1)];
    }
    int sum = 0;
    for (int n = 0; n < unknown; n++) {
      sum += groups[Math.max(0, groupOf(homes[n]))] + data.touch(keyOf(homes[n]));
    }
    touched = sum;
  }

  /** Returns the record's group. */
  private int add(Batch batch, int record, int hash) {
    int key = batch.key(record);
    int keyLength = batch.value(record) - key;
    int mask = slots.length - 1;
    int at = hash & mask;
    for (long slot; (slot = slots[at]) != 0; at = (at + 1) & mask) {
      int group = groupOf(slot);
      if ((slot & ((1 << TAG_BITS) - 1)) == tag(hash)
          && groups[group + KEY_LENGTH] == keyLength
          && groups[group + PARTITION] == batch.partition(record)
          && Bytes.equal(data.bytes, keyOf(slot), batch.data.bytes, key, keyLength)) {
        hits++;
        addValue(group, batch.data.bytes, key + keyLength, batch.key(record + 1));
        return group;
      }
    }
    int base = data.length - key;
    data.write(batch.data.bytes, key, batch.key(record + 1) - key);
    addGroup(batch, record, base, hash);
    slots[at] = slot(count - 1);
    if (++usedSlots > slots.length / 2) {
      growSlots();
    }
    return (count - 1) * WIDTH;
  }

  private void addValue(int group, byte[] bytes, int start, int end) {
    if (groups[group + VALUE_LENGTH] == end - start
        && Bytes.equal(data.bytes, groups[group + VALUE], bytes, start, end - start)
        && groups[group + REPEATS] < Integer.MAX_VALUE - RecentRecords.MOST_REPEATS) {
      groups[group + REPEATS]++;
      return;
    }
    if (4 * earlierCount == earlier.length) {
      earlier = Arrays.copyOf(earlier, 2 * earlier.length);
    }
    int at = 4 * earlierCount++;
    earlier[at] = group;
    earlier[at + 1] = groups[group + VALUE];
    earlier[at + 2] = groups[group + VALUE_LENGTH];
    earlier[at + 3] = groups[group + REPEATS];
    groups[group + EARLIER_VALUES]++;
    setValue(group, data.length, end - start);
    data.write(bytes, start, end - start);
  }

  /** {@code base} leads from a place in the batch to that of its copy. */
  private void addGroup(Batch batch, int record, int base, int hash) {
    int value = batch.value(record);
    int group =
        addKey(base + batch.key(record), value - batch.key(record), batch.partition(record));
    groups[group + HASH] = hash;
    setValue(group, base + value, batch.key(record + 1) - value);
  }

  /** Makes a group for a key that lies in the data, and returns where its ints start. */
  int addKey(int start, int length, int partition) {
    if (count * WIDTH == groups.length) {
      groups = Arrays.copyOf(groups, 2 * groups.length);
    }
    int group = count++ * WIDTH;
    groups[group + KEY] = start;
    groups[group + KEY_LENGTH] = length;
    groups[group + PARTITION] = partition;
    groups[group + EARLIER_VALUES] = 0;
    return group;
  }

  private void setValue(int group, int start, int length) {
    groups[group + VALUE] = start;
    groups[group + VALUE_LENGTH] = length;
    groups[group + REPEATS] = 1;
  }

  private static int groupOf(long slot) {
    return (((int) (slot >>> TAG_BITS) & ((1 << GROUP_BITS) - 1)) - 1) * WIDTH;
  }

  private static int keyOf(long slot) {
    return (int) (slot >>> (TAG_BITS + GROUP_BITS));
  }

  private static int tag(int hash) {
    return hash >>> (32 - TAG_BITS);
  }

  private long slot(int index) {
    long place = ((long) groups[index * WIDTH + KEY] << GROUP_BITS) | (index + 1);
    return (place << TAG_BITS) | tag(groups[index * WIDTH + HASH]);
  }

  private void growSlots() {
    slots = new long[slots.length * (slots.length < 1 << 18 ? 8 : 2)];
    int mask = slots.length - 1;
    for (int index = 0; index < count; index++) {
      int hash = groups[index * WIDTH + HASH];
      if (hash != 0) {
        int at = hash & mask;
        while (slots[at] != 0) {
          at = (at + 1) & mask;
        }
        slots[at] = slot(index);
      }
    }
  }

  void clear() {
    data.length = 0;
    count = 0;
    earlierCount = 0;
    usedSlots = 0;
    Arrays.fill(slots, 0);
  }
}
