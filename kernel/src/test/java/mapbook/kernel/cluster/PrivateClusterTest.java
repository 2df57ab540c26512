package mapbook.kernel.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mapbook.kernel.cluster.Samples.await;
import static mapbook.kernel.cluster.Samples.mapper;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mapbook.kernel.TestKernel;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What a second account gets of {@code %cluster start} while a job runs. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
@EnabledIfSystemProperty(
    named = "user.name",
    matches = "root",
    disabledReason = "only root can act as a second account")
class PrivateClusterTest {
  @RegisterExtension static final TestKernel KERNEL = new TestKernel();

  private static final List<String> OWNER = List.of();
  private static final List<String> STRANGER =
      List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");
  private static final String SECRET = "swordfish";

  /** Hadoop's client, where both accounts can read it. */
  @TempDir static Path client;

  private static Path store;
  private static List<String> ports;

  @BeforeAll
  static void start() throws Exception {
    // As in a course's shared folder, with a store that was made under the usual umask.
    store = Files.createDirectories(KERNEL.folder().resolve(".mapbook/cluster"));
    run(OWNER, "chmod", "-R", "a+rX", KERNEL.folder().toString());
    KERNEL.write("texts/a.txt", "dear diary");
    KERNEL.cell("%cluster start --nodes 2 -D my.password=" + SECRET);
    // A node that has started again is as private as any.
    KERNEL.cell("%cluster fail 2\n%cluster recover 2");
    KERNEL.cell("%hdfs dfs -put texts/a.txt " + Visitor.FILE);

    // A master with a Java of its own choice, and its job's classes first, is as private as any.
    Path running = KERNEL.folder().resolve("running");
    KERNEL.cell(
        mapper(
            "--background -D mapreduce.job.user.classpath.first=true"
                + " -D yarn.app.mapreduce.am.env=JAVA_HOME="
                + System.getProperty("java.home"),
            "new java.io.File(\"%s\").createNewFile(); Thread.sleep(600_000);".formatted(running)));
    await("the mapper runs", () -> Files.exists(running));
    List<String> addresses = Sockets.listening(processes());
    assertThat(addresses).hasSizeGreaterThan(15).allMatch(Sockets::isLoopback);
    ports =
        addresses.stream()
            .map(address -> String.valueOf(Integer.parseInt(address.replaceFirst(".*:", ""), 16)))
            .toList();
    installClient();
  }

  @Test
  void theOwnersClientsAreServedOnEveryPort() throws Exception {
    Map<String, String> answers = visit(OWNER);
    assertThat(answers.remove("hdfs")).isEqualTo("dear diary");
    assertThat(answers.remove("webhdfs")).isEqualTo("dear diary");
    assertThat(answers.remove("yarn")).isEqualTo("MAPREDUCE");
    assertThat(answers).containsOnlyKeys(ports);
    assertThat(answers.values()).containsOnly(Visitor.SERVED);
  }

  @Test
  void theSameClientsOfAnotherAccountAreRefusedOnEveryPortAndTheJobGoesOn() throws Exception {
    Map<String, String> answers = visit(STRANGER);
    assertThat(answers).hasSize(ports.size() + 3);
    assertThat(answers.values()).containsOnly(Visitor.REFUSED);
    assertThat(KERNEL.cell("%jobs").text()).containsIgnoringCase("running");
    assertThat(KERNEL.cell("%logs").text()).contains("application master");
    assertThat(KERNEL.cell("!hdfs dfs -cat " + Visitor.FILE).printed()).contains("dear diary");
  }

  @Test
  void anotherAccountCanReadNoneOfTheClustersFiles() throws Exception {
    String scratch = setting("mapbook.scratch");
    String[] find = {"find", store.toString(), scratch, "-readable"};
    assertThat(run(OWNER, find)).contains("cluster.log", "fsimage", "syslog", "job.xml");
    assertThat(run(STRANGER, find)).isEmpty();
  }

  @Test
  void noSettingIsOnACommandLine() throws IOException {
    assertThat(setting("my.password")).isEqualTo(SECRET);
    // Java's own view of a command line ends after a page.
    List<String> command = new ArrayList<>(List.of("cat"));
    processes().forEach(process -> command.add("/proc/" + process.pid() + "/cmdline"));
    assertThat(run(STRANGER, command.toArray(String[]::new)))
        .contains("mapbook.minicluster.ClusterMain", "MRAppMaster")
        .doesNotContain(SECRET);
  }

  private static Map<String, String> visit(List<String> account) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
    try (var pools = Files.newDirectoryStream(store.resolve("data/current"), "BP-*")) {
      command.add("-D" + Visitor.BLOCK_POOL + "=" + pools.iterator().next().getFileName());
    }
    command.addAll(List.of("-DHADOOP_USER_NAME=root", "-cp", ".:*", Visitor.class.getName()));
    command.add(setting("fs.defaultFS").replace("hdfs://", ""));
    command.add(setting("dfs.namenode.http-address"));
    command.add(setting("yarn.resourcemanager.address"));
    command.addAll(ports);
    return run(account, command.toArray(String[]::new))
        .lines()
        .map(line -> line.split("=", 2))
        .collect(Collectors.toMap(answer -> answer[0], answer -> answer[1]));
  }

  private static void installClient() throws IOException {
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      String name = Path.of(entry).getFileName().toString();
      if (name.matches("(hadoop-client|slf4j-api|commons-logging).*\\.jar")) {
        Files.copy(Path.of(entry), client.resolve(name));
      }
    }
    Path visitor = client.resolve(Visitor.class.getName().replace('.', '/') + ".class");
    Files.createDirectories(visitor.getParent());
    try (InputStream code = Visitor.class.getResourceAsStream("Visitor.class")) {
      Files.copy(code, visitor);
    }
    run(OWNER, "chmod", "-R", "a+rX", client.toString());
  }

  private static String run(List<String> account, String... command) throws IOException {
    Process process =
        new ProcessBuilder(Stream.concat(account.stream(), Stream.of(command)).toList())
            .directory(client.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    return new String(process.getInputStream().readAllBytes(), UTF_8);
  }

  private static String setting(String key) {
    return KERNEL.value("new org.apache.hadoop.mapred.JobConf().get(\"%s\")".formatted(key));
  }

  private static List<ProcessHandle> processes() {
    return KERNEL.client().process().descendants().toList();
  }
}
