package mapbook.jobs.patches;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.TaskCounter;

/** The shortcuts are not installed in this JVM, so {@link Text} is Hadoop's own. */
class RecordShortcutsTest {
  private static final List<String> PIECES =
      List.of("a", "word ", "é", "词", "😀", "\ud83d", "\ude00");

  /** The edges of each range that UTF-8 tells apart. */
  private static final int[] EDGES = {
    0, 0x41, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc2, 0xdf, 0xe0, 0xe1, 0xed, 0xef,
    0xf0, 0xf1, 0xf4, 0xf5, 0xff
  };

  @Property(tries = 20_000, seed = "1", shrinking = ShrinkingMode.OFF)
  void aStringBecomesTheSameBytesWithTheSameSpareRoom(@ForAll Random random) throws Exception {
    StringBuilder string = new StringBuilder();
    int kinds = 1 + random.nextInt(PIECES.size());
    for (int left = random.nextInt(1 << random.nextInt(8)); left > 0; left--) {
      string.append(PIECES.get(random.nextInt(kinds)));
    }
    Text stock = new Text(string.toString());

    byte[] ours = RecordShortcuts.encode(string.toString());
    assertThat(RecordShortcuts.withRoom(ours, string.toString())).isEqualTo(stock.getBytes());
    assertThat(ours).hasSize(stock.getLength());
  }

  @Example
  void countersOfAMaximumKeepTheirNames() {
    for (TaskCounter counter : TaskCounter.values()) {
      assertThat(RecordShortcuts.endsWith(RecordShortcuts.name(counter), "_MAX"))
          .isEqualTo(counter.name().endsWith("_MAX"));
    }
  }

  @Property(tries = 50_000, seed = "2", shrinking = ShrinkingMode.OFF)
  void badBytesBecomeTheSameString(@ForAll Random random) {
    byte[] bytes = new byte[random.nextInt(7)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) EDGES[random.nextInt(EDGES.length)];
    }

    assertThat(RecordShortcuts.decode(bytes, 0, bytes.length))
        .isEqualTo(new Text(bytes).toString());
  }
}
