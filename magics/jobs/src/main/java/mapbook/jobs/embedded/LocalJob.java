package mapbook.jobs.embedded;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.CountDownLatch;
import mapbook.api.UserError;
import mapbook.jobs.engine.Execution;
import mapbook.jobs.files.JobFiles;
import mapbook.jobs.files.Scratch;
import mapbook.jobs.log.JobLog;
import mapbook.jobs.model.JobSnapshot;
import mapbook.jobs.model.JobSnapshot.State;
import mapbook.jobs.model.TaskFailure;
import mapbook.usercode.scope.Halt;
import mapbook.usercode.scope.Processes;
import mapbook.usercode.scope.Scope;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskID;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.CryptoUtils;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.hadoop.util.concurrent.SubjectInheritingThread;
import org.jspecify.annotations.Nullable;

/** One embedded job: a thread sets it up, has its maps and then its reduces run, and commits it. */
final class LocalJob implements Execution {
  private static final int PROGRESS_MILLIS = 150;
  private static final int NAMED_FAILURES = 10;

  final JobTasks tasks;

  private final JobID id;
  private final Path folder;
  private final JobFiles files;
  private final JobLog log = new JobLog();
  private final CountDownLatch end = new CountDownLatch(1);
  private volatile @Nullable Thread thread;
  private volatile State state = State.RUNNING;
  private volatile TaskFailure failure = new TaskFailure("", "");
  private volatile String note = "";
  private volatile @Nullable Instant killed;

  LocalJob(JobID id, JobConf submitted) throws IOException {
    this.id = id;
    files = new JobFiles(submitted);
    folder = Path.of(submitted.get(EmbeddedEngine.JOB_FOLDER));
    tasks = new JobTasks(id, submitted.getNumMapTasks(), submitted.getNumReduceTasks(), log);
  }

  void start(JobConf submitted, Credentials credentials) {
    JobConf job = new JobConf(submitted);
    job.setCredentials(credentials);
    for (Map.Entry<String, String> setting : submitted) {
      // An empty value does not survive job.xml, and programs have come to rely on that.
      if (setting.getValue().isEmpty()) {
        job.unset(setting.getKey());
      }
    }
    Thread started = new SubjectInheritingThread(() -> run(job), id.toString());
    started.setDaemon(true);
    thread = started;
    started.start();
  }

  private void run(JobConf job) {
    State outcome = State.FAILED;
    try (LocalCache cache = new LocalCache(TaskPlan.cacheFolder(folder), job);
        URLClassLoader loader = new URLClassLoader(cache.localize(), job.getClassLoader());
        Scope scope = new Scope(loader)) {
      job.setClassLoader(loader);
      scope.put(JobLog.class, log);
      scope.put(JobFiles.class, files);
      scope.onClose(() -> endLeftovers(scope));
      scope.run(() -> execute(job));
      outcome = failure.trace().isEmpty() ? State.SUCCEEDED : State.FAILED;
    } catch (Throwable thrown) {
      fail(TaskFailure.of(thrown));
    } finally {
      state = killed == null ? outcome : State.KILLED;
      thread = null;
      end.countDown();
    }
  }

  private void execute(JobConf job) throws Exception {
    if (CryptoUtils.isEncryptedSpillEnabled(job)) {
      makeSpillKey(job);
    }

    OutputCommitter committer = committer(job);
    JobContextImpl context = new JobContextImpl(job, id);
    boolean committed = false;
    try {
      committer.setupJob(context);
      // Tasks see what the committer has set.
      TaskPlan plan = new TaskPlan(id, job, folder);
      Optional<Path> seal = files.sealPendingOutput();
      if (runAll(TaskType.MAP, job, plan, committer)
          && runAll(TaskType.REDUCE, job, plan, committer)) {
        if (seal.isPresent() && !Files.exists(seal.get())) {
          throw new UserError(
              "The job's output folder was deleted or moved while it ran. Run the job again.");
        }
        committer.commitJob(context);
        committed = true;
      }
    } catch (Throwable thrown) {
      fail(TaskFailure.of(thrown));
    }
    if (!committed) {
      for (Attempt attempt : tasks.running()) {
        attempt.kill();
        tasks.end(attempt, new AttemptEnd.Killed());
      }
      committer.abortJob(context, killed == null ? JobStatus.State.FAILED : JobStatus.State.KILLED);
    }
  }

