package mapbook.jobs.files;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.apache.hadoop.fs.FSDataInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalFileStreamTest {
  @TempDir Path folder;
  private final Random random = new Random(1);

  private byte[] write(int length) throws IOException {
    byte[] content = new byte[length];
    random.nextBytes(content);
    Files.write(folder.resolve("large"), content);
    return content;
  }

  private FSDataInputStream open() throws IOException {
    return NioFiles.unguarded().open(Places.of(folder.resolve("large")), 4096);
  }

  @ParameterizedTest
  @ValueSource(ints = {700_000, 70 << 20})
  void readsAndSeeksGiveTheFilesBytes(int length) throws IOException {
    byte[] content = write(length);
    try (FSDataInputStream in = open()) {
      assertThat(Arrays.equals(in.readAllBytes(), content)).isTrue();
      for (int i = 0; i < 200; i++) {
        byte[] part = new byte[random.nextInt(1 << random.nextInt(20))];
        int start = random.nextInt(content.length - part.length);
        in.readFully(start, part);
        assertThat(Arrays.mismatch(part, 0, part.length, content, start, start + part.length))
            .isEqualTo(-1);
      }
      assertThat(in.getPos()).isEqualTo(content.length);
    }
  }

  @Test
  void aFileThatIsCutShortEndsEarlyAndOneThatGrowsGoesOn() throws IOException {
    write(4 << 20);
    try (FSDataInputStream in = open();
        RandomAccessFile file = new RandomAccessFile(folder.resolve("large").toFile(), "rw")) {
      in.readNBytes(8192);
      file.setLength(100_000);
      assertThat(in.readAllBytes()).hasSize(100_000 - 8192);
      Files.write(folder.resolve("large"), new byte[5 << 20], APPEND);
      assertThat(in.readAllBytes().length).isEqualTo(5 << 20);
    }
  }

  @Test
  void aClosedStreamRefusesToRead() throws IOException {
    write(2 << 20);
    FSDataInputStream in = open();
    in.read();
    in.close();
    assertThatIOException().isThrownBy(in::readAllBytes);
  }
}
