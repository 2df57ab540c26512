package mapbook.jobs.advice;

import static org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter.BYTES_READ;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mapbook.jobs.advice.Finding.StaticState.Route;
import mapbook.jobs.engine.WatchedJob;
import mapbook.jobs.model.JobSnapshot;
import mapbook.usercode.bytecode.SharedStatic;
import mapbook.usercode.bytecode.SharedStatic.Use;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** Looks over a job that has succeeded. Each check starts from figures that are already at hand. */
public final class Advisor {
  private static final int MANY_FILES = 20;
  private static final long SMALL_FILE = 1_000_000;

  private Advisor() {}

  /**
   * What bears on the answer comes before what bears on speed.
   *
   * @param last whether people read this job's output, as opposed to a later job
   * @param cellClasses the bytecode of classes from Java cells, by binary name
   */
  public static List<Finding> on(
      WatchedJob watched, boolean last, Map<String, byte[]> cellClasses) {
    JobSnapshot job = watched.snapshot();
    Setup setup = new Setup(job.plan().settings());
    if (job.state() != JobSnapshot.State.SUCCEEDED || setup.builtIn()) {
      return List.of();
    }
    Combiners combiners = new Combiners(job, watched.conf(), cellClasses);
    List<Finding> findings = new ArrayList<>();
    if (setup.inputFormat().matches(".*\\.(KeyValue|Combine)?TextInputFormat")) {
      InputEncoding.check(watched.conf()).ifPresent(findings::add);
    }
    combiners.harmful().ifPresent(findings::add);
    statics(job, findings);
    watched
        .output()
        .flatMap(output -> KeyFields.check(job, output, watched.conf()))
        .ifPresent(findings::add);
    if (last && watched.output().isPresent()) {
      NumbersAsText.check(job, watched.output().get(), watched.conf()).ifPresent(findings::add);
    }
    combiners.missing().ifPresent(findings::add);
    Balance.check(job, watched.output()).ifPresent(findings::add);
    smallFiles(job).ifPresent(findings::add);
    return findings;
  }

  /**
   * A static that stays within one phase is mostly a buffer or a cache, which a cluster leaves
   * intact.
   */
  private static void statics(JobSnapshot job, List<Finding> findings) {
    for (SharedStatic shared : SharedStatic.of(job.plan().settings())) {
      if (writes(shared.byDriver()) && shared.byTasks() == Use.READS) {
        findings.add(new Finding.StaticState(shared.name(), Route.DRIVER_TO_TASKS));
      } else if (writes(shared.byTasks()) && shared.byDriver() != Use.NONE) {
        findings.add(new Finding.StaticState(shared.name(), Route.TASKS_TO_DRIVER));
      } else if (shared.crossesPhases()) {
        findings.add(new Finding.StaticState(shared.name(), Route.MAPPERS_TO_REDUCERS));
      }
    }
  }

  private static boolean writes(Use use) {
    return use == Use.CHANGES || use == Use.ASSIGNS;
  }

  private static Optional<Finding> smallFiles(JobSnapshot job) {
    long files =
        Long.parseLong(job.plan().settings().getOrDefault(FileInputFormat.NUM_INPUT_FILES, "0"));
    long bytes = job.counters().get(BYTES_READ);
    boolean plainText = new Setup(job.plan().settings()).inputFormat().endsWith(".TextInputFormat");
    return plainText
            && files >= MANY_FILES
            && job.plan().maps() >= files
            && bytes / files < SMALL_FILE
        ? Optional.of(new Finding.SmallFiles(files, bytes))
        : Optional.empty();
  }
}
