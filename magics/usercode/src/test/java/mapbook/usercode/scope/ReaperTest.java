package mapbook.usercode.scope;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class ReaperTest {
  private final String mark = UUID.randomUUID().toString();

  @Test
  void aMarkedProcessEndsThoughItIsJustChangingItsProgram(@TempDir Path folder) throws Exception {
    Path script = Files.writeString(folder.resolve("again.sh"), "exec sh \"$0\"\n");
    ProcessBuilder builder = new ProcessBuilder("sh", script.toString());
    builder.environment().put("MARK", mark);
    // It spends about a sixth of its time in exec.
    for (int round = 0; round < 30; round++) {
      Process process = builder.start();
      try {
        Reaper.endMarked(mark);

        assertThat(process.waitFor(10, SECONDS)).as("ended in round %d", round).isTrue();
      } finally {
        process.destroyForcibly();
      }
    }
  }

  @Test
  void aProcessWithoutAnEnvironmentIsLeftAlone() throws Exception {
    ProcessBuilder builder = new ProcessBuilder("sleep", "600");
    builder.environment().clear();
    Process process = builder.start();
    try {
      Reaper.endMarked(mark);

      assertThat(process.waitFor(1, SECONDS)).isFalse();
    } finally {
      process.destroyForcibly();
    }
  }
}
