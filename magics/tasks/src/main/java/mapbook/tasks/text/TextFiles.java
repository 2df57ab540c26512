package mapbook.tasks.text;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The files below some sources, in the order of the sources and then by name. What a listing of
 * Hadoop's would pass over is either refused or among {@link #skipped}.
 */
public final class TextFiles {
  /** What Hadoop, the Finder and we leave beside files, and nobody takes for data. */
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "_SUCCESS|_(common_)?metadata|\\..*\\.crc|\\.DS_Store|__MACOSX|\\._.+|\\.mapbook|\\..+\\.(new|old)-\\p{XDigit}{8}|"
              + ListedLines.MARK
              + "-r-\\d+",
          Pattern.DOTALL);

  private final List<InputFile> files = new ArrayList<>();
  private final List<String> skipped = new ArrayList<>();
  private final Predicate<InputFile> takes;

  /**
   * Lists the sources.
   *
   * @param takes is asked about each file and folder in a folder, unless its name is hidden
   */
  public TextFiles(Configuration conf, List<Source> sources, Predicate<InputFile> takes)
      throws IOException {
    this.takes = takes;
    for (Source source : sources) {
      FileSystem fs = fileSystem(source.path(), conf);
      try {
        add(fs, new InputFile(fs.getFileStatus(source.path()), source.name()));
      } catch (FileNotFoundException e) {
        throw new BadInput("Cannot read " + source.name() + ": " + e.getMessage(), e);
      }
    }
  }

  /** The local checksum layer cannot open names with a colon, and refuses files edited by hand. */
  public static FileSystem fileSystem(Path path, Configuration conf) throws IOException {
    FileSystem fs = path.getFileSystem(conf);
    return fs instanceof LocalFileSystem ? ((LocalFileSystem) fs).getRawFileSystem() : fs;
  }

  public List<InputFile> files() {
    return files;
  }

  public long bytes() {
    return files.stream().mapToLong(file -> file.status().getLen()).sum();
  }

  /** What was left out: as in Hadoop, names in a folder that start with a dot or an underscore. */
  public List<String> skipped() {
    return skipped;
  }

  private void add(FileSystem fs, InputFile file) throws IOException {
    String name = file.name();
    if (!file.status().isDirectory()) {
      LocalTraps.refuseFalselyEmpty(fs, file);
      files.add(file);
      return;
    }
    FileStatus[] children = fs.listStatus(file.path());
    // Paths in one folder compare as their names do, and a name would be cut out each time.
    Arrays.sort(children, Comparator.comparing(child -> child.getPath().toUri().getPath()));
    String prefix = name.equals(".") ? "" : name.endsWith("/") ? name : name + "/";
    LocalTraps.refuseUnlisted(fs, file.path(), children.length, prefix, child -> !isHidden(child));
    for (FileStatus status : children) {
      String childName = status.getPath().getName();
      InputFile child = new InputFile(status, prefix + childName);
      if (isHidden(childName)) {
        if (!isBookkeeping(childName)) {
          skipped.add(child.name());
        }
      } else if (takes.test(child)) {
        LocalTraps.refuseLinkBack(fs, child);
        add(fs, child);
      }
    }
  }

  /** Whether Hadoop's input formats pass over a file of this name. */
  public static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }

  /** Whether a hidden name may go unmentioned. */
  public static boolean isBookkeeping(String name) {
    return BOOKKEEPING.matcher(name).matches();
  }
}
