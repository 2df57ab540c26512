package mapbook.kernel.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import mapbook.cells.rerun.Reruns;
import mapbook.kernel.TestKernel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
@Tag("long")
class RerunOnYarnTest {
  @RegisterExtension static final TestKernel KERNEL = new TestKernel();

  @Test
  void aClusterRerunsItsOwnResultsAndEmbeddedOnesAndKeepsItsFiles() {
    KERNEL.write("one.txt", "ant bee\nant\n");
    KERNEL.write("two.txt", "cow ant\nant\nant\n");
    KERNEL.cell("%wordcount one.txt --as words");
    KERNEL.cell("%%sql --as tens\nselect word, count * 10 from words");
    KERNEL.cell("%cluster start");
    KERNEL.cell("%rerun tens two.txt --as again");
    assertThat(KERNEL.counts("again")).isEqualTo(Map.of("ant", 30L, "cow", 10L));

    KERNEL.cell("%%mapreduce --as r\n" + Reruns.CHAIN);
    String listing = "%hdfs dfs -stat '%n %Y %b' out 'out/*' largest.txt last.txt";
    String before = KERNEL.cell(listing).printed();
    assertThat(KERNEL.cell("%rerun r two.txt --splits 2 --as again").printed())
        .contains("last cow");
    assertThat(KERNEL.counts("again")).isEqualTo(Map.of("ant", 33L, "cow", 13L));
    assertThat(KERNEL.value("again.jobs().get(0).counter(\"TOTAL_LAUNCHED_MAPS\")")).isEqualTo("2");
    assertThat(KERNEL.counts("r")).isEqualTo(Map.of("ant", 22L, "bee", 12L));
    assertThat(KERNEL.cell(listing).printed()).isEqualTo(before);
    KERNEL.failing("%hdfs dfs -ls tmp stage");
  }
}
