package mapbook.jobs.rerun;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import mapbook.jobs.files.Globs;
import mapbook.jobs.files.Input;
import mapbook.jobs.files.NotebookFolder;
import mapbook.jobs.files.Places;
import mapbook.jobs.run.Run;
import mapbook.jobs.run.Sources;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/**
 * The files that a run has read and written.
 *
 * @param typed the inputs of a magic that takes them; none for a driver that sets its own
 * @param home the folder in which its relative paths started
 */
public record Footprint(
    List<List<String>> typed,
    List<Sources.JobEnds> jobs,
    Path home,
    java.nio.file.Path folder,
    Instant start,
    Instant end) {

  /** Call it when the run's jobs have ended. */
  public static Footprint of(Run run, boolean readsVariables, Instant start) throws IOException {
    Sources sources = run.sources();
    boolean byDriver = sources.named().isEmpty() && !readsVariables && !run.jobs().isEmpty();
    java.nio.file.Path folder = NotebookFolder.working();
    Path home =
        byDriver
            ? FileSystem.get(run.jobs().get(0).conf()).getWorkingDirectory()
            : Places.of(folder);
    return new Footprint(
        sources.named(), byDriver ? sources.jobs() : List.of(), home, folder, start, Instant.now());
  }

  /**
   * As they would be typed, so that they hold on another engine too. Those of {@code whole} stay
   * full paths.
   */
  List<List<String>> inputs(Set<String> whole) throws IOException {
    Set<List<String>> inputs = new LinkedHashSet<>(typed);
    List<Path> written = new ArrayList<>();
    Set<Path> known = new HashSet<>();
    for (Sources.JobEnds job : jobs) {
      List<String> names = new ArrayList<>();
      for (Path input : job.inputs()) {
        if (whole.contains(Places.text(input))) {
          names.add(Places.text(input));
        } else if (known.add(input)
            && written.stream().noneMatch(output -> Places.holds(output, input))
            && wasGiven(input, job.equals(jobs.get(0)))) {
          names.add(name(input));
        }
      }
      inputs.add(names);
      job.output().ifPresent(written::add);
    }
    inputs.remove(List.of());
    return List.copyOf(inputs);
  }

  /** A driver also makes input itself, renames outputs, and deletes what it is done with. */
  private boolean wasGiven(Path input, boolean ofFirstJob) throws IOException {
    Configuration conf = new Configuration();
    List<Input> found = Globs.find(name(input), conf);
    if (found.isEmpty()) {
      return ofFirstJob
          || (!Places.hasScheme(name(input)) && !Globs.find("file:" + name(input), conf).isEmpty());
    }
    for (Input match : found) {
      RemoteIterator<LocatedFileStatus> files =
          match.path().getFileSystem(conf).listFiles(match.path(), true);
      if (!files.hasNext()) {
        return true;
      }
      while (files.hasNext()) {
        long changed = files.next().getModificationTime();
        if (changed <= start.toEpochMilli() || changed > end.toEpochMilli()) {
          return true;
        }
      }
    }
    return false;
  }

  /** The outermost folders that its jobs wrote. */
  List<String> outputs() {
    List<Path> all = jobs.stream().flatMap(job -> job.output().stream()).distinct().toList();
    return all.stream()
        .filter(path -> all.stream().noneMatch(other -> Places.holds(other, path.getParent())))
        .map(this::name)
        .toList();
  }

  String name(Path path) {
    boolean atHome = Places.isLocal(path) == Places.isLocal(home);
    Path base = atHome ? home : Places.of(folder);
    String full = path.toUri().getPath();
    if (!Objects.equals(path.toUri().getScheme(), base.toUri().getScheme())) {
      return path.toString();
    }
    String name =
        path.equals(base)
            ? "."
            : Places.holds(base, path)
                ? full.substring(base.toUri().getPath().length()).replaceFirst("^/", "")
                : full;
    return atHome ? name : "file:" + name;
  }
}
