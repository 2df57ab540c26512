package mapbook.usercode.scope;

import java.io.Closeable;
import java.io.IOException;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Owns the threads, processes and temporary files of one piece of work, and ends them. Scopes nest:
 * the kernel's holds its cells', and so on through runs, programs and jobs to task attempts. A
 * thread belongs to the scope of the thread that made it.
 */
public final class Scope implements Closeable {
  private static final InheritableThreadLocal<@Nullable Scope> CURRENT =
      new InheritableThreadLocal<>();
  private static final AtomicLong NUMBERS = new AtomicLong();

  /** The whole process. */
  public static final Scope ROOT = new Scope(null, null);

  /** Stands in on threads that have no scope of their own, such as those of a pool. */
  private static volatile Scope foreground = ROOT;

  private static volatile @Nullable Thread foregroundThread;

  private final @Nullable Scope parent;
  private final String path;
  private final Map<Class<?>, Object> values = new ConcurrentHashMap<>();
  private final Deque<Closeable> endings = new ConcurrentLinkedDeque<>();
  private volatile @Nullable ClassLoader loader;
  private volatile @Nullable Thread enteredBy;
  private volatile boolean closed;

  /** A scope inside that of the calling thread. */
  public Scope() {
    this(current(), null);
  }

  /**
   * One whose threads can be listed. A context class loader is the one thing that a thread passes
   * on and that other threads can read, so theirs is this loader, which no other scope may have.
   */
  public Scope(ClassLoader loader) {
    this(current(), loader);
  }

  private Scope(@Nullable Scope parent, @Nullable ClassLoader loader) {
    this.parent = parent;
    this.loader = loader;
    path = (parent == null ? "" : parent.path) + NUMBERS.incrementAndGet() + "/";
  }

  /** The scope that the calling thread works for. */
  public static Scope current() {
    Scope own = CURRENT.get();
    Thread thread = Thread.currentThread();
    boolean lent =
        own != null
            && !thread.equals(own.enteredBy)
            && (own.closed || thread instanceof ForkJoinWorkerThread)
            && CellThreads.isPooled(thread);
    return own == null || lent ? foreground : own;
  }

  /**
   * The innermost value of this type around the calling thread, or else around the running cell.
   */
  public static <T> Optional<T> find(Class<T> type) {
    return current().get(type).or(() -> foreground.get(type));
  }

  /** The innermost value of this type in this scope or around it. */
  public <T> Optional<T> get(Class<T> type) {
    Object value = values.get(type);
    return value == null && parent != null
        ? parent.get(type)
        : Optional.ofNullable(type.cast(value));
  }

  /** Starts a cell, on a new thread and in a new scope with this value in it. */
  public static <T> Scope startCell(Class<T> type, T value, ClassLoader classes, Runnable work) {
    Scope cell = new Scope(ROOT, null);
    cell.put(type, value);
    Thread thread = CellThreads.create(cell, () -> cell.run(work::run));
    thread.setContextClassLoader(classes);
    thread.setDaemon(true);
    cell.enteredBy = thread;
    foreground = cell;
    foregroundThread = thread;
    thread.start();
    return cell;
  }

  /** The thread that runs this scope's own work. */
  public Thread mainThread() {
    return Objects.requireNonNull(enteredBy);
  }

  /** Hands a value to code that Hadoop or rewritten bytecode calls, which can be passed nothing. */
  public <T> void put(Class<T> type, T value) {
    values.put(type, value);
  }

  /** Endings run in the reverse order of their adding. */
  public void onClose(Closeable ending) {
    endings.push(ending);
  }

  /** Work that may throw. */
  @FunctionalInterface
  public interface Work<E extends Exception> {
    void run() throws E;
  }

  /** Runs work in this scope, on the calling thread. */
  public <E extends Exception> void run(Work<E> work) throws E {
    Thread thread = Thread.currentThread();
    Scope outer = CURRENT.get();
    ClassLoader outerLoader = thread.getContextClassLoader();
    CURRENT.set(this);
    enteredBy = thread;
    if (loader != null) {
      thread.setContextClassLoader(loader);
    }
    try {
      work.run();
    } finally {
      CURRENT.set(outer);
      thread.setContextClassLoader(outerLoader);
    }
  }

  /** The same, and on a cell's own thread also for the threads that have no scope. */
  public <E extends Exception> void runInForeground(Work<E> work) throws E {
    Scope outer = foreground;
    if (Thread.currentThread().equals(foregroundThread)) {
      foreground = this;
    }
    try {
      run(work);
    } finally {
      if (equals(foreground)) {
        foreground = outer;
      }
    }
  }

  /** Starts with the paths of the scopes around it. */
  String path() {
    return path;
  }

  /** The live threads other than the caller. Only a cell and a scope with a loader know them. */
  public List<Thread> threads() {
    return CellThreads.all().stream()
        .filter(thread -> !thread.equals(Thread.currentThread()))
        .filter(
            thread ->
                descends(thread.getContextClassLoader()) || CellThreads.worksFor(thread, this))
        .toList();
  }

  private boolean descends(@Nullable ClassLoader other) {
    return other != null && (other.equals(loader) || descends(other.getParent()));
  }

  /** Kills the processes, and stops users' code on the scope's threads until {@code over}. */
  public void stop(BooleanSupplier over) {
    Halt.stop(thread -> current().path.startsWith(path), over);
    Processes.endAllOf(this);
  }

  /** Runs the endings and lets go of everything, since threads may outlive their scope. */
  @Override
  public void close() throws IOException {
    ClassLoader own = loader;
    try {
      for (Closeable ending; (ending = endings.poll()) != null; ) {
        ending.close();
      }
    } finally {
      if (own != null) {
        // Threads that Hadoop started on first use stay, and would keep the scope's classes.
        threads().forEach(thread -> thread.setContextClassLoader(Scope.class.getClassLoader()));
      }
      loader = null;
      closed = true;
      values.clear();
    }
  }
}
