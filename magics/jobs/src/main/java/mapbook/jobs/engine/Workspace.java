package mapbook.jobs.engine;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import mapbook.jobs.files.Scratch;
import mapbook.usercode.scope.Scope;
import org.apache.hadoop.fs.Path;

/** What the jobs of one notebook share: where they run, their scratch folder and their history. */
public final class Workspace implements AutoCloseable {
  private final Scratch scratch;
  private final Engine embedded;
  private final JobHistory history = new JobHistory(this::mayHoldResult);
  private final AtomicInteger backgroundRuns = new AtomicInteger();
  private volatile Engine engine;

  private boolean isAside;

  public Workspace(Scratch scratch, Engine embedded) {
    this.scratch = scratch;
    this.embedded = embedded;
    engine = embedded;
  }

  /** One whose jobs stay out of this one's history, and of its engine's numbers. */
  public Workspace aside(Engine own) {
    Workspace aside = new Workspace(scratch, own);
    aside.isAside = true;
    return aside;
  }

  public boolean isAside() {
    return isAside;
  }

  public Scratch scratch() {
    return scratch;
  }

  /** Where new jobs run. */
  public Engine engine() {
    return engine;
  }

  /** Sends new jobs to another engine, and closes the one before. */
  public void use(Engine next) {
    Engine last = engine;
    engine = next;
    if (!last.equals(next)) {
      last.leaveFor(next);
    }
  }

  public void useEmbedded() {
    use(embedded);
  }

  /** The running jobs and the latest ended ones, oldest first. */
  public List<WatchedJob> jobs() {
    return history.jobs();
  }

  public Optional<WatchedJob> job(String id) {
    return jobs().stream().filter(job -> job.id().equals(id)).findFirst();
  }

  public void remember(WatchedJob job) {
    history.add(job);
  }

  /** Counts a run as at work, also between its jobs, until its scope closes. */
  public void addBackgroundRun(Scope run) {
    backgroundRuns.incrementAndGet();
    run.onClose(backgroundRuns::decrementAndGet);
  }

  /** Waits for jobs and background runs. Calls {@code waiting} first, if there are any. */
  public void awaitIdle(Runnable waiting) throws InterruptedException {
    if (!isIdle()) {
      waiting.run();
    }
    while (!isIdle()) {
      Thread.sleep(20);
    }
  }

  private boolean isIdle() {
    return backgroundRuns.get() == 0 && jobs().stream().allMatch(WatchedJob::ended);
  }

  /** A cluster that the notebook has left has removed its own. */
  private boolean mayHoldResult(Path path) {
    return embedded.isTemporary(path) || engine.isTemporary(path);
  }

  /** Kills the jobs, leaves the cluster and removes the scratch files. */
  @Override
  public void close() {
    WatchedJob.killAll(jobs());
    useEmbedded();
    scratch.close();
  }
}
