package mapbook.jobs.embedded;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import mapbook.usercode.scope.Daemons;

/**
 * Prints scripts' standard error a moment late. If a script fails, its last lines are in the cell's
 * error, and would otherwise show twice, or once for every task.
 */
final class HeldLines {
  private static final int MOST = 25;
  private static final long HOLD_MILLIS = 1000;

  private final Deque<String> lines = new ArrayDeque<>();
  private final BooleanSupplier failing;
  private boolean timed;
  private boolean dropped;

  HeldLines(BooleanSupplier failing) {
    this.failing = failing;
  }

  synchronized void add(String line) {
    if (dropped) {
      return;
    }
    lines.add(line);
    if (lines.size() > MOST) {
      System.err.println(lines.remove());
    }
    if (!timed) {
      timed = true;
      Daemons.start("mapbook script's errors", this::printLater);
    }
  }

  private void printLater() {
    Uninterruptibles.sleepUninterruptibly(HOLD_MILLIS, TimeUnit.MILLISECONDS);
    synchronized (this) {
      timed = false;
      if (!failing.getAsBoolean()) {
        print();
      }
    }
  }

  synchronized void print() {
    lines.forEach(System.err::println);
    lines.clear();
  }

  synchronized void drop() {
    dropped = true;
    lines.clear();
  }
}
