package mapbook.jobs.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import mapbook.api.RunOptions;
import mapbook.api.UserError;
import mapbook.jobs.engine.Engine;
import mapbook.jobs.engine.Execution;
import mapbook.jobs.files.Input;
import mapbook.jobs.files.Places;
import mapbook.jobs.model.Notices;
import mapbook.jobs.model.TaskFailure;
import mapbook.jobs.program.Jars;
import mapbook.tasks.files.Addresses;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** Runs jobs on a cluster. */
final class YarnEngine implements Engine {
  private final ClusterAccess handle;
  private final ClusterSettings settings;
  private final Optional<OwnCluster> started;
  private final UserGroupInformation user;
  private final FileSystem files;
  private final Map<String, String> site;
  private final ClusterFolder folder;
  private final Uploads uploads;
  private final Shipping shipping;

  /** The paths that a cell has named itself, so that they are not doubted a second time. */
  private final Map<Notices, Set<Path>> settled = Collections.synchronizedMap(new WeakHashMap<>());

  /** Works as the user who is logged in now. */
  YarnEngine(Jars jars, ClusterAccess handle, Optional<OwnCluster> started) throws IOException {
    this.handle = handle;
    settings = new ClusterSettings(handle.settings());
    this.started = started;
    user = UserGroupInformation.getLoginUser();
    Configuration conf = settings.configuration();
    Twins.SETTINGS.forEach(conf::set);
    // An upload is the first to meet DataNodes that never answer, and Hadoop waits a minute each.
    conf.setInt("dfs.client.socket-timeout", 20_000);
    files = FileSystem.get(conf);
    folder = new ClusterFolder(files);
    uploads = new Uploads(files, folder.uploads());
    shipping = new Shipping(uploads, jars);

    Map<String, String> all = settings.site();
    all.put(FileSystem.FS_DEFAULT_NAME_KEY, settings.fileSystem().toString());
    all.put(Addresses.OWN, String.join(",", settings.ownFileSystems()));
    all.put(
        Addresses.HERE_FOLDER,
        new Path(files.getHomeDirectory(), "mapbook/hdfs").toUri().toString());
    site = Map.copyOf(all);
    if (started.filter(OwnCluster::hasGrown).isPresent()) {
      // They have too few replicas for jobs to outlive a node, and are sent again when needed.
      files.delete(folder.uploads(), true);
    }
    Reachability.inBackground(folder::sweep);
  }

  @Override
  public String name() {
    return handle.name();
  }

  @Override
  public boolean embedded() {
    return false;
  }

  @Override
  public Map<String, String> site() {
    return site;
  }

  ClusterReport report() throws IOException, InterruptedException {
    requireProcess();
    return new Survey(settings).report(name());
  }

  ClusterAccess handle() {
    return handle;
  }

  /** Empty unless the notebook has started this cluster. */
  Optional<OwnCluster> started() {
    return started;
  }

  YarnConfiguration configuration() {
    return settings.configuration();
  }

  @Override
  public List<Input> inputs(String typed, Configuration conf, Notices notices) throws IOException {
    String advice = "Write file:%s or hdfs:%s to say which you mean.".formatted(typed, typed);
    List<Input> found = call(() -> inputs(notices).find(typed, conf, advice));
    found.forEach(input -> settled(notices).add(input.path()));
    return found;
  }

  private ClusterInputs inputs(Notices notices) {
    return new ClusterInputs(uploads, new Twins(files), notices);
  }

  private Set<Path> settled(Notices ofRun) {
    return settled.computeIfAbsent(ofRun, run -> ConcurrentHashMap.newKeySet());
  }

  @Override
  public Path temporaryOutput(Configuration conf) throws IOException {
    return call(folder::newResult);
  }

  @Override
  public boolean isTemporary(Path path) {
    return folder.holds(path);
  }

