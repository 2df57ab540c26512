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
  private static final int LONG_PAUSE_MILLIS = 3000;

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
      WarmUpJobs jobs = session.cells().warmUpJobs();
      boolean spareHeap = Runtime.getRuntime().maxMemory() >= SPARE_HEAP;
      when(0, jobs::small);
      when(0, () -> session.magics().help("%wordcount"));
      when(0, session.shell()::warmUp);
      if (spareHeap) {
        when(SHORT_PAUSE_MILLIS, jobs::count);
        // The optimising compiler is still busy with its loops.
        Thread.sleep(SHORT_PAUSE_MILLIS);
      }
      when(SHORT_PAUSE_MILLIS, () -> assistance.complete("System.out.pr"));
      if (spareHeap) {
        when(SHORT_PAUSE_MILLIS, jobs::grep);
        when(LONG_PAUSE_MILLIS, jobs::query);
        // The others have taken new ways through the reader, which is now compiled for all three.
        when(LONG_PAUSE_MILLIS, jobs::count);
      }
    } catch (InterruptedException | RuntimeException e) {
      e.printStackTrace(Loops.LOG);
    }
  }

  /** The longer a step would be in a cell's way, the longer the pause that it waits for. */
  private void when(int idleMillis, Runnable step) throws InterruptedException {
    while (!runner.isIdle() || runner.idleFor().toMillis() < idleMillis) {
      Thread.sleep(QUIET_MILLIS);
    }
    step.run();
  }
}
