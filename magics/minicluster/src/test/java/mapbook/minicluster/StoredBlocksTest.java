package mapbook.minicluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredBlocksTest {
  private static final String WHOLE = "/current/BP-1/current/finalized/subdir0/subdir0/";
  private static final String OPEN = "/current/BP-1/current/rbw/";

  @TempDir Path store;

  @Test
  void nodeOneGetsTheNewestReplicaOfEachBlockOfTheNodesThatLeave() throws IOException {
    replica("data" + WHOLE, 1, 1001, "stale");
    replica("data-3" + WHOLE, 1, 1007, "appended");
    replica("data" + WHOLE, 2, 1008, "appended");
    replica("data-3" + WHOLE, 2, 1002, "stale");
    replica("data" + OPEN, 3, 1003, "cut");
    replica("data-4" + WHOLE, 3, 1003, "cut off");
    replica("data-4" + OPEN, 4, 1004, "only here");
    replica("data-4/current/BP-1/tmp/", 5, 1005, "half a copy");
    replica("data-2" + WHOLE, 6, 1006, "stays");

    StoredBlocks.gather(store, 2, store.resolve("data"));

    assertThat(files("data"))
        .containsExactly(
            "blk_1 appended",
            "blk_1_1007.meta ",
            "blk_2 appended",
            "blk_2_1008.meta ",
            "blk_3 cut off",
            "blk_3_1003.meta ",
            "blk_4 only here",
            "blk_4_1004.meta ");
    assertThat(store.toFile().list()).containsExactlyInAnyOrder("data", "data-2");
  }

  @Test
  void aMoveThatWasCutOffIsFinished() throws IOException {
    replica("data-2" + WHOLE, 1, 1001, "moved");
    Files.move(
        store.resolve("data-2" + WHOLE + "blk_1"),
        Files.createDirectories(store.resolve("data" + WHOLE)).resolve("blk_1"));

    StoredBlocks.gather(store, 1, store.resolve("data"));

    assertThat(files("data")).containsExactly("blk_1 moved", "blk_1_1001.meta ");
  }

  private void replica(String folder, int block, int stamp, String content) throws IOException {
    Path place = Files.createDirectories(store.resolve(folder));
    Files.writeString(place.resolve("blk_" + block), content);
    Files.createFile(place.resolve("blk_" + block + "_" + stamp + ".meta"));
  }

  private List<String> files(String node) throws IOException {
    List<String> found = new ArrayList<>();
    try (Stream<Path> all = Files.walk(store.resolve(node))) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        found.add(file.getFileName() + " " + Files.readString(file));
      }
    }
    return found.stream().sorted().toList();
  }
}