  @Override
  public void prepare(
      JobConf job, List<java.nio.file.Path> libraries, RunOptions options, Notices notices)
      throws IOException {
    List<java.nio.file.Path> jars = new ArrayList<>(libraries);
    jars.add(Shipping.locationOf(Addresses.class));
    Set<Path> named = settled(notices);
    call(
        () -> {
          requireWritableOutput(job);
          new ProgramPaths(
                  job,
                  inputs(notices),
                  notices,
                  files.getHomeDirectory(),
                  path -> named.contains(path) || folder.holds(path))
              .place();
          shipping.ship(job, jars);
          return job;
        });
    settings.forCluster(job);
    ClusterJvms.configure(job, options.stock());
  }

  /** Otherwise the master finds out, twice, after the job has waited for its turn. */
  private void requireWritableOutput(JobConf job) throws IOException {
    String output = job.get(FileOutputFormat.OUTDIR);
    if (output == null) {
      return;
    }
    Path path = Places.real(new Path(output), job);
    if (Places.isLocal(path)) {
      throw new UserError(
          "The output %s is on this machine, but on a cluster each task would write to its own node's disk.\nName a folder on the cluster, and fetch it with %%hdfs dfs -get."
              .formatted(Places.label(path)));
    }
    FileSystem owner = path.getFileSystem(job);
    while (!path.isRoot() && !owner.exists(path)) {
      path = path.getParent();
    }
    if ("hdfs".equals(path.toUri().getScheme())) {
      owner.access(path, FsAction.WRITE);
    }
  }

  @Override
  public ClientProtocol connect(JobConf conf) {
    return ClusterClient.of(conf, settings.configuration());
  }

  @Override
  public Execution start(
      ClientProtocol client, JobID id, String stagingFolder, Credentials credentials, JobConf job)
      throws IOException, InterruptedException {
    ClusterClient yarn = (ClusterClient) client;
    try {
      yarn.submit(job, id, stagingFolder, credentials);
    } catch (IOException | InterruptedException | RuntimeException e) {
      withdraw(yarn, id, e);
      Optional<String> cause = explain(TaskFailure.of(e).trace());
      if (cause.isPresent()) {
        throw new UserError(cause.get(), e);
      }
      throw e;
    }
    return new YarnExecution(this, yarn, id, job);
  }

  /** An interrupt can come after YARN has taken the job, and then nothing would follow it. */
  private static void withdraw(ClusterClient yarn, JobID id, Exception cause) {
    boolean interrupted = Thread.interrupted();
    try {
      yarn.manager.killApplication(TypeConverter.toYarn(id).getAppId());
    } catch (IOException | YarnException e) {
      cause.addSuppressed(e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public Optional<String> explain(String trace) {
    return Diagnosis.of(trace);
  }

  /** A master removes it, but only one that has run to its end. */
  void removeStagingFolder(JobConf job) {
    try {
      files.delete(new Path(job.get(MRJobConfig.MAPREDUCE_JOB_DIR)), true);
    } catch (IOException | IllegalArgumentException e) {
      // It stays, as it would with Hadoop's own client.
    }
  }

  void requireProcess() {
    started.ifPresent(OwnCluster::requireAlive);
  }

  private interface Call<T> {
    T run() throws IOException;
  }

  private <T> T call(Call<T> call) throws IOException {
    requireProcess();
    Reachability.require(settings);
    try {
      return call.run();
    } catch (IOException e) {
      throw new UserError(explain(TaskFailure.of(e).trace()).orElseThrow(() -> e), e);
    }
  }

  @Override
  public void leaveFor(Engine next) {
    try (files) {
      // Shared file systems were let through by the guard while this was the notebook's cluster.
      FileSystem.closeAllForUGI(user);
      if (!(next instanceof YarnEngine other && other.folder.isSame(folder))) {
        folder.removeResults();
      }
    } catch (IOException e) {
      // The cluster is down; a later connection sweeps the results.
    } finally {
      started.ifPresent(OwnCluster::close);
    }
  }
}
