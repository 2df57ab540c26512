package mapbook.jobs.input;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import mapbook.api.UserError;
import mapbook.jobs.files.Globs;
import mapbook.jobs.files.Input;
import mapbook.jobs.files.Places;
import mapbook.jobs.model.TaskFailure;
import mapbook.tasks.format.Codecs;
import mapbook.tasks.format.FileFormat;
import mapbook.tasks.text.BadInput;
import mapbook.tasks.text.InputFile;
import mapbook.tasks.text.Source;
import mapbook.tasks.text.TextFiles;
import mapbook.tasks.text.TextInput;
import mapbook.usercode.errors.Thrown;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Sees to it that any job reads each record of its files once, or fails. It lists them before
 * Hadoop does, and changes the job's paths only where Hadoop's own listing would be wrong.
 */
public final class JobInputs {
  /** The setting for about how many splits a job's files are cut into, whatever their size. */
  public static final String SPLITS = "mapbook.input.splits";

  /** A built-in job's smaller files are not opened here, as there may be very many. */
  private static final long WORTH_OPENING = 1 << 20;

  /** Gives a path that does not exist yet, where tasks can read. */
  @FunctionalInterface
  public interface TemporaryFolders {
    Path next(Configuration conf) throws IOException;
  }

  /** A file, with a hash of its first bytes if it was opened. */
  private record Seen(InputFile file, int headLength, int headHash) {}

  private final JobConf job;
  private final Consumer<String> notes;
  private final FileContents contents;
  private final List<String> skipped = new ArrayList<>();
  private final Unpacker unpacker;
  private final List<Seen> seen = new ArrayList<>();
  private final List<String> notFiles = new ArrayList<>();
  private final Map<String, String> given = new HashMap<>();

  public JobInputs(JobConf job, TemporaryFolders temporary, Consumer<String> notes) {
    this.job = job;
    this.notes = notes;
    contents = new FileContents(job);
    unpacker = new Unpacker(job, contents, temporary, skipped);
  }

  /** The format of the first file that has any bytes, apart from the job's own earlier output. */
  public static FileFormat firstFormat(List<Input> inputs, JobConf job) throws IOException {
    OwnOutput output =
        new OwnOutput(Optional.ofNullable(job.get(FileOutputFormat.OUTDIR)).map(Path::new), job);
    try {
      for (Input input : inputs) {
        boolean named = output.isNamedBy(input.path());
        List<Source> source = List.of(new Source(input.path(), input.label()));
        for (InputFile file :
            new TextFiles(job, source, file -> named || !output.holds(file.path())).files()) {
          if (file.status().getLen() > 0) {
            return new FileContents(job).stored(file);
          }
        }
      }
    } catch (BadInput e) {
      throw new UserError(String.valueOf(e.getMessage()), e);
    }
    return FileFormat.TEXT;
  }

  /** Call it once the job's paths are where its tasks will read them. */
  public void prepare(Optional<Path> outputFolder) throws IOException {
    Codecs.addTo(job);
    OwnOutput output = new OwnOutput(outputFolder, job);
    try {
      prepareBuiltIn(output);
      prepareProgram(output);
    } catch (BadInput e) {
      throw new UserError(String.valueOf(e.getMessage()), e);
    }
    LeftOut.note(skipped.stream().distinct().toList()).ifPresent(notes);
    divide(job.getInt(SPLITS, 0));
  }

  /** The new API and the built-in jobs go by a split's size, and the old API by their number. */
  private void divide(int splits) {
    if (splits > 0) {
      long bytes = seen.stream().mapToLong(each -> each.file.status().getLen()).sum();
      job.setLong(FileInputFormat.SPLIT_MINSIZE, 1);
      job.setLong(FileInputFormat.SPLIT_MAXSIZE, Math.max(1, (bytes + splits - 1) / splits));
      job.setNumMapTasks(splits);
    }
  }

  private void prepareBuiltIn(OwnOutput output) throws IOException {
    List<Source> sources = TextInput.sources(job);
    List<Source> all = new ArrayList<>();
    for (Source source : sources) {
      Listing listing =
          new Listing(FormatUse.BUILT_IN, output.isNamedBy(source.path()) ? null : output);
      List<InputFile> files = listing.files(List.of(source), file -> true);
      if (listing.differs) {
        files.forEach(file -> all.add(new Source(file.path(), file.name())));
      } else {
        all.add(source);
      }
    }
    if (!sources.isEmpty()) {
      requireFiles(sources.stream().map(Source::name).toList());
      TextInput.replaceSources(job, all);
    }
  }

