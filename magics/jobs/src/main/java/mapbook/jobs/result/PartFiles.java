package mapbook.jobs.result;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import mapbook.api.UserError;
import mapbook.jobs.files.Places;
import mapbook.tasks.table.FileColumn;
import mapbook.tasks.table.Notation;
import mapbook.tasks.table.RowFormat;
import mapbook.tasks.table.Schema;
import mapbook.tasks.table.StoredTable;
import mapbook.tasks.table.TableFile;
import mapbook.tasks.text.Bytes;
import mapbook.tasks.text.InputFile;
import mapbook.tasks.text.TextFiles;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** The files that a job wrote, as they were when it ended. */
final class PartFiles {
  /** Names the output of each row, where a job has several. */
  static final String OUTPUT_COLUMN = "output";

  private static final int BLOCK = 1 << 16;

  private final Path folder;
  private final Configuration conf;
  private final List<Part> parts;

  /** A file that is not empty. */
  record Part(Path path, long length, long modified) {}

  PartFiles(Path folder, Configuration conf) throws IOException {
    this.folder = folder;
    this.conf = conf;
    parts = list();
  }

  Path folder() {
    return folder;
  }

  Configuration conf() {
    return conf;
  }

  long bytes() {
    return parts.stream().mapToLong(Part::length).sum();
  }

  /** In order of name. Throws if they have changed, so that no other job's rows pass for these. */
  List<Part> parts() throws IOException {
    List<Part> now = list();
    if (now.isEmpty() && !parts.isEmpty()) {
      // Many drivers read their output and delete it, so another run would not help.
      throw new UserError(
          "The output "
              + Places.label(folder)
              + " has been deleted since its job ended, so there is no table.");
    }
    if (!now.equals(parts)) {
      throw new UserError(
          "The output %s has been replaced or changed since its job ended. Run the job again."
              .formatted(Places.label(folder)));
    }
    return parts;
  }

  /** Which of several outputs a file is part of: {@code errors} for {@code errors-r-00000}. */
  String outputName(Part part) {
    String name = part.path.toUri().getPath().substring(folder.toUri().getPath().length() + 1);
    return name.replaceFirst("(-[mr])?-\\d{5,}(\\.[\\w.]+)?(/data)?$", "");
  }

  boolean hasSeveralOutputs() throws IOException {
    return parts().stream().map(this::outputName).distinct().count() > 1;
  }

  /** Whether the parts are UTF-8 with no CR, NUL or byte order mark. */
  boolean areOrdinaryText() throws IOException {
    boolean[] ordinary = {true};
    for (Part part : parts()) {
      forEachLineWhile(
          part,
          line -> {
            for (int at = 0; at < line.getLength(); at++) {
              if (line.getBytes()[at] <= 0 || line.getBytes()[at] == '\r') {
                ordinary[0] &=
                    line.toString()
                        .chars()
                        .noneMatch(c -> c == 0 || c == '\r' || c == 0xfffd || c == 0xfeff);
                break;
              }
            }
            return ordinary[0];
          });
    }
    return ordinary[0];
  }

  InputFile input(Part part) {
    return new InputFile(
        new FileStatus(part.length, false, 1, 0, part.modified, part.path),
        Places.label(part.path));
  }

  /**
   * The parts as a table whose fields are its columns, and the last may be {@link #OUTPUT_COLUMN}.
   */
  StoredTable table(RowFormat format, Schema schema, long rows) throws IOException {
    boolean named = hasSeveralOutputs();
    List<FileColumn> fields =
        IntStream.range(0, schema.size() - (named ? 1 : 0))
            .mapToObj(
                i -> new FileColumn(schema.name(i), schema.type(i), Notation.PLAIN.declared()))
            .toList();
    String last = schema.name(schema.size() - 1);
    return new StoredTable(
        schema,
        parts().stream()
            .map(
                part ->
                    new TableFile(
                        input(part),
                        format,
                        fields,
                        named ? Map.of(last, outputName(part)) : Map.of()))
            .toList(),
        rows);
  }

  InputStream open(Part part) throws IOException {
    InputStream bytes = part.path.getFileSystem(conf).open(part.path);
    CompressionCodec codec =
        part.path.getName().contains(".")
            ? new CompressionCodecFactory(conf).getCodec(part.path)
            : null;
    return codec == null ? bytes : codec.createInputStream(bytes);
  }

  /** Lines end in LF alone, as Hadoop writes them. The same object holds each line in turn. */
  void forEachLine(Part part, Consumer<Text> action) throws IOException {
    forEachLineWhile(
        part,
        line -> {
          action.accept(line);
          return true;
        });
  }

  @SuppressWarnings("ReturnValueIgnored") // After the last line there is nothing to go on with.
  void forEachLineWhile(Part part, Predicate<Text> goesOn) throws IOException {
    try (InputStream in = open(part)) {
      // With room behind the last line, the search can go on sixteen bytes at a time.
      byte[] block = new byte[BLOCK + 2 * Long.BYTES];
      Text line = new Text();
      for (int end; (end = in.readNBytes(block, 0, BLOCK)) > 0; ) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException();
        }
        for (int start = 0; start < end; ) {
          int stop = Bytes.indexOf(block, '\n', start, end);
          line.append(block, start, stop - start);
          start = stop + 1;
          if (stop < end) {
            if (!goesOn.test(line)) {
              return;
            }
            line.clear();
          }
        }
      }
      if (line.getLength() > 0) {
        goesOn.test(line);
      }
    }
  }

  private List<Part> list() throws IOException {
    List<Part> found = new ArrayList<>();
    try {
      collect(folder, found);
    } catch (FileNotFoundException e) {
      return List.of();
    }
    found.sort(Comparator.comparing(Part::path));
    return found;
  }

  private void collect(Path parent, List<Part> found) throws IOException {
    for (FileStatus file : parent.getFileSystem(conf).listStatus(parent)) {
      String name = file.getPath().getName();
      boolean indexOfMapFile = name.equals(MapFile.INDEX_FILE_NAME) && !parent.equals(folder);
      if (TextFiles.isHidden(name) || indexOfMapFile) {
        continue;
      }
      if (file.isDirectory()) {
        collect(file.getPath(), found);
      } else if (file.getLen() > 0) {
        found.add(new Part(file.getPath(), file.getLen(), file.getModificationTime()));
      }
    }
  }
}
