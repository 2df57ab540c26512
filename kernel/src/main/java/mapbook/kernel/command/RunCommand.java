package mapbook.kernel.command;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import mapbook.api.UserError;
import mapbook.kernel.ipynb.ExecutedNotebook;
import mapbook.kernel.ipynb.NotebookFile;
import mapbook.kernel.ipynb.Parameters;
import mapbook.kernel.protocol.Content;
import mapbook.kernel.report.Detail;
import mapbook.kernel.report.Report;
import mapbook.kernel.report.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description = "Runs a notebook and writes it as a report, or as an executed notebook.",
    sortOptions = false)
final class RunCommand implements Callable<Integer> {
  @Spec private CommandSpec command;

  @picocli.CommandLine.Parameters(paramLabel = "NB.ipynb", description = "The notebook to run.")
  private Path input = Path.of("");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "An .html or .ipynb file. The default is NB.html beside the notebook.")
  private @Nullable Path output;

  @Option(
      names = {"-p", "--parameter"},
      paramLabel = "NAME=VALUE",
      description = "Sets a variable that the cell tagged 'parameters' declares.")
  private List<String> assignments = new ArrayList<>();

  @Option(names = "--no-code", description = "Leaves out the code.")
  private boolean noCode;

  @Option(
      names = "--results-only",
      description = "Shows only prose, tables and charts: no code, counters or advice.")
  private boolean resultsOnly;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Map<String, String> parameters = parameters();
    NotebookFile notebook = NotebookFile.read(input);
    Parameters.inject(notebook.cells(), parameters);
    Destination destination = Destination.of(input, output);
    if (resultsOnly && destination.isNotebook()) {
      throw new UserError("--results-only makes a report. Leave it out, or give -o an .html file.");
    }
    Detail detail = resultsOnly ? Detail.RESULTS : noCode ? Detail.NO_CODE : Detail.ALL;
    notebook.metadata().add("mapbook", Content.of("written", Checksum.BLANK));
    // The runner stays open until the file is written, so that Ctrl-C waits for that too.
    try (Runner runner = new Runner(notebook, this::progress)) {
      ExecutedNotebook run = runner.run(parameters);
      progress("");
      Set<String> warnings = new LinkedHashSet<>();
      String text =
          destination.isNotebook()
              ? notebook.toJson(noCode)
              : Report.toHtml(run, detail, warnings::add) + "<!-- " + Checksum.BLANK + " -->\n";
      PrintWriter err = command.commandLine().getErr();
      warnings.forEach(warning -> err.println("mapbook: " + warning));
      ExecutedNotebook.Failure failure = run.failure();
      if (failure != null) {
        err.printf(
            "mapbook: Cell %d of %s failed:%n%s%nThe cell%s starts with: %s%n",
            run.numberOf(failure.cell()),
            input,
            Terminal.plain(failure.error()).stripTrailing(),
            run.headingAbove(failure.cell())
                .map(heading -> " is under \"" + heading + "\", and")
                .orElse(""),
            failure.cell().source().strip().lines().findFirst().orElse(""));
      }
      destination
          .write(text)
          .ifPresent(
              kept ->
                  err.println("mapbook: The earlier " + destination.path() + " is now " + kept));
      command
          .commandLine()
          .getOut()
          .println(
              "Wrote " + destination.path() + (failure == null ? "" : ", which shows what ran"));
      return failure == null ? 0 : 1;
    }
  }

  /** Not a map of picocli's, which gives quotes in a value a meaning. */
  private Map<String, String> parameters() {
    Map<String, String> parameters = new LinkedHashMap<>();
    for (String assignment : assignments) {
      String[] parts = assignment.split("=", 2);
      if (parts.length < 2 || parameters.put(parts[0], parts[1]) != null) {
        throw new UserError("Give each parameter once, as -p " + parts[0] + "=VALUE.");
      }
    }
    return parameters;
  }

  /** One line that redraws itself, for a person at a terminal only. */
  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal() is newer than Java 17.
  private void progress(String status) {
    if (System.console() != null) {
      command.commandLine().getErr().printf("\r%-40s\r", status);
    }
  }
}
