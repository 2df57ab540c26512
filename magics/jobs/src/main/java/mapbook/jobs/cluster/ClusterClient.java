package mapbook.jobs.cluster;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.apache.hadoop.mapred.ClientCache;
import org.apache.hadoop.mapred.ClientServiceDelegate;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.ResourceMgrDelegate;
import org.apache.hadoop.mapred.YARNRunner;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.v2.api.protocolrecords.GetTaskAttemptReportRequest;
import org.apache.hadoop.mapreduce.v2.api.protocolrecords.GetTaskAttemptReportResponse;
import org.apache.hadoop.mapreduce.v2.api.records.TaskAttemptReport;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.util.Records;

/**
 * Hadoop's client for YARN, with the client's settings kept apart from the job's. It holds no
 * thread, and idle connections close by themselves, so it need not be closed while a driver might
 * still ask about its job.
 */
final class ClusterClient extends YARNRunner {
  final ResourceMgrDelegate manager;
  private final ClientCache masters;

  static ClusterClient of(JobConf job, YarnConfiguration own) {
    YarnConfiguration conf = new YarnConfiguration(job);
    for (String key : ClusterSettings.clientKeys()) {
      conf.set(key, own.get(key));
    }
    conf.setInt("yarn.app.mapreduce.client.max-retries", 2);
    conf.setInt("yarn.app.mapreduce.client-am.ipc.max-retries", 0);
    conf.setInt("yarn.app.mapreduce.client-am.ipc.max-retries-on-timeouts", 0);
    conf.setInt(YarnConfiguration.YARN_CLIENT_APPLICATION_CLIENT_PROTOCOL_POLL_INTERVAL_MS, 20);
    conf.setInt("ipc.client.rpc-timeout.ms", 60_000);
    ResourceMgrDelegate manager = new ResourceMgrDelegate(conf);
    return new ClusterClient(conf, manager, new ClientCache(conf, manager));
  }

  private ClusterClient(YarnConfiguration conf, ResourceMgrDelegate manager, ClientCache masters) {
    super(conf, manager, masters);
    this.manager = manager;
    this.masters = masters;
  }

  /**
   * Hadoop's client asks for this itself, but tells it to no one. Its private method knows how to
   * find the job's master or the history server, and to log in there.
   */
  TaskAttemptReport attemptReport(TaskAttemptID attempt) throws IOException {
    var request = Records.newRecord(GetTaskAttemptReportRequest.class);
    request.setTaskAttemptId(TypeConverter.toYarn(attempt));
    try {
      Method invoke =
          ClientServiceDelegate.class.getDeclaredMethod(
              "invoke", String.class, Class.class, Object.class);
      invoke.setAccessible(true);
      Object answer =
          invoke.invoke(
              masters.getClient(attempt.getJobID()),
              "getTaskAttemptReport",
              GetTaskAttemptReportRequest.class,
              request);
      return ((GetTaskAttemptReportResponse) answer).getTaskAttemptReport();
    } catch (InvocationTargetException e) {
      throw new IOException(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Hadoop's ClientServiceDelegate has changed", e);
    }
  }

  /** The job is a later state of the one that this client was made for. */
  void submit(JobConf job, JobID id, String stagingFolder, Credentials credentials)
      throws IOException, InterruptedException {
    new YARNRunner(job, manager, masters).submitJob(id, stagingFolder, credentials);
  }
}
