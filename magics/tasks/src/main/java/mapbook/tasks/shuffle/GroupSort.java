package mapbook.tasks.shuffle;

import static mapbook.tasks.shuffle.Groups.KEY;
import static mapbook.tasks.shuffle.Groups.KEY_LENGTH;
import static mapbook.tasks.shuffle.Groups.PARTITION;
import static mapbook.tasks.shuffle.Groups.WIDTH;

import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.QuickSort;

/** Puts groups in order of partition and key. */
final class GroupSort {
  private static final int FEW = 32;
  private static final int CACHED = 2048;
  private static final int LOOK_AHEAD = 256;

  /** Keys that agree for so many bytes go to the comparator, which bounds the recursion. */
  private static final int DEEPEST = 20 * KeyOrder.PREFIX_BYTES;

  private final Groups records;
  private final KeyOrder order;

  /** Where each group's ints start. */
  private final int[] sorted;

  private final int[] spare;
  private final long[] prefixes;
  private final long[] sparePrefixes;

  GroupSort(Groups records, KeyOrder order) {
    records.settle();
    this.records = records;
    this.order = order;
    sorted = new int[records.count];
    spare = new int[records.count];
    prefixes = new long[order.hasPrefixes() ? records.count : 0];
    sparePrefixes = new long[prefixes.length];
  }

  static int bytesPerGroup(KeyOrder order) {
    return order.hasPrefixes() ? 24 : order.makesObjects() ? 200 : 64;
  }

  /** Groups with equal keys stay in the order of their first records. */
  int[] stable(int partitions) throws IOException {
    int[] groups = records.groups;
    int[] next = new int[partitions + 1];
    for (int i = 0; i < sorted.length; i++) {
      next[groups[i * WIDTH + PARTITION] + 1]++;
    }
    for (int partition = 1; partition < partitions; partition++) {
      next[partition] += next[partition - 1];
    }
    int[] starts = next.clone();
    for (int i = 0; i < sorted.length; i++) {
      sorted[next[groups[i * WIDTH + PARTITION]]++] = i * WIDTH;
    }
    if (order.hasPrefixes()) {
      // The last map to end has idle cores beside it, and no code of the program runs here.
      IntStream.range(0, partitions)
          .parallel()
          .forEach(partition -> sort(starts[partition], next[partition], 0));
    } else {
      for (int partition = 0; partition < partitions; partition++) {
        sortByComparator(load(starts[partition], next[partition]), starts[partition]);
      }
    }
    return sorted;
  }

  /**
   * Leaves equal keys exactly as Hadoop's own buffer would, which holds its records back to front.
   * Hadoop promises no order of values, but small programs often show it or depend on it.
   */
  int[] likeHadoop() throws IOException {
    for (int i = 0; i < sorted.length; i++) {
      sorted[i] = i * WIDTH;
    }
    Key[] keys = load(0, sorted.length);
    for (int i = 0; i < sorted.length; i++) {
      sorted[i] = (sorted.length - 1 - i) * WIDTH;
    }
    int[] groups = records.groups;
    IndexedSortable sortable =
        new IndexedSortable() {
          @Override
          public int compare(int i, int j) {
            int partitions = groups[sorted[i] + PARTITION] - groups[sorted[j] + PARTITION];
            return partitions != 0
                ? partitions
                : order.compare(keys[sorted[i] / WIDTH], keys[sorted[j] / WIDTH]);
          }

          @Override
          public void swap(int i, int j) {
            int group = sorted[i];
            sorted[i] = sorted[j];
            sorted[j] = group;
          }
        };
    new QuickSort().sort(sortable, 0, sorted.length);
    return sorted;
  }

  private void sort(int from, int to, int depth) {
    if (depth == DEEPEST) {
      sortByComparator(locate(from, to), from);
      return;
    }
    int[] groups = records.groups;
    byte[] bytes = records.data.bytes;
    for (int i = from; i < to; i++) {
      int group = sorted[i];
      prefixes[i] = order.prefix(bytes, groups[group + KEY], groups[group + KEY_LENGTH], depth);
    }
    sortByPrefix(from, to);
    int warm = to - from > CACHED ? from : to;
    for (int start = from, end; start < to; start = end) {
      end = start + 1;
      while (end < to && prefixes[end] == prefixes[start]) {
        end++;
      }
      if (end - start > 1 && order.goesOn(prefixes[start])) {
        if (start >= warm) {
          warm = Math.min(to, start + LOOK_AHEAD);
          touchTies(start, warm, depth + KeyOrder.PREFIX_BYTES);
        }
        sort(start, end, depth + KeyOrder.PREFIX_BYTES);
      }
    }
  }

