package mapbook.jobs.program;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mapbook.api.NotebookCode;
import mapbook.api.UserError;
import mapbook.jobs.model.TaskFailure;
import mapbook.jobs.program.errors.UserFrames;
import mapbook.jobs.run.Run;
import mapbook.usercode.rewrite.ProgramThreads;
import mapbook.usercode.scope.Exit;
import mapbook.usercode.scope.Halt;
import mapbook.usercode.scope.Scope;
import mapbook.usercode.source.Javac.Compiled;
import mapbook.usercode.source.Origin;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;

/** A jar of the user's classes, built from source or given, and the way to run code from it. */
public final class Program {
  /** Submits a program's jobs, given a fresh loader of its classes. */
  @FunctionalInterface
  public interface Driver {
    void drive(ClassLoader classes) throws Exception;
  }

  private final List<Path> jars;
  private final Collection<String> compiled;
  private final Map<String, Origin> origins;
  private final NotebookCode notebook;

  /** The first of the jars is the job's jar. */
  Program(
      List<Path> jars,
      Collection<String> compiled,
      Map<String, Origin> origins,
      NotebookCode notebook) {
    this.jars = jars;
    this.compiled = compiled;
    this.origins = origins;
    this.notebook = notebook;
  }

  /**
   * A program of compiled source.
   *
   * @param named further classes that it has: those of plain cells, or of libraries
   */
  public static Program of(
      Compiled source,
      List<String> named,
      Map<String, byte[]> resources,
      NotebookCode notebook,
      Jars store)
      throws IOException {
    Set<String> roots = new HashSet<>(source.classes().keySet());
    roots.addAll(named);
    List<Path> jars = new ArrayList<>();
    jars.add(store.write(JobJar.entries(roots, source.classes(), resources, notebook)));
    for (Path library : notebook.libraries()) {
      if (Jars.hasAny(library, named)) {
        jars.add(store.of(library));
      }
    }
    return new Program(jars, roots, source.origins(), notebook);
  }

  /** The source of the program whose job has this class loader; none for any other job. */
  public static Collection<Origin> sourcesOf(@Nullable ClassLoader jobLoader) {
    if (jobLoader instanceof ProgramLoader program) {
      return program.sources();
    }
    return jobLoader == null ? List.of() : sourcesOf(jobLoader.getParent());
  }

  /** Runs the driver as if in a process of its own, until its threads and jobs have ended. */
  public void run(Run run, Driver driver) throws Exception {
    // Hadoop keeps its first user for good, so that must not be a program's HADOOP_USER_NAME.
    UserGroupInformation.getLoginUser();
    // These two would keep the classes of the program that first needs them.
    ShutdownHookManager.get();
    Class.forName(Cluster.class.getName());
    run.scope().onClose(() -> forgetStatics(run));
    try (ProgramLoader loader = newLoader();
        Scope scope = new Scope(loader);
        ProgramThreads threads = new ProgramThreads(scope, loader::owns)) {
      scope.put(ProgramThreads.class, threads);
      List<Path> libraries = new ArrayList<>(jars.subList(1, jars.size()));
      libraries.addAll(notebook.libraries());
      JobCode code = new JobCode(loader::bytecode, compiled, named -> jars.get(0), libraries);
      UserFrames frames = new UserFrames(origins, loader::owns, notebook);
      run.setup().beforeTuning(job -> code.prepare(job, run));
      run.setup().explainWith(frames);
      try {
        scope.run(() -> driver.drive(loader));
        threads.await();
      } catch (Exception | Error thrown) {
        handle(thrown, frames);
      }
      run.awaitJobs();
    }
  }

  /** Words what the program's code threw, by its own lines. */
  public String explain(Throwable thrown, ClassLoader classes) {
    return new UserFrames(origins, ((ProgramLoader) classes)::owns, notebook)
        .explainDriver(TaskFailure.of(thrown));
  }

  private ProgramLoader newLoader() throws IOException {
    return new ProgramLoader(jars, origins.values(), notebook.loader());
  }

  /** Results outlive the run. They need its classes to read their files, but not its statics. */
  private void forgetStatics(Run run) throws IOException {
    try (ProgramLoader fresh = newLoader()) {
      run.jobs().forEach(job -> job.conf().setClassLoader(fresh));
    }
  }

  /** Returns only if the program ended itself with success. */
  private static void handle(Throwable thrown, UserFrames frames) throws InterruptedException {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof Exit exit && exit.status() == 0) {
        return;
      } else if (cause instanceof UserError worded) {
        throw worded;
      } else if (cause instanceof InterruptedException interrupted) {
        throw interrupted;
      } else if (cause instanceof Halt.Halted halted) {
        throw halted;
      }
    }
    Throwable own = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
    throw new UserError(frames.explainDriver(TaskFailure.of(own == null ? thrown : own)), own);
  }
}
