package mapbook.tasks.shuffle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever the groups save, their records come out as a stable sort would leave them. */
class GroupsTest {
  private static final int PARTITIONS = 3;

  private final Random random = new Random(Long.getLong("seed", 1));
  private final Groups groups = new Groups();

  private record Emitted(int partition, String key, String value) {}

  @Test
  void valuesKeepTheirOrderThroughRepeatsAndSpills() throws IOException {
    for (int spill = 0; spill < 3; spill++) {
      assertSorted(IntStream.range(0, 150_000).mapToObj(i -> common()).toList());
    }
  }

  @Test
  void aRecordMayRepeatMoreOftenThanItsPlaceCounts() throws IOException {
    assertSorted(IntStream.range(0, 300_000).mapToObj(i -> new Emitted(0, "", "")).toList());
  }

  @Test
  void noRepeatIsLostWhenGroupingPauses() throws IOException {
    assertSorted(
        IntStream.range(0, 200_000)
            .mapToObj(i -> new Emitted(0, i % 10 == 0 ? "hot" : "key" + i, "1"))
            .toList());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 700, 33_000, 49_000})
  void noArrayOutgrowsItsShareBeforeTheSpill(int valueBytes) throws IOException {
    long share = 11 << 20;
    Batch batch = new Batch();
    for (int i = 0; groups.bytes(24) < Groups.mostBytes(share); i++) {
      add(batch, new Emitted(0, "key" + i, "v".repeat(valueBytes)));
    }
    assertThat(Math.max(groups.data.bytes.length, 4L * groups.groups.length))
        .isBetween(share / 4, share);
  }

  /** Keys and values around the longest that is held, which differ only in their last byte. */
  private Emitted common() {
    String key = "k".repeat(random.nextInt(26)) + random.nextInt(1 << random.nextInt(10));
    String value = random.nextInt(5) > 0 ? "one\0" : "one" + "\0".repeat(random.nextInt(3)) + 2;
    return new Emitted(random.nextInt(9) > 0 ? 0 : random.nextInt(PARTITIONS), key, value);
  }

  private void assertSorted(List<Emitted> records) throws IOException {
    Batch batch = new Batch();
    for (Emitted record : records) {
      add(batch, record);
    }
    groups.addAll(batch);
    List<Emitted> expected = new ArrayList<>(records);
    expected.sort(Comparator.comparingInt(Emitted::partition).thenComparing(Emitted::key));
    assertThat(spill().equals(expected)).as("the same records in the same order").isTrue();
  }

  private void add(Batch batch, Emitted record) throws IOException {
    batch.data.length = batch.key(batch.count);
    new Text(record.key).write(batch.data.asStream());
    int value = batch.data.length;
    batch.data.write(record.value.getBytes(ISO_8859_1));
    if (batch.add(value, batch.data.length, record.partition)) {
      groups.addAll(batch);
      batch.count = 0;
    }
  }

  private List<Emitted> spill() throws IOException {
    KeyOrder order = new KeyOrder(WritableComparator.get(Text.class));
    SortedGroups sorted = new SortedGroups(groups, new GroupSort(groups, order).stable(PARTITIONS));
    List<Emitted> records = new ArrayList<>();
    for (int partition; (partition = sorted.nextPartition()) >= 0; ) {
      while (sorted.next()) {
        records.add(new Emitted(partition, text(sorted.key).substring(1), text(sorted.value)));
      }
    }
    groups.clear();
    return records;
  }

  private static String text(DataInputBuffer field) {
    int start = field.getPosition();
    return new String(field.getData(), start, field.getLength() - start, ISO_8859_1);
  }
}