  /** Most ties are between a few keys, so their cache misses overlap only if loaded together. */
  private void touchTies(int from, int to, int depth) {
    int[] ties = new int[2 * LOOK_AHEAD];
    int count = 0;
    for (int i = from + 1; i < to; i++) {
      int tied = prefixes[i] == prefixes[i - 1] ? 1 : 0;
      ties[count] = sorted[i - 1];
      ties[count + 1] = sorted[i];
      count += 2 * tied;
    }
    for (int i = 0; i < count; i++) {
      ties[i] = records.groups[ties[i] + KEY];
    }
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += records.data.touch(ties[i] + depth + 1);
    }
    records.touched = sum;
  }

  /** A radix sort that starts at the highest bit in which the prefixes differ. */
  private void sortByPrefix(int from, int to) {
    if (to - from <= FEW) {
      insertionSort(from, to);
      return;
    }
    long differing = 0;
    for (int i = from; i < to; i++) {
      differing |= prefixes[i] ^ prefixes[from];
    }
    if (differing == 0) {
      return;
    }
    int bits = Math.min(14, 32 - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, 64 - Long.numberOfLeadingZeros(differing) - bits);
    int mask = (1 << bits) - 1;
    int[] next = new int[mask + 2];
    next[0] = from;
    for (int i = from; i < to; i++) {
      next[((int) (prefixes[i] >>> shift) & mask) + 1]++;
    }
    for (int digit = 1; digit <= mask; digit++) {
      next[digit] += next[digit - 1];
    }
    for (int i = from; i < to; i++) {
      int place = next[(int) (prefixes[i] >>> shift) & mask]++;
      sparePrefixes[place] = prefixes[i];
      spare[place] = sorted[i];
    }
    System.arraycopy(sparePrefixes, from, prefixes, from, to - from);
    System.arraycopy(spare, from, sorted, from, to - from);
    for (int digit = 0, start = from; digit <= mask; start = next[digit++]) {
      if (next[digit] - start > 1) {
        sortByPrefix(start, next[digit]);
      }
    }
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long prefix = prefixes[i];
      int group = sorted[i];
      int at = i;
      for (; at > from && Long.compareUnsigned(prefixes[at - 1], prefix) > 0; at--) {
        prefixes[at] = prefixes[at - 1];
        sorted[at] = sorted[at - 1];
      }
      prefixes[at] = prefix;
      sorted[at] = group;
    }
  }

  private void sortByComparator(Key[] keys, int from) {
    int[] places = new int[keys.length];
    for (int i = 0; i < places.length; i++) {
      places[i] = i;
    }
    mergeSort(keys, places.clone(), places, 0, places.length);
    System.arraycopy(sorted, from, spare, from, keys.length);
    for (int i = 0; i < places.length; i++) {
      sorted[from + i] = spare[from + places[i]];
    }
  }

  /** The JDK's sort would throw at the inconsistent comparators that Hadoop puts up with. */
  private void mergeSort(Key[] keys, int[] source, int[] target, int from, int to) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(keys, target, source, from, middle);
    mergeSort(keys, target, source, middle, to);
    if (to - from > FEW && order.compare(keys[source[middle - 1]], keys[source[middle]]) <= 0) {
      System.arraycopy(source, from, target, from, to - from);
      return;
    }
    for (int i = from, left = from, right = middle; i < to; i++) {
      boolean takeLeft =
          right == to
              || (left < middle && order.compare(keys[source[left]], keys[source[right]]) <= 0);
      target[i] = source[takeLeft ? left++ : right++];
    }
  }

  private Key[] load(int from, int to) throws IOException {
    Key[] keys = locate(from, to);
    for (Key key : keys) {
      order.deserialize(key);
    }
    return keys;
  }

  private Key[] locate(int from, int to) {
    int[] groups = records.groups;
    Key[] keys = new Key[to - from];
    for (int i = from; i < to; i++) {
      Key key = new Key();
      order.locate(
          key, records.data.bytes, groups[sorted[i] + KEY], groups[sorted[i] + KEY_LENGTH]);
      keys[i - from] = key;
    }
    return keys;
  }
}
