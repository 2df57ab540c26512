package mapbook.kernel.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import mapbook.kernel.TestKernel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The cases of {@code TextMagicsTest} that need Java cells, a shell or a process of their own. */
class TextMagicsInKernelTest {
  @RegisterExtension static final TestKernel KERNEL = new TestKernel();

  @Test
  void aRunawayRegexEndsWithItsCell() {
    KERNEL.write("as.txt", "a".repeat(200) + "!");
    KERNEL.interrupted("%grep '(.*a){30}\\1$' as.txt", "grep");
    KERNEL.cell("%grep a as.txt --as r");
    assertThat(KERNEL.counts("r")).isEqualTo(Map.of("as.txt", 1L));
  }

  /** This fails if a new Hadoop no longer takes the change that TaskStatistics makes. */
  @Test
  void byteCountersAreThoseOfTheJobAlone() {
    KERNEL.write("big.txt", "word\n".repeat(200_000));
    KERNEL.write("small.txt", "word\n");
    KERNEL.cell("%wordcount big.txt --as big");
    KERNEL.cell("%wordcount small.txt --as small");
    String read =
        ".counter(\"org.apache.hadoop.mapreduce.FileSystemCounter\", \"FILE_BYTES_READ\")";
    assertThat(Long.parseLong(KERNEL.value("big" + read))).isBetween(1_000_000L, 1_010_000L);
    assertThat(Long.parseLong(KERNEL.value("small" + read))).isBetween(5L, 10_000L);
  }

  /** A new Hadoop that lacks a call which RecordShortcuts redirects fails the kernel's start. */
  @Test
  void progressTakesNoLocksAndCountersStillKeepSumsAndMaxima() {
    KERNEL.cell(
        """
        import org.apache.hadoop.mapreduce.TaskCounter;
        var counters = new org.apache.hadoop.mapreduce.Counters();
        long after3And2(TaskCounter name) {
          counters.findCounter(name).increment(3);
          counters.findCounter(name).increment(2);
          return counters.findCounter(name).getValue();
        }
        boolean locks(String method, Class<?>... types) throws Exception {
          return java.lang.reflect.Modifier.isSynchronized(
              org.apache.hadoop.util.Progress.class.getMethod(method, types).getModifiers());
        }""");

    assertThat(KERNEL.value("after3And2(TaskCounter.MAP_OUTPUT_BYTES)")).isEqualTo("5");
    assertThat(KERNEL.value("after3And2(TaskCounter.MAP_PHYSICAL_MEMORY_BYTES_MAX)"))
        .isEqualTo("3");
    assertThat(KERNEL.value("locks(\"phase\") || locks(\"set\", float.class)")).isEqualTo("false");
  }
}
