package mapbook.jobs.run;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import mapbook.jobs.files.Places;
import mapbook.jobs.input.InputPaths;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/** Notes what a run reads and writes, and gives it the other input of a {@code %rerun}. */
public final class Sources {
  /** The paths of a job, as its driver gave them. */
  public record JobEnds(List<Path> inputs, Optional<Path> output) {}

  private final Set<List<String>> named = new LinkedHashSet<>();
  private final List<JobEnds> jobs = new ArrayList<>();
  private final Map<String, @Nullable Object> variables = new LinkedHashMap<>();
  private Map<String, List<String>> otherPaths = Map.of();

  public synchronized void replace(
      Map<String, List<String>> paths, Map<String, @Nullable Object> values) {
    otherPaths = paths;
    variables.putAll(values);
  }

  /** The names to read for those that a magic's user has typed as one input. */
  public synchronized List<String> paths(List<String> typed) {
    named.add(List.copyOf(typed));
    return typed.stream()
        .flatMap(name -> otherPaths.getOrDefault(name, List.of(name)).stream())
        .toList();
  }

  /** The value to take for a variable that has this one now. */
  public synchronized @Nullable Object variable(String name, @Nullable Object now) {
    if (!variables.containsKey(name)) {
      variables.put(name, now);
    }
    return variables.get(name);
  }

  synchronized void submitting(JobConf job) throws IOException {
    List<Path> inputs = new ArrayList<>();
    for (InputPaths.Entry input :
        named.isEmpty() ? InputPaths.of(job) : List.<InputPaths.Entry>of()) {
      inputs.add(Places.real(input.path(), job));
    }
    String output = job.get(FileOutputFormat.OUTDIR);
    jobs.add(
        new JobEnds(
            inputs,
            output == null ? Optional.empty() : Optional.of(Places.real(new Path(output), job))));
  }

  /** The typed inputs. There are none where a driver sets its jobs' paths itself. */
  public synchronized List<List<String>> named() {
    return List.copyOf(named);
  }

  public synchronized List<JobEnds> jobs() {
    return List.copyOf(jobs);
  }

  /** Lets go of them, as a result holds its run, and must not keep earlier results alive. */
  public synchronized Map<String, @Nullable Object> takeVariables() {
    Map<String, @Nullable Object> taken = new LinkedHashMap<>(variables);
    variables.clear();
    return taken;
  }
}
