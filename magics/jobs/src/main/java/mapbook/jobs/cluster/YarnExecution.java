package mapbook.jobs.cluster;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import mapbook.api.UserError;
import mapbook.jobs.engine.Execution;
import mapbook.jobs.model.JobSnapshot;
import mapbook.jobs.model.JobSnapshot.State;
import mapbook.jobs.model.TaskFailure;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.exceptions.YarnRuntimeException;

/**
 * Follows a job on YARN. Its state comes from the ResourceManager alone: without a history server,
 * Hadoop's client reports every finished job as a success.
 */
final class YarnExecution implements Execution {
  private static final Duration WORTH_A_NOTE = Duration.ofSeconds(5);
  private static final Duration OUTAGE = Duration.ofMinutes(2);

  private final YarnEngine engine;
  private final ClusterClient client;
  private final JobID id;
  private final JobConf job;
  private final ApplicationId application;
  private final MasterView master;
  private final ContainerLogs logs;
  private final Instant submitted = Instant.now();
  private Instant heard = submitted;
  private State state = State.WAITING;
  private String link = "";
  private String note = "";
  private int masters = 1;
  private Optional<ContainerLogs.Container> firstMaster = Optional.empty();
  private volatile boolean killed;
  private volatile Optional<Ending> ending = Optional.empty();

  private record Ending(TaskFailure failure, List<ContainerLogs.Container> containers) {}

  YarnExecution(YarnEngine engine, ClusterClient client, JobID id, JobConf job) {
    this.engine = engine;
    this.client = client;
    this.id = id;
    this.job = job;
    application = TypeConverter.toYarn(id).getAppId();
    master = new MasterView(client, id, new NodeNames(engine.configuration()));
    logs = new ContainerLogs(client.manager, application, job.getUser(), engine.configuration());
  }

  @Override
  public State await() throws InterruptedException {
    // Often while a tiny job could end, then once a second.
    long age = Duration.between(submitted, Instant.now()).toMillis();
    Thread.sleep(Math.max(50, Math.min(1000, age / 60)));
    try {
      ApplicationReport report = client.manager.getApplicationReport(application);
      heard = Instant.now();
      update(report);
    } catch (ApplicationNotFoundException e) {
      throw new UserError("The ResourceManager was restarted, and has forgotten " + id + ".", e);
    } catch (IOException | YarnException e) {
      rideOut(e);
    }
    return state;
  }

  private void update(ApplicationReport report) throws IOException, InterruptedException {
    JobStatus.State theirs =
        TypeConverter.fromYarn(
            report.getYarnApplicationState(), report.getFinalApplicationStatus());
    state = theirs == JobStatus.State.PREP ? State.WAITING : State.valueOf(theirs.name());
    link = report.getTrackingUrl().startsWith("http") ? report.getTrackingUrl() : "";
    note = "";
    ApplicationAttemptId current = report.getCurrentApplicationAttemptId();
    if (current != null && current.getAttemptId() > masters) {
      masters = current.getAttemptId();
      master.lose();
    }
    if (masters > 1 && !(state.ended() && state != State.SUCCEEDED)) {
      note = "The job's application master was lost, and YARN started another.";
    }
    if (firstMaster.isEmpty()
        && (state == State.RUNNING || Diagnosis.isLaunched(report.getDiagnostics()))) {
      firstMaster = logs.running().stream().filter(ContainerLogs.Container::isMaster).findFirst();
    }
    switch (state) {
      case WAITING -> {
        if (note.isEmpty() && Instant.now().isAfter(submitted.plus(WORTH_A_NOTE))) {
          note = Diagnosis.ofWaiting(report.getDiagnostics(), report.getQueue());
        }
      }
      case RUNNING -> {
        try {
          master.look(false);
        } catch (IOException | YarnRuntimeException e) {
          // It is ending, or being replaced. The ResourceManager will tell.
        }
      }
      default -> end(report);
    }
  }

  private void end(ApplicationReport report) throws InterruptedException {
    String trace = report.getDiagnostics();
    // A master kills its job itself if no container can be as large as the job asks.
    if (state == State.KILLED && !killed && Diagnosis.of(trace).isPresent()) {
      state = State.FAILED;
    }
    String stderr = "";
    List<ContainerLogs.Container> containers = firstMaster.stream().toList();
    // Counters from before the end must not pass for the final ones.
    master.counters = new Counters();
    try {
      master.look(true);
      Optional<TaskAttemptID> failed =
          state == State.FAILED ? master.attempts.failed() : Optional.empty();
      if (failed.isPresent()) {
        trace = master.diagnostics(failed.get());
      }
      containers = master.containers(failed);
      if (failed.isPresent()) {
        stderr = logs.read(containers.get(0), "stderr");
      }
    } catch (IOException | RuntimeException e) {
      // The master is gone or never ran, and there is no history server: Hadoop's stand-in for
      // them throws unchecked exceptions. The ResourceManager's account has to do.
    }
    if (state == State.FAILED && job.getBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, false)) {
      trace = firstMaster.flatMap(logs::uberFailure).orElse(trace);
    }
    if (state == State.SUCCEEDED) {
      master.map = 1;
      master.reduce = 1;
      if (master.counters.countCounters() == 0) {
        note = "There are no counters: neither the job's master nor a history server answered.";
      }
    } else {
      engine.removeStagingFolder(job);
    }
    ending = Optional.of(new Ending(new TaskFailure(redact(trace), redact(stderr)), containers));
  }

  /** A ResourceManager may be failing over, and the job goes on meanwhile. */
  private void rideOut(Exception cause) {
    engine.requireProcess();
    note = "Cannot reach the ResourceManager of " + engine.name() + ".";
    if (killed || Instant.now().isAfter(heard.plus(OUTAGE))) {
      throw new UserError(
          note + " The job may still be running there, as " + application + ".", cause);
    }
  }

  @Override
  public JobSnapshot.Progress progress() {
    return new JobSnapshot.Progress(master.map, master.reduce, master.tasks, link, note);
  }

  @Override
  public Counters counters() {
    return master.counters;
  }

  @Override
  public TaskFailure failure() {
    return ending.orElseThrow().failure();
  }

  @Override
  public Optional<String> explain(TaskFailure failure) {
    return Diagnosis.of(failure.trace());
  }

  @Override
  public void kill() throws IOException, InterruptedException {
    killed = true;
    client.killJob(id);
  }

  @Override
  public String logs() throws IOException {
    Optional<Ending> ended = ending;
    String text = logs.of(ended.isPresent() ? ended.get().containers() : logs.running());
    String trace = ended.map(end -> end.failure().trace().strip()).orElse("");
    return (trace.isEmpty() ? "" : trace + "\n\n")
        + (text.isEmpty() ? "No log could be had from the nodes or from HDFS.\n" : redact(text))
        + "All logs in full, on a node of the cluster: yarn logs -applicationId "
        + application;
  }

  @Override
  public void release() {}

  private String redact(String text) {
    return text.isEmpty() ? text : ClusterSettings.redact(text, job);
  }
}
