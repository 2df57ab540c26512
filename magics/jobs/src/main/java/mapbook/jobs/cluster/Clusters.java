package mapbook.jobs.cluster;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import mapbook.api.UserError;
import mapbook.jobs.engine.WatchedJob;
import mapbook.jobs.engine.Workspace;
import mapbook.jobs.program.Jars;
import mapbook.minicluster.ClusterMain;
import mapbook.minicluster.StoredBlocks;
import org.apache.hadoop.conf.Configuration;

/** Moves the notebook between the embedded engine and clusters. */
public final class Clusters {
  private static final String OWN_NAME = "YARN on this machine";
  private static final String HANDLE_VARIABLE = "MAPBOOK_CLUSTER";

  private final Workspace workspace;

  public Clusters(Workspace workspace) {
    this.workspace = workspace;
  }

  /** The cluster that jobs run on; empty on the embedded engine. */
  public Optional<ClusterReport> report() throws IOException, InterruptedException {
    Optional<YarnEngine> engine = current();
    return engine.isEmpty() ? Optional.empty() : Optional.of(engine.get().report());
  }

  /** If this throws, jobs still run where they did. */
  public ClusterReport connect(ClusterRequest request) throws IOException, InterruptedException {
    requireNoJobs();
    if (started().isPresent()) {
      throw new UserError(
          "This notebook has started a cluster of its own. Run %cluster stop before you connect to another.");
    }
    return connect(request, Optional.empty());
  }

  /** Starts the folder's own cluster. If this kernel runs it already, failed nodes come back. */
  public ClusterReport start(int nodes, Map<String, String> given, Consumer<String> progress)
      throws IOException, InterruptedException {
    if (nodes < 1 || nodes > StoredBlocks.MOST_NODES) {
      throw new UserError("--nodes takes a number from 1 to " + StoredBlocks.MOST_NODES + ".");
    }
    Map<String, String> settings = new HashMap<>(given);
    settings.put(ClusterMain.NODES, String.valueOf(nodes));
    Optional<OwnCluster> own = started();
    if (own.isPresent() && own.get().runsWith(settings)) {
      own.get().recoverAll();
      return report().orElseThrow();
    }
    requireNoJobs();
    if (own.isPresent()) {
      leave();
    }
    OwnCluster cluster = OwnCluster.start(settings, progress);
    try {
      progress.accept("Connecting");
      var nobody = new ClusterRequest.Identity(null, null, null, null);
      return connect(
          new ClusterRequest(cluster.confDir().toString(), null, null, null, Map.of(), nobody),
          Optional.of(cluster));
    } catch (IOException | InterruptedException | RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  /** Stops a node of the started cluster as a power cut would. Returns false if it was down. */
  public boolean fail(int node) throws IOException, InterruptedException {
    return requireStarted().fail(node);
  }

  /** Starts a failed node again, with the blocks that it had. Returns false if it was running. */
  public boolean recover(int node) throws IOException, InterruptedException {
    return requireStarted().recover(node);
  }

  private OwnCluster requireStarted() {
    return started()
        .orElseThrow(
            () ->
                new UserError(
                    "Only the nodes of a cluster that this notebook has started can fail and recover. Start one: %cluster start --nodes 3"));
  }

  private Optional<OwnCluster> started() {
    return current().flatMap(YarnEngine::started);
  }

  /** Throws unless jobs run on a cluster that is still there. {@code what} names who asks. */
  public void require(String what) {
    current()
        .orElseThrow(
            () ->
                new UserError(
                    what
                        + " needs HDFS and YARN, and jobs run on embedded Hadoop. Start a cluster first: %cluster start --nodes 3"))
        .requireProcess();
  }

  /** Kills the jobs on the cluster, and leaves it. */
  public void stop() {
    WatchedJob.killAll(running());
    leave();
  }

  /** Goes back to the embedded engine, which stops a started cluster. */
  public void useEmbedded() {
    requireNoJobs();
    leave();
  }

  /** Variables with which a child JVM can {@link #inherit} the cluster; none without a cluster. */
  public Map<String, String> environment() throws IOException {
    Optional<YarnEngine> engine = current();
    if (engine.isEmpty()) {
      return Map.of();
    }
    Path file = workspace.scratch().newPath("cluster");
    engine.get().handle().write(file);
    return Map.of(HANDLE_VARIABLE, file.toString());
  }

  /** Uses the cluster of the kernel above, which has checked it and will stop it if need be. */
  public void inherit() throws IOException {
    String file = System.getenv(HANDLE_VARIABLE);
    if (file != null) {
      ClusterAccess handle = ClusterAccess.read(Path.of(file));
      Login.logIn(
          handle.identity(),
          handle.confDir(),
          new ClusterSettings(handle.settings()).configuration());
      workspace.use(new YarnEngine(new Jars(workspace.scratch()), handle, Optional.empty()));
    }
  }

  private ClusterReport connect(ClusterRequest request, Optional<OwnCluster> started)
      throws IOException, InterruptedException {
    ClusterSettings settings = new ClusterSettings(SiteFiles.read(request));
    Reachability.require(settings);
    current().ifPresent(engine -> KeptResults.fetch(workspace, engine.name()));
    Login before =
        new Login(
            current().<Configuration>map(YarnEngine::configuration).orElseGet(Configuration::new));
    try {
      Login.logIn(request.identity(), request.confDir(), settings.configuration());
      String name =
          started.isPresent() ? OWN_NAME : "YARN at " + settings.resourceManagers().get(0);
      ClusterReport report = new Survey(settings).report(name);
      if (request.confDir() == null) {
        settings = settings.orElse(new Survey(settings).settingsOfNodes());
      }
      settings = settings.orElse(new Survey(settings).versionOfFramework());
      workspace.use(
          new YarnEngine(
              new Jars(workspace.scratch()),
              new ClusterAccess(name, settings.given(), request.confDir(), request.identity()),
              started));
      return report;
    } catch (IOException | InterruptedException | RuntimeException e) {
      before.restore();
      throw e;
    }
  }

  private void leave() {
    if (current().isPresent()) {
      KeptResults.fetch(workspace, current().get().name());
      workspace.useEmbedded();
      Login.logOut(new Configuration());
    }
  }

  private Optional<YarnEngine> current() {
    return workspace.engine() instanceof YarnEngine yarn ? Optional.of(yarn) : Optional.empty();
  }

  private List<WatchedJob> running() {
    Optional<String> cluster = current().map(YarnEngine::name);
    return workspace.jobs().stream()
        .filter(job -> !job.ended() && cluster.equals(Optional.of(job.snapshot().plan().where())))
        .toList();
  }

  private void requireNoJobs() {
    List<WatchedJob> running = running();
    if (!running.isEmpty()) {
      WatchedJob job = running.get(0);
      throw new UserError(
          "%s is still running on the cluster. Wait for it, or end it with %%kill %s."
              .formatted(job.id(), job.id()));
    }
  }
}
