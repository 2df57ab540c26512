package mapbook.jobs.embedded;

import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import mapbook.jobs.files.Places;
import mapbook.jobs.model.TaskFailure;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Cluster.JobTrackerStatus;
import org.apache.hadoop.mapreduce.ClusterMetrics;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskReport;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.security.authorize.AccessControlList;
import org.jspecify.annotations.Nullable;

/** The embedded engine as Hadoop's clients see it: a cluster of one node, without queues. */
final class LocalClient implements InvocationHandler {
  /** One engine's. */
  static final class JobIds {
    private final String cluster = "local" + new Random().nextInt(Integer.MAX_VALUE);
    private final AtomicInteger given = new AtomicInteger();
  }

  private final JobConf conf;
  private final JobIds ids;
  private final Function<JobID, @Nullable LocalJob> jobs;

  private LocalClient(JobConf conf, JobIds ids, Function<JobID, @Nullable LocalJob> jobs) {
    this.conf = conf;
    this.ids = ids;
    this.jobs = jobs;
  }

  /** Most of the protocol is about trackers, queues and tokens, of which there are none. */
  static ClientProtocol of(JobConf conf, JobIds ids, Function<JobID, @Nullable LocalJob> jobs) {
    return (ClientProtocol)
        Proxy.newProxyInstance(
            LocalClient.class.getClassLoader(),
            new Class<?>[] {ClientProtocol.class},
            new LocalClient(conf, ids, jobs));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] given) throws IOException {
    Class<?> answer = method.getReturnType();
    return switch (method.getName()) {
      case "getNewJobID" -> new JobID(ids.cluster, ids.given.incrementAndGet());
      case "getJobStatus" -> status((JobID) given[0]);
      case "getJobCounters" -> job((JobID) given[0]).counters();
      case "getTaskReports" ->
          job((JobID) given[0]).tasks.of((TaskType) given[1]).stream()
              .map(LocalTask::report)
              .toArray(TaskReport[]::new);
      case "getTaskCompletionEvents" ->
          job((JobID) given[0]).tasks.events((int) given[1], (int) given[2]);
      case "getTaskDiagnostics" -> diagnostics((TaskAttemptID) given[0]);
      case "killTask" -> killTask((TaskAttemptID) given[0], (boolean) given[1]);
      case "killJob" -> {
        job((JobID) given[0]).kill();
        yield null;
      }
      case "getStagingAreaDir" -> folder("staging");
      case "getSystemDir" -> folder("system");
      case "getFilesystemName" -> "file:///";
      // Programs size their jobs by the slots, so these are stock Hadoop's and not the cores.
      case "getClusterMetrics" ->
          new ClusterMetrics(0, 0, 0, 0, 0, 0, 1, 1, ids.given.get(), 1, 0, 0);
      case "getJobTrackerStatus" -> JobTrackerStatus.RUNNING;
      case "getQueueAdmins" -> new AccessControlList(" ");
      case "submitJob", "setJobPriority", "getLogFileParams" ->
          throw new UnsupportedOperationException("The embedded engine has no " + method.getName());
      default ->
          answer.isArray()
              ? Array.newInstance(answer.getComponentType(), 0)
              : answer == long.class ? (Object) 0L : null;
    };
  }

  private LocalJob job(JobID id) throws IOException {
    return Optional.ofNullable(jobs.apply(id))
        .orElseThrow(() -> new IOException("There is no job " + id));
  }

  /** Asked only by tasks that are quicker than the history, which answers from then on. */
  private @Nullable JobStatus status(JobID id) {
    return jobs.apply(id) == null
        ? null
        : new org.apache.hadoop.mapred.JobStatus(
            org.apache.hadoop.mapred.JobID.downgrade(id),
            0,
            0,
            org.apache.hadoop.mapred.JobStatus.RUNNING,
            conf.getUser(),
            conf.getJobName(),
            conf.get(MRJobConfig.MAPREDUCE_JOB_DIR) + "/" + MRJobConfig.JOB_CONF_FILE,
            "");
  }

  private String[] diagnostics(TaskAttemptID attempt) throws IOException {
    return job(attempt.getJobID()).tasks.taskOf(attempt).diagnostics(attempt.getId());
  }

  private boolean killTask(TaskAttemptID id, boolean fail) throws IOException {
    for (Attempt attempt : job(id.getJobID()).tasks.running()) {
      if (attempt.id.toString().equals(id.toString())) {
        if (fail) {
          attempt.fail(new TaskFailure("A client failed " + id + ".", ""));
        } else {
          attempt.kill();
        }
        return true;
      }
    }
    return false;
  }

  private String folder(String name) {
    String job = conf.get(EmbeddedEngine.JOB_FOLDER, conf.get("hadoop.tmp.dir"));
    return Places.of(java.nio.file.Path.of(job, name)).toString();
  }
}
