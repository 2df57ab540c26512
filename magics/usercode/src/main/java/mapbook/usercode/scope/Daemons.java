package mapbook.usercode.scope;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Starts threads that do not keep the process alive. */
public final class Daemons {
  private Daemons() {}

  public static Thread start(String name, Runnable work) {
    Thread thread = create(name, work);
    thread.start();
    return thread;
  }

  public static void startAfter(Duration delay, String name, Runnable work) {
    CompletableFuture.delayedExecutor(delay.toNanos(), NANOSECONDS, due -> start(name, due))
        .execute(work);
  }

  public static Thread create(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }
}
