package mapbook.kernel.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mapbook.kernel.TestKernel;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A cluster of several nodes, on the HDFS that Mapbook 0.1.0 stored. */
@Tag("slow")
@Tag("long")
class NodesTest {
  @RegisterExtension static final TestKernel KERNEL = new TestKernel();

  private static final String TEXT =
      IntStream.range(0, 20_000).mapToObj(i -> "w" + i % 7 + "\n").collect(Collectors.joining());

  @BeforeAll
  static void unpack() throws IOException {
    try (InputStream archive = NodesTest.class.getResourceAsStream("store-0.1.0.zip")) {
      FileUtil.unZip(archive, KERNEL.folder().resolve(".mapbook/cluster").toFile());
    }
    KERNEL.write("text.txt", TEXT);
  }

  @BeforeEach
  void start() {
    assertThat(KERNEL.cell("%cluster start --nodes 3").text())
        .contains("3 nodes")
        .doesNotContain("lost");
  }

  @Test
  void aLostNodesBlocksAreCopiedAnewAndTheMastersKnowOfIt() {
    put("/copied", 4096, 2);
    assertThat(KERNEL.cell("%blocks /copied").text()).contains("15 blocks", "30 replicas");

    KERNEL.cell("%cluster fail 2");
    assertThat(KERNEL.cell("%blocks /copied --wait").text())
        .contains("node 2 (down)", "✗ lost", "■ new", "30 replicas", "Every block");
    assertThat(KERNEL.cell("%hdfs fsck /copied -files").printed()).contains("HEALTHY");
    assertThat(KERNEL.cell("%hdfs dfsadmin -report").printed())
        .containsSubsequence("Live datanodes (2)", "Dead datanodes (1)", "[node 2]");
    assertThat(KERNEL.cell("%yarn node -list -all").printed()).containsOnlyOnce("LOST");
    assertThat(KERNEL.cell("%cluster fail 2").text()).contains("down already");
    KERNEL.failing("%cluster fail 4", "1 to 3");
    KERNEL.failing("%hdfs fsck / -delete", "not -delete");

    KERNEL.cell("%cluster recover 2");
    assertThat(KERNEL.cell("%blocks /copied --wait").text())
        .contains("30 replicas")
        .doesNotContain("down");
    assertThat(KERNEL.cell("%hdfs dfs -ls .mapbook").printed()).doesNotContain("probe");
  }

  @Test
  void aJobOutlivesTwoOfThreeNodesAndItsTimelineTellsOfIt() throws Exception {
    put("/gated", 16_384, 3);
    Path gate = KERNEL.folder().resolve("gate");
    KERNEL.cell(
        """
        %%%%mapreduce --input hdfs:/gated --background --as r
        class Gated extends Mapper<LongWritable, Text, Text, IntWritable> {
          protected void map(LongWritable at, Text line, Context out) throws IOException, InterruptedException {
            while (!new java.io.File("%s").exists()) Thread.sleep(50);
            out.write(line, new IntWritable(1));
          }
        }
        class Sum extends IntSumReducer<Text> {}"""
            .formatted(gate));
    while (!KERNEL.cell("%counters r").text().matches("(?s).*node [12] · running.*")) {
      Thread.sleep(200);
    }

    KERNEL.cell("%cluster fail 1\n%cluster fail 2");
    KERNEL.failing("%cluster fail 3", "last that runs", "%cluster recover 1");
    Files.createFile(gate);

    assertThat(KERNEL.counts("r"))
        .isEqualTo(
            TEXT.lines().collect(Collectors.groupingBy(word -> word, Collectors.counting())));
    assertThat(KERNEL.cell("%counters r").text())
        .containsPattern("attempt 1: .* node [12] · killed: its (node|master) was lost")
        .containsPattern("attempt \\d: .* node 3 · [\\d,]+ records");
    assertThat(KERNEL.cell("%yarn application -list -appStates ALL").printed())
        .contains("SUCCEEDED");
  }

  @Test
  void fewerNodesKeepEveryBlockEvenOfANodeThatWasDown() {
    put("/single", 4096, 1);
    put("/appended", 1 << 20, 3);
    KERNEL.cell("%cluster fail 1");
    KERNEL.cell("%hdfs dfs -appendToFile text.txt /appended");
    assertThat(KERNEL.cell("%cluster fail 3").text()).contains("no replica on a running node");
    assertThat(KERNEL.cell("%blocks /single").text()).contains("Missing:", "%cluster recover");
    KERNEL.failing("%hdfs fsck /single", "CORRUPT");

    KERNEL.cell("%cluster stop\n%cluster start");

    KERNEL.cell("%hdfs dfs -get /single /appended .");
    assertThat(KERNEL.read("single")).isEqualTo(TEXT);
    assertThat(KERNEL.read("appended")).isEqualTo(TEXT + TEXT);
    assertThat(KERNEL.cell("%hdfs fsck /").printed()).contains("HEALTHY");
    assertThat(KERNEL.cell("%blocks /kept/whales.txt").text()).contains("3 blocks", "Every block");
  }

  @Test
  void anExportReplacesAFileOnHdfsOnlyWhenAskedAndKeepsTheOldOne() {
    KERNEL.cell("var t = Table.create(IntColumn.create(\"n\", 1, 2));");
    KERNEL.cell(
        "%export t hdfs:out/t.csv\n%export t hdfs:out/t.csv\n%hdfs dfs -chmod 600 out/t.csv");
    KERNEL.cell("t.intColumn(0).set(1, 3);");
    KERNEL.failing("%export t hdfs:out/t.csv", "--overwrite");
    KERNEL.cell("%export t hdfs:out/t.csv --overwrite");

    assertThat(KERNEL.cell("%hdfs dfs -cat out/t.csv .mapbook/trash/*/t.csv").printed())
        .isEqualTo("n\n1\n3\nn\n1\n2\n");
    assertThat(KERNEL.cell("%hdfs dfs -ls out").printed()).contains("Found 1 items", "-rw-------");
  }

  private static void put(String path, int blockSize, int replicas) {
    KERNEL.cell(
        "%%hdfs dfs -D dfs.blocksize=%d -D dfs.replication=%d -put text.txt %s"
            .formatted(blockSize, replicas, path));
  }
}
