package mapbook.cells.cluster;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import mapbook.api.Call;
import mapbook.api.Magic;
import mapbook.api.Output;
import mapbook.api.UserError;
import mapbook.cells.magic.Arguments;
import mapbook.jobs.cluster.ClusterRequest;
import mapbook.jobs.cluster.Clusters;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "%cluster",
    description = "Shows or chooses where jobs run: inside the kernel, or on HDFS and YARN.",
    footer = {
      "%cluster start",
      "%cluster start --nodes 3",
      "%cluster fail 2",
      "%cluster --conf /etc/hadoop/conf --queue teaching",
      "%cluster --fs hdfs://master:8020 --rm master --user ada",
      "%cluster local"
    })
public final class ClusterMagic implements Magic {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "start|stop|local|fail|recover",
      description =
          "start runs HDFS and YARN on this machine, with their files in .mapbook/ beside the"
              + " notebook. stop kills the cluster's jobs and leaves it; local leaves it if none"
              + " runs. fail stops a node of the started cluster as a power cut would, and recover starts it again.")
  private @Nullable String action;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "N",
      description = "The node to fail or recover, from 1.")
  private @Nullable Integer node;

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description =
          "With start: so many nodes, each a DataNode and a NodeManager; 1 by default, and at most 8.")
  private @Nullable Integer nodes;

  @Option(
      names = "--conf",
      arity = "0..1",
      paramLabel = "DIR",
      description = "Connects with the site files in DIR, or else in HADOOP_CONF_DIR.")
  private @Nullable String conf;

  @Option(names = "--fs", paramLabel = "URI", description = "The cluster's file system.")
  private @Nullable String fs;

  @Option(names = "--rm", paramLabel = "HOST[:PORT]", description = "Its ResourceManager.")
  private @Nullable String rm;

  @Option(names = "--queue", paramLabel = "NAME", description = "The queue that jobs go to.")
  private @Nullable String queue;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "Acts as this user; under Kerberos, as a proxy for them.")
  private @Nullable String user;

  @Option(names = "--keytab", paramLabel = "FILE", description = "Logs in to Kerberos with it.")
  private @Nullable String keytab;

  @Option(
      names = "--principal",
      paramLabel = "NAME",
      description = "Picks one of several in the keytab.")
  private @Nullable String principal;

  @Option(
      names = "--ticket-cache",
      paramLabel = "FILE",
      description = "Takes the Kerberos ticket from there, not from where kinit puts it.")
  private @Nullable String ticketCache;

  @Option(
      names = "-D",
      paramLabel = "KEY=VALUE",
      description = "Sets a Hadoop property as if in a site file; with start, for the daemons too.")
  private Map<String, String> settings = new LinkedHashMap<>();

  private final Clusters clusters;

  public ClusterMagic(Clusters clusters) {
    this.clusters = clusters;
  }

  @Override
  public void run(Call call) throws IOException, InterruptedException {
    boolean connects =
        Stream.of(conf, fs, rm, queue, user, keytab, principal, ticketCache)
            .anyMatch(Objects::nonNull);
    if (action != null && (connects || (!settings.isEmpty() && !action.equals("start")))) {
      throw new UserError(
          "The options are for connecting to an existing cluster, and do not go with "
              + action
              + ". Only -D and --nodes go with start.");
    }
    if (nodes != null && !"start".equals(action)) {
      throw new UserError("--nodes goes with start: %cluster start --nodes " + nodes);
    }
    if (node != null && List.of("start", "stop", "local").contains(action)) {
      throw new UserError(
          "Only fail and recover take a node's number. To start several nodes: %cluster start --nodes "
              + node);
    }
    if (action == null && (connects || !settings.isEmpty())) {
      call.notebook().show(ClusterView.of(clusters.connect(request())));
      return;
    }
    switch (Objects.requireNonNullElse(action, "")) {
      case "start" -> {
        start(call);
        return;
      }
      case "fail", "recover" -> {
        failOrRecover(call, "fail".equals(action));
        return;
      }
      case "stop" -> clusters.stop();
      case "local" -> clusters.useEmbedded();
      case "" -> {}
      default ->
          throw new UserError(
              "%cluster takes start, stop, local, fail N or recover N. To connect, use --conf DIR, or --fs URI --rm HOST.");
    }
    call.notebook().show(clusters.report().map(ClusterView::of).orElseGet(ClusterView::embedded));
  }

  private void start(Call call) throws IOException, InterruptedException {
    Consumer<Output> view = call.notebook().show(ClusterView.starting("Starting the cluster"));
    Output last = ClusterView.notStarted();
    try {
      last =
          ClusterView.of(
              clusters.start(
                  Objects.requireNonNullElse(nodes, 1),
                  settings,
                  step -> view.accept(ClusterView.starting(step))));
    } finally {
      view.accept(last);
    }
  }

  private void failOrRecover(Call call, boolean fail) throws IOException, InterruptedException {
    if (node == null) {
      throw new UserError("Name the node by its number: %cluster " + action + " 2");
    }
    String news;
    if (fail) {
      news =
          clusters.fail(node)
              ? "Node %d has failed, with its containers. The NameNode and the ResourceManager count it as lost."
              : "Node %d was down already.";
    } else {
      news =
          clusters.recover(node)
              ? "Node %d runs again, and has reported its blocks."
              : "Node %d was running already.";
    }
    call.notebook().show(ClusterView.after(news.formatted(node), clusters.report().orElseThrow()));
  }

  private ClusterRequest request() {
    String folder = conf;
    if (folder == null && fs == null && rm == null) {
      throw new UserError(
          "Name the cluster on the same line, with --conf DIR or with --fs URI --rm HOST.");
    }
    if (folder != null && folder.isEmpty()) {
      folder = System.getenv("HADOOP_CONF_DIR");
      if (folder == null || folder.isEmpty()) {
        throw new UserError("HADOOP_CONF_DIR is not set. Name the site files' folder: --conf DIR.");
      }
    }
    return new ClusterRequest(
        path(folder),
        fs,
        rm,
        queue,
        settings,
        new ClusterRequest.Identity(user, principal, path(keytab), path(ticketCache)));
  }

  private static @Nullable String path(@Nullable String typed) {
    return typed == null ? null : Path.of(Arguments.fromHome(typed)).toAbsolutePath().toString();
  }
}
