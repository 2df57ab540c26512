package mapbook.jobs.rerun;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import mapbook.api.UserError;
import mapbook.jobs.files.CacheEntry;
import mapbook.jobs.files.Globs;
import mapbook.jobs.files.Input;
import mapbook.jobs.files.PathSettings;
import mapbook.jobs.files.Places;
import mapbook.jobs.input.InputPaths;
import mapbook.jobs.model.Notices;
import mapbook.jobs.run.JobPaths;
import mapbook.jobs.run.Run;
import mapbook.jobs.run.Sources;
import mapbook.tasks.files.Overlay;
import mapbook.tasks.text.TextFiles;
import mapbook.usercode.scope.Scope;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Leads the paths of a run to other input and to temporary outputs: those of its jobs, and through
 * an {@link Overlay} those that its code opens.
 */
public final class Detours {
  private static final List<String> CACHES =
      List.of("tmpfiles", "tmparchives", MRJobConfig.CACHE_FILES, MRJobConfig.CACHE_ARCHIVES);

  private final Run run;
  private final Footprint first;
  private final Configuration conf = new Configuration();
  private final Overlay overlay;
  private final Map<Path, List<Input>> inputs = new HashMap<>();
  private final Set<Path> readByJobs = ConcurrentHashMap.newKeySet();

  /** Call it inside the run, before its driver. */
  public Detours(Run run, Footprint first, Map<String, List<String>> others) throws IOException {
    this.run = run;
    this.first = first;
    Path copies = run.engine().temporaryOutput(conf);
    overlay =
        new Overlay(
            run.engine().embedded() ? copies : Places.of(run.temporaryFolder("copies")), copies);
    List<Path> hidden = outputs();
    Map<String, List<Input>> found = new LinkedHashMap<>();
    JobPaths paths = new JobPaths(run.engine(), run.options(), new Notices(), new Sources());
    for (Map.Entry<String, List<String>> other : others.entrySet()) {
      // A typed input is replaced by its name.
      if (first.typed().stream().noneMatch(input -> input.contains(other.getKey()))) {
        found.put(other.getKey(), outside(hidden, paths.inputs(other.getValue(), conf)));
      }
    }

    Optional<Path> folder = folderOf(parsed(found.keySet()));
    List<Path> all = found.values().stream().flatMap(List::stream).map(Input::path).toList();

    Overlay.findWith(() -> Scope.current().get(Overlay.class));
    run.scope().put(Overlay.class, overlay);
    for (Path output : hidden) {
      overlay.hide(output.getFileSystem(conf), output);
    }
    for (Map.Entry<String, List<Input>> other : found.entrySet()) {
      Path old = Places.parse(other.getKey(), conf);
      inputs.put(old, other.getValue());
      lead(old, other.getValue().stream().map(Input::path).toList(), all);
      leadLocally(other.getKey(), Objects.requireNonNull(others.get(other.getKey())));
    }
    if (folder.isPresent()
        && all.size() == 1
        && all.get(0).getFileSystem(conf).getFileStatus(all.get(0)).isDirectory()) {
      // The driver has listed a folder, and added each of its files.
      overlay.move(folder.get(), all.get(0));
    }
    run.setup().beforeTuning(this::apply);
  }

  /** A program that is given its own first output reads a copy, as that path is for its new one. */
  private List<Input> outside(List<Path> outputs, List<Input> given) throws IOException {
    List<Input> placed = new ArrayList<>();
    for (Input input : given) {
      Path path = input.path();
      if (outputs.stream().anyMatch(output -> Places.holds(output, input.path()))) {
        path = Places.child(run.engine().temporaryOutput(conf), path.getName());
        FileUtil.copy(
            input.path().getFileSystem(conf),
            input.path(),
            path.getFileSystem(conf),
            path,
            false,
            conf);
      }
      placed.add(new Input(input.label(), path, input.origin()));
    }
    return placed;
  }

