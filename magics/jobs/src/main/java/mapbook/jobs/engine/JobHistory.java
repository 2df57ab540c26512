package mapbook.jobs.engine;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import mapbook.usercode.scope.Daemons;

/**
 * The running jobs and the latest ended ones. A temporary output stays while its job is the latest
 * or a result refers to it, which only the garbage collector can tell.
 */
public final class JobHistory {
  /** How many ended jobs it remembers. */
  public static final int LENGTH = 100;

  /** Less output than this is not worth a collection of its own. */
  private static final long WORTH_COLLECTING = 1 << 20;

  private final Deque<Entry> entries = new ArrayDeque<>();
  private final Map<WeakReference<WatchedJob>, WatchedJob> superseded = new HashMap<>();
  private final Predicate<org.apache.hadoop.fs.Path> reachable;
  private long uncollectedBytes;

  JobHistory(Predicate<org.apache.hadoop.fs.Path> reachable) {
    this.reachable = reachable;
  }

  private static final class Entry {
    final WeakReference<WatchedJob> whole;
    WatchedJob kept;

    Entry(WatchedJob job) {
      whole = new WeakReference<>(job);
      kept = job;
    }

    WatchedJob job() {
      return Objects.requireNonNullElse(whole.get(), kept);
    }
  }

  /** Oldest first. */
  public synchronized List<WatchedJob> jobs() {
    return entries.stream().map(Entry::job).toList();
  }

  public synchronized void add(WatchedJob job) {
    for (Entry entry : entries) {
      if (entry.kept.ended() && entry.kept.hasTemporaryOutput()) {
        uncollectedBytes += entry.kept.output().orElseThrow().bytes();
        entry.kept = entry.kept.withoutOutput();
        superseded.put(entry.whole, entry.kept);
      }
    }
    entries.add(new Entry(job));
    if (entries.size() > LENGTH) {
      entries.stream().filter(entry -> entry.kept.ended()).findFirst().ifPresent(entries::remove);
    }
    if (!superseded.isEmpty()) {
      sweepAfter(job.id());
    }
  }

  /** By then the job's cell has bound its variable anew, and no one waits for the kernel. */
  private void sweepAfter(String job) {
    Daemons.startAfter(Duration.ofSeconds(1), "mapbook sweep", () -> sweep(job));
  }

  private void sweep(String after) {
    List<WatchedJob> unreachable = new ArrayList<>();
    synchronized (this) {
      if (!entries.getLast().kept.id().equals(after)) {
        return;
      }
      // A running job may be reading a result whose variable is gone.
      if (entries.stream().anyMatch(entry -> !entry.kept.ended())) {
        sweepAfter(after);
        return;
      }
      if (uncollectedBytes >= WORTH_COLLECTING) {
        uncollectedBytes = 0;
        System.gc();
      }
      superseded.forEach(
          (whole, kept) -> {
            if (whole.refersTo(null)) {
              unreachable.add(kept);
            }
          });
      superseded.values().removeAll(unreachable);
    }
    unreachable.forEach(job -> job.deleteTemporaryOutput(reachable));
  }
}
