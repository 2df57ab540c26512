package mapbook.jobs.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import mapbook.api.UserError;
import mapbook.jobs.files.Places;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.hdfs.protocol.HdfsConstants.DatanodeReportType;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.StringUtils;
import org.apache.hadoop.yarn.client.cli.ApplicationCLI;
import org.apache.hadoop.yarn.client.cli.NodeCLI;
import org.apache.hadoop.yarn.client.cli.QueueCLI;
import org.apache.hadoop.yarn.client.cli.YarnCLI;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.exceptions.YarnRuntimeException;

/** Commands that ask a cluster's masters. Hadoop keeps those of HDFS among its server classes. */
public final class AdminCommands {
  private static final String LIST_CORRUPT = "-list-corruptfileblocks";

  /** Those that only look. The NameNode takes each under its name in lower case. */
  private static final List<String> FSCK_FLAGS =
      List.of(
          "-files",
          "-blocks",
          "-locations",
          "-racks",
          "-replicaDetails",
          "-openforwrite",
          "-storagepolicies",
          LIST_CORRUPT);

  private AdminCommands() {}

  /** Prints the NameNode's own report, and fails if that calls the files corrupt. */
  public static void fsck(List<String> arguments) throws IOException {
    StringBuilder query =
        new StringBuilder(
            "/fsck?ugi="
                + URLEncoder.encode(
                    UserGroupInformation.getCurrentUser().getShortUserName(), UTF_8));
    List<String> paths = new ArrayList<>();
    for (String word : arguments) {
      if (FSCK_FLAGS.contains(word)) {
        query.append('&').append(word.replace("-", "").toLowerCase(Locale.ROOT)).append("=1");
      } else if (word.startsWith("-")) {
        throw new UserError(
            "fsck here takes %s, and not %s. To remove a damaged file, use %%hdfs dfs -rm."
                .formatted(String.join(" ", FSCK_FLAGS), word));
      } else {
        paths.add(word);
      }
    }
    if (paths.size() > 1) {
      throw new UserError(
          "fsck takes one path. Name the folder that holds them all, or run it for each.");
    }
    Configuration conf = new Configuration();
    Path typed = Places.parse(paths.isEmpty() ? "/" : paths.get(0), conf);
    if (!typed.getFileSystem(conf).exists(typed)) {
      throw new UserError(
          "HDFS has no " + typed.toUri().getPath() + ". %hdfs dfs -ls lists what it has.");
    }
    Path path = typed.getFileSystem(conf).resolvePath(typed);
    if (arguments.contains(LIST_CORRUPT)) {
      listCorrupt(hdfs(path, conf), path);
      return;
    }
    query.append("&path=").append(URLEncoder.encode(path.toUri().getPath(), UTF_8));
    String last = "";
    try (BufferedReader report =
        new BufferedReader(
            new InputStreamReader(
                openPage(hdfs(path, conf).getUri(), query.toString(), conf), UTF_8))) {
      for (String line = report.readLine(); line != null; line = report.readLine()) {
        System.out.println(line);
        last = line.isBlank() ? last : line;
      }
    }
    if (last.endsWith("is CORRUPT") || last.endsWith("FAILED")) {
      throw new UserError(
          last + ". %blocks " + path.toUri().getPath() + " shows the blocks and their nodes.");
    }
  }

  /** The NameNode's page would end after a hundred. */
  private static void listCorrupt(DistributedFileSystem hdfs, Path path) throws IOException {
    Map<String, Integer> blocks = new TreeMap<>();
    for (RemoteIterator<Path> files = hdfs.listCorruptFileBlocks(path); files.hasNext(); ) {
      blocks.merge(files.next().toUri().getPath(), 1, Integer::sum);
    }
    blocks.forEach((file, count) -> System.out.println(count + "\t" + file));
    System.out.printf(
        "CORRUPT blocks under %s: %s%n",
        path.toUri().getPath(), blocks.values().stream().mapToInt(count -> count).sum());
  }

  /** A page of the active NameNode. Under high availability, the others refuse. */
  private static InputStream openPage(URI hdfs, String page, Configuration conf)
      throws IOException {
    String scheme =
        conf.get("dfs.http.policy", "").equalsIgnoreCase("HTTPS_ONLY") ? "https" : "http";
    String key = "dfs.namenode." + scheme + "-address";
    Collection<String> addresses =
        conf.getPropsWithPrefix(key + "." + hdfs.getHost() + ".").values();
    if (addresses.isEmpty()) {
      addresses =
          List.of(
              conf.get(
                  key + "." + hdfs.getHost(),
                  conf.get(key, scheme.equals("https") ? "0.0.0.0:9871" : "0.0.0.0:9870")));
    }
    UserError unreached =
        new UserError(
            "fsck asks the NameNode's web server, which does not answer at %s. Name its address: add -D %s=HOST:PORT to %%cluster."
                .formatted(String.join(" or ", addresses).replace("0.0.0.0", hdfs.getHost()), key));
    for (String address : addresses) {
      try {
        return NodeWeb.open(
            URI.create(scheme + "://" + address.replace("0.0.0.0", hdfs.getHost()) + page), conf);
      } catch (IOException e) {
        unreached.addSuppressed(e);
      }
    }
    throw unreached;
  }

