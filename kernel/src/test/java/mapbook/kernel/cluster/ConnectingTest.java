package mapbook.kernel.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import mapbook.kernel.TestKernel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What {@code %cluster} says where there is no cluster. */
class ConnectingTest {
  @RegisterExtension
  static final TestKernel KERNEL = new TestKernel().withEnvironment("HADOOP_CONF_DIR", "my conf");

  @AfterEach
  void jobsStillRunEmbedded() {
    assertThat(KERNEL.cell("%cluster").text()).contains("embedded Hadoop");
  }

  @Test
  void bothMastersOfAClusterThatIsDownAreNamed() {
    KERNEL.failing(
        "%cluster --fs hdfs://127.0.0.1:1 --rm 127.0.0.1:2",
        "NameNode at 127.0.0.1:1", "ResourceManager at 127.0.0.1:2");
  }

  @Test
  void aMasterThatAcceptsButNeverAnswersIsNamed() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"))) {
      String address = "127.0.0.1:" + silent.getLocalPort();
      KERNEL.failing(
          "%cluster --fs " + address + " --rm " + address, "hdfs://" + address, "does not answer");
    }
  }

  @Test
  void aMasterThatHangsUpMayBeAnotherAccounts() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"))) {
      new Thread(() -> hangUpUntilClosed(server)).start();
      String address = "127.0.0.1:" + server.getLocalPort();
      KERNEL.failing("%cluster --fs " + address + " --rm " + address, "only the account");
    }
  }

  private static void hangUpUntilClosed(ServerSocket server) {
    try {
      while (true) {
        server.accept().close();
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  @Test
  void siteFilesComeFromTheEnvironmentWithTheirVariablesAndBothNameNodes() {
    KERNEL.write(
        "my conf/core-site.xml",
        """
        \uFEFF<?xml version="1.0"?>\r
        <configuration>\r
          <property><name>fs.default.name</name><value> hdfs://pair </value></property>\r
          <property><name>box</name><value>127.0.0.1</value></property>\r
          <property><name>dfs.ha.namenodes.pair</name><value>a, b</value></property>\r
          <property><name>dfs.namenode.rpc-address.pair.a</name><value>${box}:3</value></property>\r
          <property><name>dfs.namenode.rpc-address.pair.b</name><value>${box}:4</value></property>\r
        </configuration>""");
    KERNEL.failing("%cluster --conf", "127.0.0.1:3", "127.0.0.1:4", "site files do not name it");
  }

  @Test
  void aBrokenOrMissingSiteFileIsNamed() {
    KERNEL.write("broken/yarn-site.xml", "<configuration><property></configuration>");
    KERNEL.failing("%cluster --conf broken", "broken/yarn-site.xml");
    KERNEL.failing("%cluster --conf absent", "no folder", "absent");
  }

  @Test
  void aPasswordInAnAddressIsRefusedWithoutBeingShown() {
    assertThat(
            KERNEL
                .failing("%cluster --fs hdfs://ada:swordfish@127.0.0.1:1 --rm 127.0.0.1:2")
                .text())
        .contains("password")
        .doesNotContain("swordfish");
  }

  @Test
  void anIncompleteLineSaysWhatIsMissing() {
    KERNEL.failing("%cluster --fs hdfs://127.0.0.1:1", "--rm");
    KERNEL.failing("%cluster --rm 127.0.0.1:2", "--fs");
    KERNEL.failing("%cluster start --queue q", "existing cluster");
    KERNEL.failing("%cluster begin", "start, stop, local, fail N or recover N");
  }
}
