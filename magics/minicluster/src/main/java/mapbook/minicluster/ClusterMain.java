package mapbook.minicluster;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;

/**
 * Runs Hadoop's daemons until standard input closes, which it does however the parent ends.
 *
 * <p>Arguments: a scratch folder that holds {@link #SETTINGS}, and the daemons' names with commas
 * between. Prints each daemon's name as it starts, then {@link #READY} or {@link #FAILED} and the
 * cause. Once ready, {@code conf} in the scratch folder holds the site files for clients. It then
 * takes lines of {@link #FAIL} or {@link #RECOVER} and a node's number, and answers each in the
 * same way.
 */
public final class ClusterMain {
  public static final String READY = "ready";
  public static final String FAILED = "failed ";

  /** A file of properties. They may be secret, and every account can read a command line. */
  public static final String SETTINGS = "settings.properties";

  /** The setting for the number of nodes. */
  public static final String NODES = "mapbook.nodes";

  /** The site's settings for a node's two ports, to be formatted with its number. */
  public static final String DATA_PORT = "mapbook.node.%d.datanode.port";

  public static final String MANAGER_PORT = "mapbook.node.%d.nodemanager.port";

  public static final String FAIL = "fail ";
  public static final String RECOVER = "recover ";

  private ClusterMain() {}

  public static void main(String[] args) {
    PrintStream parent = System.out;
    System.setOut(System.err);
    BlockingQueue<String> orders = new LinkedBlockingQueue<>();
    new Thread(() -> listen(orders), "parent watch").start();
    try {
      OwnerOnly.requireSupport();
      Path scratch = Path.of(args[0]);
      Properties settings = new Properties();
      try (InputStream in = Files.newInputStream(scratch.resolve(SETTINGS))) {
        settings.load(in);
      }
      Servers servers = new Servers(scratch, settings);
      servers.start(
          Stream.of(args[1].split(",", -1)).map(Daemon::valueOf).toList(), parent::println);
      SharedClasses.save(scratch, servers::hasRunAJob);
      while (true) {
        parent.println(READY);
        String order = orders.take();
        int node = Integer.parseInt(order.substring(order.indexOf(' ') + 1));
        if (order.startsWith(FAIL)) {
          servers.fail(node);
        } else {
          servers.recover(node);
        }
      }
    } catch (Throwable e) {
      e.printStackTrace(System.err);
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      parent.println(FAILED + cause.toString().replace('\n', ' '));
      end(1);
    }
  }

  private static void listen(BlockingQueue<String> orders) {
    try {
      new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
          .lines()
          .forEach(orders::add);
    } finally {
      end(0);
    }
  }

  /** HDFS has journalled all that it acknowledged, so an orderly stop would only be slower. */
  private static void end(int status) {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(status);
  }
}