  private List<Path> parsed(Collection<String> names) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (String name : names) {
      paths.add(Places.parse(name, conf));
    }
    return paths;
  }

  /** The first run's outputs, or the folder that holds just them. */
  private List<Path> outputs() throws IOException {
    List<Path> outputs = parsed(first.outputs());
    for (Path output : outputs) {
      if (!Places.isLocal(output) && !"hdfs".equals(output.toUri().getScheme())) {
        throw new UserError(
            "%rerun can keep a program from changing local files and HDFS, but this one writes to "
                + output
                + ".");
      }
    }
    return folderOf(outputs).map(List::of).orElse(outputs);
  }

  /** The folder in which there is nothing but these, unless it is where the notebook works. */
  private Optional<Path> folderOf(List<Path> paths) throws IOException {
    Path folder = paths.size() < 2 ? null : paths.get(0).getParent();
    if (folder == null || !paths.stream().allMatch(path -> folder.equals(path.getParent()))) {
      return Optional.empty();
    }
    FileSystem files = folder.getFileSystem(conf);
    boolean whole =
        !Places.holds(folder, files.getWorkingDirectory())
            && files.exists(folder)
            && Stream.of(files.listStatus(folder))
                .map(FileStatus::getPath)
                .allMatch(path -> TextFiles.isHidden(path.getName()) || paths.contains(path));
    return whole ? Optional.of(folder) : Optional.empty();
  }

  /** For code that opens the path itself, several inputs become one folder. */
  private void lead(Path old, List<Path> others, List<Path> all) throws IOException {
    FileSystem files = old.getFileSystem(conf);
    if (all.stream().anyMatch(other -> Places.holds(other, old))) {
      return;
    }
    if (others.size() == 1 && Places.isLocal(old) == Places.isLocal(others.get(0))) {
      overlay.move(old, others.get(0));
      return;
    }
    all.forEach(other -> overlay.move(other, other));
    Path copy = overlay.hide(files, old);
    for (Path other : others) {
      Path place = others.size() == 1 ? copy : Places.child(copy, other.getName());
      FileUtil.copy(
          other.getFileSystem(conf),
          other,
          files,
          files.exists(place) ? place.suffix("-" + others.indexOf(other)) : place,
          false,
          conf);
    }
    if (others.isEmpty()) {
      files.mkdirs(copy);
    }
  }

  /** On a cluster, a driver may also open the local file that its job reads a copy of. */
  private void leadLocally(String old, List<String> others) throws IOException {
    if (!run.engine().embedded()
        && !Places.hasScheme(old)
        && others.stream().noneMatch(Places::hasScheme)) {
      List<Path> local = new ArrayList<>();
      for (String other : others) {
        Globs.find("file:" + other, conf).forEach(match -> local.add(match.path()));
      }
      lead(Places.parse("file:" + old, conf), local, local);
    }
  }

  private void apply(JobConf job) throws IOException {
    if (first.typed().isEmpty() && !first.jobs().isEmpty()) {
      applyToInputs(job);
    }
    for (String setting : CACHES) {
      List<String> entries = new ArrayList<>();
      for (String text : job.getStringCollection(setting)) {
        CacheEntry entry = CacheEntry.parse(text.replace(" ", "%20"));
        entries.add(
            place(Places.real(entry.source(), job))
                .map(place -> new CacheEntry(place, entry.linkName()).text())
                .orElse(text));
      }
      if (!entries.isEmpty()) {
        job.set(setting, String.join(",", entries));
      }
    }
    String output = job.get(FileOutputFormat.OUTDIR);
    if (output != null) {
      Path real = Places.real(new Path(output), job);
      PathSettings.setOutput(job, Overlay.writing(real.getFileSystem(job), real));
    }
    if (!run.engine().embedded()) {
      overlay.saveTo(job);
    }
  }

  private void applyToInputs(JobConf job) throws IOException {
    Map<Path, List<Path>> replacements = new HashMap<>();
    for (Path input : InputPaths.of(job).stream().map(InputPaths.Entry::path).distinct().toList()) {
      Path real = Places.real(input, job);
      List<Input> others = inputs.get(real);
      if (others != null) {
        readByJobs.add(real);
        others.forEach(other -> run.notices().reads(other.description()));
        replacements.put(input, others.stream().map(Input::path).toList());
        continue;
      }
      Optional<Path> place = place(real);
      if (place.isPresent()) {
        // The new path may still be a glob.
        replacements.put(
            input, Globs.find(place.get().toString(), job).stream().map(Input::path).toList());
      }
      if (place.isPresent() || run.engine().embedded()) {
        run.notices().reads(first.name(real));
      }
    }
    InputPaths.replace(job, replacements);
  }

  /** Where a path leads, if elsewhere. A cluster takes a local file for one that it lacks. */
  private Optional<Path> place(Path path) throws IOException {
    List<Path> meanings = new ArrayList<>(List.of(path));
    if (!Places.isLocal(path) && !Places.hasScheme(first.name(path))) {
      meanings.add(Places.parse("file:" + first.name(path), conf));
    }
    for (Path meant : meanings) {
      Path place = Overlay.reading(meant.getFileSystem(conf), meant);
      if (!place.equals(meant)) {
        return Optional.of(place);
      }
    }
    return Optional.empty();
  }

  /** Whether the run has come to an input that was replaced. */
  public boolean hasRead(String old) throws IOException {
    Path path = Places.parse(old, conf);
    return run.sources().named().stream().anyMatch(input -> input.contains(old))
        || readByJobs.contains(path)
        || overlay.wasUsed(path)
        || overlay.wasUsed(path.getParent())
        || (!Places.hasScheme(old) && overlay.wasUsed(Places.parse("file:" + old, conf)));
  }
}