  private void requireFiles(List<String> inputs) {
    if (seen.isEmpty()) {
      throw new UserError(
          "There are no files to read in %s. %s"
              .formatted(String.join(", ", inputs), LeftOut.note(skipped).orElse(""))
              .strip());
    }
  }

  private void prepareProgram(OwnOutput output) throws IOException {
    Map<Path, List<Path>> replacements = new HashMap<>();
    Map<String, FormatUse> uses = new HashMap<>();
    for (InputPaths.Entry input : InputPaths.of(job)) {
      Class<?> format = job.getClassByNameOrNull(input.type());
      FormatUse use = uses.computeIfAbsent(input.type(), name -> FormatUse.of(format));
      Path glob = input.path().getFileSystem(job).makeQualified(input.path());
      Listing listing = new Listing(use, output.isNamedBy(glob) ? null : output);
      PathFilter filter =
          Optional.ofNullable(org.apache.hadoop.mapred.FileInputFormat.getInputPathFilter(job))
              .orElse(path -> true);
      boolean asHadoop = FormatUse.listsAsHadoop(format);
      List<InputFile> files =
          listing.files(
              listing.matches(glob, filter, output, asHadoop),
              file ->
                  filter.accept(file.path())
                      && (!file.status().isDirectory() || listing.enters(file, asHadoop)));
      List<Path> paths = new ArrayList<>(files.stream().map(InputFile::path).toList());
      for (InputFile subfolder : listing.subfolders) {
        Path data = new Path(subfolder.path(), MapFile.DATA_FILE_NAME);
        boolean isMapFile = data.getFileSystem(job).exists(data);
        paths.add(isMapFile ? data : subfolder.path());
        if (!isMapFile) {
          notFiles.add(subfolder.name());
        }
      }
      if (listing.differs) {
        replacements.put(input.path(), paths);
      }
    }
    for (String setting : replacements.isEmpty() ? List.<String>of() : InputPaths.SETTINGS) {
      Optional.ofNullable(job.getRaw(setting)).ifPresent(paths -> given.put(setting, paths));
    }
    InputPaths.replace(job, replacements);
    if (!replacements.isEmpty() && InputPaths.of(job).isEmpty()) {
      requireFiles(replacements.keySet().stream().map(Input::nameOf).toList());
    }
  }

  /** Drivers ask their job for its inputs, so it gets back the paths that they gave. */
  public void submitted() {
    given.forEach(job::set);
  }

  /** The files that the job reads, as far as they are known. */
  public List<Path> files() {
    return seen.stream().map(each -> each.file.path()).toList();
  }

  /** A likely reason, should Hadoop turn the job down. */
  public Optional<UserError> subfolder() {
    return notFiles.stream().findFirst().map(name -> new UserError(LeftOut.subfolder(name)));
  }

  /** The files of one input. */
  private final class Listing {
    private final FormatUse use;
    private final @Nullable OwnOutput avoided;

    /** Those that Hadoop hands to the format like files. */
    final List<InputFile> subfolders = new ArrayList<>();

    /** Whether Hadoop would find other files under the input's path. */
    boolean differs;

    Listing(FormatUse use, @Nullable OwnOutput avoided) {
      this.use = use;
      this.avoided = avoided;
    }

    /** None if the input does not exist, which Hadoop will say. */
    List<Source> matches(Path glob, PathFilter filter, OwnOutput output, boolean asHadoop)
        throws IOException {
      Globs.refuseDeadLinks(glob, job);
      FileStatus[] found = glob.getFileSystem(job).globStatus(glob, filter);
      List<Source> sources = new ArrayList<>();
      for (FileStatus match : found == null ? new FileStatus[0] : found) {
        Path path = match.getPath();
        String name = Input.nameOf(Places.real(path, job));
        if (TextFiles.isHidden(path.getName())) {
          if (found.length == 1 && asHadoop) {
            throw LeftOut.named(name);
          }
          if (!TextFiles.isBookkeeping(path.getName())) {
            skipped.add(name);
          }
        } else if (output.isStrayMatch(glob, path)) {
          differs = true;
        } else {
          sources.add(new Source(path, name));
        }
      }
      return sources;
    }

    boolean enters(InputFile subfolder, boolean asHadoop) {
      if (job.getBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, false)) {
        return true;
      }
      if (job.getBoolean(FileInputFormat.INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS, false)) {
        return false;
      }
      // The formats that combine files would pass over it, and the others fail.
      if (use.readsLines() && asHadoop) {
        throw new UserError(LeftOut.subfolder(subfolder.name()));
      }
      subfolders.add(subfolder);
      return false;
    }

