package mapbook.kernel;

import mapbook.cells.WarmUpJobs;
import mapbook.kernel.cell.Assistance;
import mapbook.kernel.cell.CellRunner;
import mapbook.kernel.cell.Session;
import mapbook.kernel.protocol.Loops;
import mapbook.usercode.scope.Daemons;

/** Spends the time in which the user reads and types on what the next cells will need. */
final class WarmUp {
  private static final int QUIET_MILLIS = 50;
  private static final int SHORT_PAUSE_MILLIS = 500;
  private static final int LONG_PAUSE_MILLIS = 2500;

  /** The large jobs take about 200 MB, which a small kernel keeps for its user. */
  private static final long SPARE_HEAP = 900L << 20;

  private final Session session;
  private final CellRunner runner;
  private final Assistance assistance;

  WarmUp(Session session, CellRunner runner, Assistance assistance) {
    this.session = session;
    this.runner = runner;
    this.assistance = assistance;
  }

  void start() {
    Daemons.start("warm-up", this::run);
  }

  private void run() {
    try {
      Thread.sleep(QUIET_MILLIS);
      when(0, session.shell()::awaitCompiler);
      try (WarmUpJobs jobs = session.cells().warmUpJobs()) {
        run(jobs);
      }
    } catch (InterruptedException | RuntimeException e) {
      e.printStackTrace(Loops.LOG);
    }
  }

  private void run(WarmUpJobs jobs) throws InterruptedException {
    when(0, jobs::small);
    when(0, () -> session.magics().help("%wordcount"));
    when(0, session.shell()::warmUp);
    if (Runtime.getRuntime().maxMemory() >= SPARE_HEAP) {
      when(SHORT_PAUSE_MILLIS, jobs::count);
      when(SHORT_PAUSE_MILLIS, jobs::grep);
      when(LONG_PAUSE_MILLIS, jobs::program);
      when(LONG_PAUSE_MILLIS, jobs::query);
      // The others have taken new ways through shared code, which is now compiled for all.
      when(LONG_PAUSE_MILLIS, jobs::count);
    }
    when(SHORT_PAUSE_MILLIS, () -> assistance.complete("System.out.pr"));
  }

  /** The longer a step would be in a cell's way, the longer the pause that it waits for. */
  private void when(int idleMillis, Runnable step) throws InterruptedException {
    while (!runner.isIdle() || runner.idleFor().toMillis() < idleMillis) {
      Thread.sleep(QUIET_MILLIS);
    }
    step.run();
  }
}
