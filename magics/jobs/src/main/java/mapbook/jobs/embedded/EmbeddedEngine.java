package mapbook.jobs.embedded;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import mapbook.api.RunOptions;
import mapbook.jobs.engine.Engine;
import mapbook.jobs.engine.Execution;
import mapbook.jobs.files.Globs;
import mapbook.jobs.files.Input;
import mapbook.jobs.files.NotebookFolder;
import mapbook.jobs.files.Places;
import mapbook.jobs.files.Scratch;
import mapbook.jobs.model.Notices;
import mapbook.jobs.patches.Submitting;
import mapbook.tasks.files.Addresses;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.security.Credentials;

/** Runs Hadoop's tasks inside the kernel, on all cores, with the user's real files. */
public final class EmbeddedEngine implements Engine {
  /** Holds all that Hadoop writes for one job besides its output. */
  static final String JOB_FOLDER = "mapbook.job.folder";

  /** A job keeps its own key alive, so it is here for as long as anything else has it. */
  private final Map<JobID, WeakReference<LocalJob>> jobs =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Scratch scratch;
  private final LocalClient.JobIds ids = new LocalClient.JobIds();

  public EmbeddedEngine(Scratch scratch) {
    this.scratch = scratch;
  }

  @Override
  public Map<String, String> site() {
    String cores = String.valueOf(Runtime.getRuntime().availableProcessors());
    return Map.of(
        MRJobConfig.MAP_MAX_ATTEMPTS,
        "1",
        MRJobConfig.REDUCE_MAX_ATTEMPTS,
        "1",
        LocalJobRunner.LOCAL_MAX_MAPS,
        cores,
        LocalJobRunner.LOCAL_MAX_REDUCES,
        cores,
        "mapreduce.task.progress-report.interval",
        "200",
        // Version 2 shows each task's file at once, so half an output could pass for a result.
        "mapreduce.fileoutputcommitter.algorithm.version",
        "1",
        "hadoop.tmp.dir",
        scratch.root().resolve("hadoop").toString(),
        Addresses.HERE_FOLDER,
        NotebookFolder.path().resolve("hdfs").toUri().toString());
  }

  @Override
  public String name() {
    return "embedded Hadoop";
  }

  @Override
  public boolean embedded() {
    return true;
  }

  @Override
  public List<Input> inputs(String typed, Configuration conf, Notices notices) throws IOException {
    return Globs.find(typed, conf);
  }

  @Override
  public Path temporaryOutput(Configuration conf) {
    return Places.of(scratch.newPath("result"));
  }

  @Override
  public boolean isTemporary(Path path) {
    return Places.isLocal(path) && Places.local(path).startsWith(scratch.root());
  }

  /** Tasks load the libraries through the job's class loader. */
  @Override
  public void prepare(
      JobConf job, List<java.nio.file.Path> libraries, RunOptions options, Notices notices)
      throws IOException {
    java.nio.file.Path folder = scratch.newPath("job");
    job.set(JOB_FOLDER, folder.toString());
    job.set("mapreduce.cluster.local.dir", folder.resolve("local").toString());
    job.setBoolean(Job.USE_WILDCARD_FOR_LIBJARS, false);
    job.setBoolean(Submitting.IN_MEMORY, !options.stock());
    ClusterOnlySettings.noteFor(job).ifPresent(notices::note);
  }

  @Override
  public ClientProtocol connect(JobConf conf) {
    return LocalClient.of(
        conf,
        ids,
        id ->
            Optional.ofNullable(jobs.get(org.apache.hadoop.mapred.JobID.downgrade(id)))
                .map(WeakReference::get)
                .orElse(null));
  }

  @Override
  public Execution start(
      ClientProtocol client, JobID id, String stagingFolder, Credentials credentials, JobConf job)
      throws IOException {
    var key = org.apache.hadoop.mapred.JobID.downgrade(id);
    LocalJob local = new LocalJob(key, job);
    jobs.put(key, new WeakReference<>(local));
    local.start(job, credentials);
    return local;
  }
}
