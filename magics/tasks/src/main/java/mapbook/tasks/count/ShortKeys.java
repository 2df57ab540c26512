package mapbook.tasks.count;

import java.io.IOException;
import mapbook.tasks.text.Bytes;

/** Counts of keys that fit into one long together with their length. Most words do. */
final class ShortKeys extends Slots {
  static final int LONGEST = 7;

  private final int[] homes = new int[Counts.BATCH];

  ShortKeys() {
    super(2);
  }

  static long pack(long head, int length) {
    return head | ((length + 1L) << 56);
  }

  @Override
  long hash(long[] table, int at) {
    return Bytes.mix(table[at] ^ seed);
  }

  void add(long key, long count) {
    add(key, 2 * (int) (Bytes.mix(key ^ seed) >>> shift), count);
  }

  /** Uses the array up. */
  void addAll(long[] keys, int count) {
    findHomes(keys, count);
    touchHomes(count);
    int others = addAtHome(keys, count);
    for (int i = 0; i < others; i++) {
      add(keys[i], homes[i], 1);
    }
  }

  private void findHomes(long[] keys, int count) {
    for (int i = 0; i < count; i++) {
      homes[i] = 2 * (int) (Bytes.mix(keys[i] ^ seed) >>> shift);
    }
  }

  private void touchHomes(int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += slots[homes[i]];
    }
    touched = sum;
  }

  /** Counts the keys that lie in their own slot, with no branch, and moves the others forward. */
  private int addAtHome(long[] keys, int count) {
    long[] table = slots;
    int others = 0;
    for (int i = 0; i < count; i++) {
      long key = keys[i];
      int home = homes[i];
      long atHome = ((table[home] ^ key) - 1) >>> 63;
      table[home + 1] += atHome;
      keys[others] = key;
      homes[others] = home;
      others += 1 - (int) atHome;
    }
    return others;
  }

  private void add(long key, int at, long count) {
    long[] table = slots;
    while (table[at] != key) {
      if (table[at] == 0) {
        table[at] = key;
        size++;
        break;
      }
      at = (at + 2) & (table.length - 1);
    }
    table[at + 1] += count;
  }

  void drain(Counts.Sink sink) throws IOException, InterruptedException {
    byte[] key = new byte[8];
    for (int at = 0; at < slots.length; at += 2) {
      if (slots[at] != 0) {
        Bytes.setLong(key, 0, slots[at]);
        sink.accept(key, 0, key[7] - 1, slots[at + 1]);
      }
    }
    clear();
  }
}
