package mapbook.tasks.shuffle;

/** Serialized records on their way into {@link Groups}. */
final class Batch {
  static final int MOST_RECORDS = 256;
  private static final int MOST_BYTES = 16 << 10;

  final Buffer data = new Buffer();
  int count;

  /** For each record the start of its key, that of its value, and its partition. */
  private final int[] fields = new int[3 * MOST_RECORDS + 1];

  /** Where a record's key starts, which is where the record before it ends. */
  int key(int record) {
    return fields[3 * record];
  }

  int value(int record) {
    return fields[3 * record + 1];
  }

  int partition(int record) {
    return fields[3 * record + 2];
  }

  /** Takes the record that follows the last one, and says whether the batch is now full. */
  boolean add(int value, int end, int partition) {
    int at = 3 * count;
    fields[at + 1] = value;
    fields[at + 2] = partition;
    fields[at + 3] = end;
    return ++count == MOST_RECORDS || end >= MOST_BYTES;
  }
}