    List<InputFile> files(List<Source> sources, Predicate<InputFile> takes) throws IOException {
      TextFiles listed = new TextFiles(job, sources, file -> !isOutput(file) && takes.test(file));
      skipped.addAll(listed.skipped());
      List<InputFile> files = new ArrayList<>();
      for (InputFile file : withoutIndexes(listed.files())) {
        for (InputFile member : isArchive(file) ? unpacker.members(file) : List.of(file)) {
          InputFile read = needsPlainCopy(member) ? unpacker.decompressed(member) : member;
          differs |= !read.path().equals(file.path());
          look(read);
          files.add(read);
        }
        differs |= isArchive(file);
      }
      return files;
    }

    private boolean isOutput(InputFile file) {
      boolean isOutput = avoided != null && avoided.holds(file.path());
      differs |= isOutput;
      return isOutput;
    }

    /** A search of all subfolders finds a MapFile's index, whose entries are no records. */
    private List<InputFile> withoutIndexes(List<InputFile> files) {
      if (use != FormatUse.SEQUENCE_FILES) {
        return files;
      }
      Set<Path> indexes =
          files.stream()
              .filter(file -> file.path().getName().equals(MapFile.DATA_FILE_NAME))
              .map(file -> new Path(file.path().getParent(), MapFile.INDEX_FILE_NAME))
              .collect(Collectors.toSet());
      List<InputFile> kept = files.stream().filter(file -> !indexes.contains(file.path())).toList();
      differs |= kept.size() < files.size();
      return kept;
    }

    /** A codec that the program has for the archive itself goes first. */
    private boolean isArchive(InputFile file) {
      String name = file.path().getName();
      return use != FormatUse.OTHER
          && FileFormat.archiveNamed(name) != null
          && (FileFormat.named(name).reading() == FileFormat.Reading.CODEC
              || contents.codec(file) == null);
    }

    private boolean needsPlainCopy(InputFile file) {
      return use == FormatUse.N_LINES && contents.codec(file) != null;
    }

    private void look(InputFile file) throws IOException {
      boolean opens = use != FormatUse.BUILT_IN || file.status().getLen() >= WORTH_OPENING;
      byte[] head = opens && use != FormatUse.OTHER ? contents.storedHead(file) : new byte[0];
      if (use == FormatUse.LINES || use == FormatUse.N_LINES) {
        contents.requireLines(file, head);
      }
      seen.add(new Seen(file, head.length, Arrays.hashCode(head)));
    }
  }

  /**
   * Why the job's answer cannot be trusted, if a file has changed otherwise than by growing.
   * Hadoop's readers take an early end of a file for the end of their split.
   */
  public Optional<String> changed() throws IOException {
    for (Seen before : seen) {
      if (hasChanged(before)) {
        return Optional.of(
            before.file.name()
                + " was cut short or rewritten while the job ran, so records may be missing. Run"
                + " the cell again.");
      }
    }
    return Optional.empty();
  }

  private boolean hasChanged(Seen before) throws IOException {
    FileStatus then = before.file.status();
    FileStatus now;
    try {
      now = TextFiles.fileSystem(then.getPath(), job).getFileStatus(then.getPath());
    } catch (FileNotFoundException e) {
      // A task that did not have it open by then has failed.
      return false;
    }
    if (now.getLen() <= then.getLen()) {
      return now.getLen() < then.getLen()
          || now.getModificationTime() != then.getModificationTime();
    }
    byte[] head = Arrays.copyOf(contents.storedHead(before.file), before.headLength);
    return Arrays.hashCode(head) != before.headHash;
  }

  /** Names the input on which a task has failed, where the task could not. */
  public Optional<String> explain(TaskFailure failure) throws IOException {
    String trace = failure.trace();
    List<Thrown> causes = failure.causes();
    boolean inCodec =
        trace.contains("LineRecordReader")
            && (trace.contains("hadoop.io.compress.")
                || trace.contains(Codecs.class.getPackageName()));
    if (causes.isEmpty() || !inCodec) {
      return Optional.empty();
    }
    return contents.findDamaged(seen.stream().map(Seen::file).toList(), causes.get(0).message());
  }

  /** Removes what was unpacked. */
  public void close() {
    try {
      unpacker.removeCopies();
    } catch (IOException e) {
      // It goes with the engine's other temporary files.
    }
  }
}