  /** Whether the job goes on. */
  private boolean runAll(TaskType type, JobConf job, TaskPlan plan, OutputCommitter committer)
      throws IOException, InterruptedException {
    Scheduler scheduler = new Scheduler(job, type, tasks, plan, committer, () -> killed != null);
    SortedMap<Integer, TaskFailure> failed = scheduler.run();
    if (scheduler.tooManyFailed()) {
      fail(failed.values().iterator().next());
      return false;
    }
    if (!failed.isEmpty()) {
      noteLeftOut(type, failed.keySet(), plan);
    }
    return killed == null;
  }

  private void noteLeftOut(TaskType type, Set<Integer> failed, TaskPlan plan) throws IOException {
    List<String> names = new ArrayList<>();
    for (int task : failed.stream().limit(NAMED_FAILURES).toList()) {
      names.add(type == TaskType.MAP ? plan.describeSplit(task) : "partition " + task);
    }
    String phase = type.name().toLowerCase(Locale.ROOT);
    String sentence =
        "%d of %d %s tasks failed, as mapreduce.%3$s.failures.maxpercent allows. The result lacks %s%s."
            .formatted(
                failed.size(),
                tasks.of(type).size(),
                phase,
                String.join(", ", names),
                failed.size() > names.size() ? " and more" : "");
    note = (note + " " + sentence).strip();
  }

  private OutputCommitter committer(JobConf job) throws Exception {
    if (!(job.getNumReduceTasks() == 0 ? job.getUseNewMapper() : job.getUseNewReducer())) {
      return job.getOutputCommitter();
    }
    var task =
        new TaskAttemptContextImpl(job, new TaskAttemptID(new TaskID(id, TaskType.MAP, 0), 0));
    return ReflectionUtils.newInstance(task.getOutputFormatClass(), job).getOutputCommitter(task);
  }

  /** Tasks look for it among the credentials of their user. */
  private static void makeSpillKey(JobConf job) throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    synchronized (LocalJob.class) {
      Credentials credentials = user.getCredentials();
      if (TokenCache.getEncryptedSpillKey(credentials) == null) {
        int bits =
            job.getInt(
                MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA_KEY_SIZE_BITS,
                MRJobConfig.DEFAULT_MR_ENCRYPTED_INTERMEDIATE_DATA_KEY_SIZE_BITS);
        byte[] key = new byte[bits / Byte.SIZE];
        new SecureRandom().nextBytes(key);
        TokenCache.setEncryptedSpillKey(key, credentials);
        user.addCredentials(credentials);
      }
    }
  }

  /** The first failure is the cause. */
  private void fail(TaskFailure cause) {
    if (failure.trace().isEmpty()) {
      failure = cause;
    }
    if (!log.text().contains(cause.trace())) {
      log.addAlways(cause.trace());
    }
  }

  /** An attempt that fails leaves Hadoop's spill, fetch and merge threads waiting. */
  private static void endLeftovers(Scope scope) {
    Processes.endAllOf(scope);
    scope.threads().stream()
        .filter(
            left ->
                left.getClass().getName().matches("org\\.apache\\.hadoop\\.(mapred|streaming).*"))
        .forEach(Thread::interrupt);
  }

  @Override
  public State await() throws InterruptedException {
    Thread running = thread;
    Instant since = killed;
    if (!end.await(PROGRESS_MILLIS, MILLISECONDS)
        && running != null
        && since != null
        && since.plus(Attempt.PATIENCE.multipliedBy(2)).isBefore(Instant.now())) {
      // It is in the job's own committer.
      Halt.stop(running);
    }
    return state;
  }

  @Override
  public JobSnapshot.Progress progress() {
    return tasks.progress(note);
  }

  @Override
  public Counters counters() {
    return tasks.counters();
  }

  @Override
  public TaskFailure failure() {
    return failure;
  }

  @Override
  public Optional<JobFiles> files() {
    return Optional.of(files);
  }

  @Override
  public void kill() {
    if (killed == null) {
      killed = Instant.now();
    }
    tasks.running().forEach(Attempt::kill);
  }

  @Override
  public String logs() {
    return log.text();
  }

  @Override
  public void release() {
    Scratch.remove(folder);
  }
}
