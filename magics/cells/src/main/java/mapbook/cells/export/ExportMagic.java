package mapbook.cells.export;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import mapbook.api.Call;
import mapbook.api.Magic;
import mapbook.api.UserError;
import mapbook.cells.results.Results;
import mapbook.cells.view.Figures;
import mapbook.cells.view.Piece;
import mapbook.jobs.model.TaskFailure;
import mapbook.jobs.table.RowSource;
import mapbook.tasks.table.Schema;
import mapbook.tasks.text.BadInput;
import org.apache.parquet.ParquetRuntimeException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "%export",
    description =
        "Saves a result or a Tablesaw table as CSV, TSV or JSON in UTF-8, as an Excel workbook, or as Parquet.",
    footer = {"%export counts counts.xlsx", "%export counts hdfs:/results/counts.parquet"})
public final class ExportMagic implements Magic {
  @Parameters(index = "0", paramLabel = "NAME", description = Results.TABLE_HELP)
  private String name = "";

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "The file to write: a local one, unless it starts with hdfs:.")
  private String file = "";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "csv, tsv, json, xlsx or parquet; by default the file's ending says.")
  private @Nullable Format format;

  @Option(names = "--overwrite", description = "Moves a file with other content to the trash.")
  private boolean overwrite;

  @Option(
      names = "--raw",
      description = "For programs: no apostrophe before text like =1+1, and no byte order mark.")
  private boolean raw;

  private final Results results;

  public ExportMagic(Results results) {
    this.results = results;
  }

  @Override
  public void run(Call call) {
    Format kind = format == null ? byEnding() : format;
    String source = Results.named(call, name);
    try {
      Counted table = new Counted(results.rows(call.notebook(), source));
      List<String> notes;
      long bytes;
      try (ExportFile target = ExportFile.of(file, call.notebook().folder())) {
        notes = write(table, source, kind, target);
        // A file with the same content is fine, so that a notebook can be run again.
        if (!overwrite && target.replaces()) {
          throw new UserError(
              file
                  + " exists, with other content. Add --overwrite to replace it, or name another file.");
        }
        bytes = target.publish();
      }
      String saved =
          "Saved %s to %s (%s)."
              .formatted(Figures.count(table.rows, "row"), file, Figures.bytes(bytes));
      call.notebook().show(Piece.caption((saved + " " + String.join(" ", notes)).strip()).output());
    } catch (BadInput e) {
      throw new UserError(String.valueOf(e.getMessage()), e);
    } catch (IOException | UncheckedIOException | ParquetRuntimeException e) {
      throw new UserError("Could not write " + file + ": " + cause(e), e);
    }
  }

  private static String cause(Exception failure) {
    String trace = TaskFailure.of(failure).trace();
    if (trace.matches("(?s).*(No space left on device|not enough space on the disk).*")) {
      return "the disk is full. Nothing was changed. Free some space, or name a file on another disk.";
    }
    if (trace.matches("(?s).*(Disk quota exceeded|QuotaExceededException).*")) {
      return "your quota is used up. Nothing was changed. Remove what you no longer need, or name a file elsewhere.";
    }
    if (trace.contains("could only be written to 0 ")) {
      return "no DataNode has room for it, or none can be reached. Nothing was changed. %hdfs dfsadmin -report shows their space.";
    }
    if (failure instanceof FileSystemException refusal) {
      return Objects.requireNonNullElse(
              refusal.getReason(),
              failure instanceof AccessDeniedException
                  ? "you may not write to its folder"
                  : "its folder cannot be made")
          + ". Name another file.";
    }
    return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }

  /** Rows, and how many there were when they were last gone through. */
  private static final class Counted implements RowSource {
    private final RowSource source;
    long rows;

    Counted(RowSource source) {
      this.source = source;
    }

    @Override
    public Schema schema() throws IOException {
      return source.schema();
    }

    @Override
    public void forEach(Sink sink) throws IOException {
      rows = 0;
      source.forEach(
          row -> {
            if (Thread.currentThread().isInterrupted()) {
              throw new CancellationException("The export was interrupted");
            }
            rows++;
            sink.accept(row);
          });
    }
  }

  private Format byEnding() {
    return Arrays.stream(Format.values())
        .filter(kind -> file.toLowerCase(Locale.ROOT).endsWith("." + kind))
        .findFirst()
        .orElseThrow(
            () ->
                new UserError(
                    file
                        + " should end in .csv, .tsv, .json, .xlsx or .parquet, or have a --format."));
  }

  /** Returns what the user should know of the file. */
  private List<String> write(RowSource table, String source, Format kind, ExportFile target)
      throws IOException {
    return switch (kind) {
      case CSV, TSV -> new CsvExport(kind == Format.CSV ? ',' : '\t', raw).write(table, target);
      case XLSX -> new XlsxExport(table).write(source, target);
      case JSON -> {
        JsonExport.write(table, target);
        yield List.of();
      }
      case PARQUET -> {
        ParquetFile.write(table, target);
        yield List.of();
      }
    };
  }
}
