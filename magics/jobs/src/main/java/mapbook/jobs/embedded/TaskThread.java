package mapbook.jobs.embedded;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.hadoop.util.concurrent.SubjectInheritingThread;

/**
 * Runs one job's attempts in turn, since a new thread costs as much as to map a small file. It is
 * no pool's, as scopes take an idle thread of a pool for the running cell's.
 */
final class TaskThread {
  final Thread thread = new SubjectInheritingThread(this::serve);
  private final BlockingQueue<Optional<Runnable>> waiting = new LinkedBlockingQueue<>();

  /** Starts at once, inside the calling thread's scope. */
  TaskThread() {
    thread.setDaemon(true);
    thread.start();
  }

  void run(Runnable attempt) {
    waiting.add(Optional.of(attempt));
  }

  /** The thread ends after the attempts that it has. */
  void retire() {
    waiting.add(Optional.empty());
  }

  private void serve() {
    Optional<Runnable> next;
    do {
      next = Uninterruptibles.takeUninterruptibly(waiting);
      next.ifPresent(Runnable::run);
    } while (next.isPresent());
  }
}
