package mapbook.tasks.count;

import java.io.IOException;
import java.util.Arrays;
import mapbook.tasks.text.Bytes;

/**
 * Counts of keys of eight bytes and more. They lie in {@link #entries} in the order of their
 * arrival, so frequent and recent keys are close together. A slot is half of a key's hash, then the
 * place of its entry.
 */
final class LongKeys extends Slots {
  /** An entry is the count, the key's length as an int, and the key. */
  private static final int LENGTH = 8;

  private static final int KEY = 12;

  /** The empty entry at place 0 matches no key. */
  private static final int FIRST_PLACE = KEY + 8;

  private final long[] hashes = new long[Counts.BATCH];
  private final int[] places = new int[Counts.BATCH];
  private byte[] entries = new byte[1024];
  private int used = FIRST_PLACE;

  LongKeys() {
    super(1);
  }

  @Override
  long hash(long[] table, int at) {
    return table[at];
  }

  private long hash(byte[] bytes, int start, int length) {
    return (Bytes.hash(bytes, start, length) * (seed | 1)) & (-1L << 32);
  }

  private boolean entriesHaveRoom() {
    return used <= entries.length / 8 * 7;
  }

  @Override
  boolean hasRoom(int keys) {
    return super.hasRoom(keys) && entriesHaveRoom();
  }

  @Override
  long bytesWithRoom(int keys) {
    return super.bytesWithRoom(keys) + entries.length * (entriesHaveRoom() ? 1L : 2L);
  }

  @Override
  void makeRoom(int keys) {
    super.makeRoom(keys);
    if (!entriesHaveRoom()) {
      entries = Arrays.copyOf(entries, 2 * entries.length);
    }
  }

  void add(byte[] bytes, int start, int length, long count) {
    increase(find(bytes, start, length, hash(bytes, start, length)), count);
  }

  /** Each step is a loop of its own, so that the cache misses of many keys overlap. */
  void addAll(byte[] bytes, int[] edges, int count) {
    for (int i = 0; i < count; i++) {
      hashes[i] = hash(bytes, edges[2 * i], edges[2 * i + 1] - edges[2 * i]);
    }
    touchSlots(count);
    guessPlaces(count);
    touchEntries(edges, count);
    for (int i = 0; i < count; i++) {
      int start = edges[2 * i];
      int length = edges[2 * i + 1] - start;
      int place = places[i];
      increase(
          mismatch(place, bytes, start, length) == 0
              ? place
              : find(bytes, start, length, hashes[i]),
          1);
    }
  }

  private void touchSlots(int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += slots[(int) (hashes[i] >>> shift)];
    }
    touched = sum;
  }

  /** Nearly every known key is in its own slot or the next. */
  private void guessPlaces(int count) {
    for (int i = 0; i < count; i++) {
      int home = (int) (hashes[i] >>> shift);
      places[i] =
          Math.max(
              placeOrZero(slots[home], hashes[i]),
              placeOrZero(slots[(home + 1) & (slots.length - 1)], hashes[i]));
    }
  }

  private static int placeOrZero(long slot, long hash) {
    return (int) (slot & ((((slot ^ hash) >>> 32) - 1) >> 63));
  }

  private void touchEntries(int[] edges, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      int last =
          Math.min(entries.length - 1, places[i] + KEY + edges[2 * i + 1] - edges[2 * i] - 1);
      sum += entries[places[i]] + entries[last];
    }
    touched = sum;
  }

  /** The place of the key's entry, which is made if there is none. */
  private int find(byte[] bytes, int start, int length, long hash) {
    int at = (int) (hash >>> shift);
    for (; slots[at] != 0; at = (at + 1) & (slots.length - 1)) {
      int place = placeOrZero(slots[at], hash);
      if (mismatch(place, bytes, start, length) == 0) {
        return place;
      }
    }
    int place = used;
    used += KEY + length;
    if (used > entries.length) {
      entries = Arrays.copyOf(entries, used + entries.length / 2);
    }
    Bytes.setLong(entries, place, 0);
    Bytes.setLong(entries, place + LENGTH, length);
    System.arraycopy(bytes, start, entries, place + KEY, length);
    slots[at] = hash | place;
    size++;
    return place;
  }

  private int length(int place) {
    return (int) Bytes.longAt(entries, place + LENGTH);
  }

  /**
   * Zero if the entry is the key's. Callers test it once: a test that only colliding hashes fail
   * would have them compiled again.
   */
  private long mismatch(int place, byte[] bytes, int start, int length) {
    return length(place) == length
        ? Bytes.differences(entries, place + KEY, bytes, start, length)
        : 1;
  }

  private void increase(int place, long count) {
    Bytes.setLong(entries, place, Bytes.longAt(entries, place) + count);
  }

  void drain(Counts.Sink sink) throws IOException, InterruptedException {
    for (int place = FIRST_PLACE; place < used; place += KEY + length(place)) {
      sink.accept(entries, place + KEY, length(place), Bytes.longAt(entries, place));
    }
    clear();
    used = FIRST_PLACE;
  }
}
