package mapbook.cells.chart;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import mapbook.api.Call;
import mapbook.api.ChartKind;
import mapbook.api.Magic;
import mapbook.api.UserError;
import mapbook.cells.magic.Arguments;
import mapbook.cells.results.Results;
import mapbook.cells.view.Piece;
import mapbook.jobs.Draft;
import mapbook.jobs.files.Places;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "%chart",
    description = "Charts a result or any Tablesaw table.",
    footer = "%chart line hits --x hour --y requests --by status")
public final class ChartMagic implements Magic {
  private static final double SAVED_DENSITY = 2;

  @Parameters(index = "0", paramLabel = "KIND", description = "The kind of chart.")
  private ChartKind kind = ChartKind.BAR;

  @Parameters(index = "1", paramLabel = "NAME", description = Results.TABLE_HELP)
  private String name = "";

  @Mixin private ChartOptions options = new ChartOptions();

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description =
          "Also saves the chart, as .svg or .png. A file with other content goes to the trash.")
  private @Nullable String output;

  private final Results results;

  public ChartMagic(Results results) {
    this.results = results;
  }

  @Override
  public void run(Call call) {
    Chart chart = Charts.of(kind, results.table(call.notebook(), name), options);
    Optional<String> saved =
        Optional.ofNullable(output).map(file -> save(chart, file, call.notebook().folder()));
    call.notebook().show(Charts.output(chart));
    saved.ifPresent(sentence -> call.notebook().show(Piece.caption(sentence).output()));
  }

  private static String save(Chart chart, String file, Path folder) {
    if (Places.hasScheme(file)) {
      throw new UserError(
          file + " is no local path. Save to one, then copy it with %hadoop fs -put.");
    }
    byte[] image = image(chart, file);
    try (Draft draft = new Draft(folder.resolve(Arguments.fromHome(file)))) {
      Files.write(draft.path(), image);
      return "Saved "
          + file
          + "."
          + draft.publish().map(kept -> " The earlier one is in the trash.").orElse("");
    } catch (IOException e) {
      throw new UserError("Could not write " + file + ": " + e, e);
    }
  }

  private static byte[] image(Chart chart, String file) {
    Drawing drawing = chart.at(Chart.WIDTHS.get(0));
    String lower = file.toLowerCase(Locale.ROOT);
    if (lower.endsWith(".svg")) {
      return Svg.of(drawing, chart.description()).getBytes(StandardCharsets.UTF_8);
    }
    if (!lower.endsWith(".png")) {
      throw new UserError(file + " should end in .svg or .png.");
    }
    return Png.of(drawing, SAVED_DENSITY)
        .orElseThrow(
            () ->
                new UserError("This machine has no fonts to paint a PNG with. Name an .svg file."));
  }
}