  public static void dfsadmin(List<String> arguments) throws IOException {
    Configuration conf = new Configuration();
    DistributedFileSystem hdfs =
        hdfs(FileSystem.get(conf).resolvePath(FileSystem.get(conf).getHomeDirectory()), conf);
    switch (String.join(" ", arguments)) {
      case "-report" -> report(hdfs, DatanodeReportType.LIVE, DatanodeReportType.DEAD);
      case "-report -live" -> report(hdfs, DatanodeReportType.LIVE);
      case "-report -dead" -> report(hdfs, DatanodeReportType.DEAD);
      case "-safemode get" ->
          System.out.println("Safe mode is " + (hdfs.isInSafeMode() ? "ON" : "OFF"));
      default ->
          throw new UserError(
              "dfsadmin here takes -report, -report -live, -report -dead and -safemode get.");
    }
  }

  /** Under the labels that scripts and courses look for. */
  private static void report(DistributedFileSystem hdfs, DatanodeReportType... types)
      throws IOException {
    FsStatus space = hdfs.getStatus();
    printBytes("Configured Capacity", space.getCapacity());
    printBytes("DFS Remaining", space.getRemaining());
    printBytes("DFS Used", space.getUsed());
    System.out.println("Under replicated blocks: " + hdfs.getLowRedundancyBlocksCount());
    System.out.println("Blocks with corrupt replicas: " + hdfs.getCorruptBlocksCount());
    System.out.println("Missing blocks: " + hdfs.getMissingBlocksCount());
    NodeNames names = new NodeNames(hdfs.getConf());
    for (DatanodeReportType type : types) {
      Map<String, DatanodeInfo> nodes = new TreeMap<>();
      for (DatanodeInfo node : hdfs.getDataNodeStats(type)) {
        nodes.put(names.ofDataNode(node.getHostName(), node.getXferPort()), node);
      }
      if (!nodes.isEmpty() || types.length == 1 || type == DatanodeReportType.LIVE) {
        System.out.printf(
            "%n%s datanodes (%d):%n",
            type == DatanodeReportType.LIVE ? "Live" : "Dead", nodes.size());
      }
      nodes.forEach(
          (name, node) -> System.out.printf("%n[%s]%n%s", name, node.getDatanodeReport()));
    }
  }

  private static void printBytes(String label, long bytes) {
    System.out.println(label + ": " + bytes + " (" + StringUtils.byteDesc(bytes) + ")");
  }

  private static DistributedFileSystem hdfs(Path path, Configuration conf) throws IOException {
    if (path.getFileSystem(conf) instanceof DistributedFileSystem hdfs) {
      return hdfs;
    }
    throw new UserError(Places.label(path) + " is not on HDFS.");
  }

  /** Hadoop's own tools, without the generic options that could name another cluster. */
  public static void yarn(String command, List<String> arguments) throws Exception {
    YarnCLI tool =
        switch (command) {
          case "node" -> new NodeCLI();
          case "queue" -> new QueueCLI();
          default -> new ApplicationCLI();
        };
    List<String> words = new ArrayList<>(arguments);
    if (tool instanceof ApplicationCLI) {
      words.add(0, command);
    }
    tool.setSysOutPrintStream(System.out);
    tool.setSysErrPrintStream(System.err);
    try {
      int status = tool.run(words.toArray(String[]::new));
      if (status != 0) {
        throw new UserError(
            "yarn %s ended with status %d. yarn %1$s -help lists its flags."
                .formatted(command, status));
      }
    } catch (YarnRuntimeException e) {
      // Hadoop takes any other name for that of a service, whose client it lacks.
      throw new UserError(
          "yarn "
              + command
              + " takes an application's id here. %yarn application -list -appStates ALL shows them.",
          e);
    } catch (YarnException | IllegalArgumentException e) {
      throw new UserError(String.valueOf(e.getMessage()).lines().findFirst().orElse(""), e);
    } finally {
      if (tool.getClient() != null) {
        tool.stop();
      }
    }
  }
}
