package mapbook.cells.rerun;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import mapbook.api.Call;
import mapbook.api.JobOptions;
import mapbook.api.Magic;
import mapbook.api.Notebook;
import mapbook.api.RunOptions;
import mapbook.api.UserError;
import mapbook.cells.job.JobRunner;
import mapbook.cells.table.FileTable;
import mapbook.jobs.JobResult;
import mapbook.jobs.files.Globs;
import mapbook.jobs.files.Places;
import mapbook.jobs.input.JobInputs;
import mapbook.jobs.rerun.Detours;
import mapbook.jobs.rerun.Recipe;
import mapbook.jobs.run.Run;
import mapbook.usercode.scope.JoinedStreams;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "%rerun",
    description = {
      "Runs the code behind a result on other input, into a temporary output.",
      "The first result and your files stay as they are, whatever paths a program names."
    },
    footer = {"%rerun counts week2.txt --as again", "%rerun means --splits 7 --as divided"})
public final class RerunMagic implements Magic {
  private static final int MOST_SPLITS = 1000;

  @Parameters(index = "0", paramLabel = "RESULT", description = "A variable that --as has bound.")
  private String name = "";

  @Parameters(
      index = "1..*",
      paramLabel = "PATH",
      description = "The other input. OLD=NEW replaces one of several. By default the input stays.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = "--as",
      paramLabel = "NAME",
      description = "Binds the new result to a Java variable.")
  private @Nullable String variable;

  @Option(
      names = "--splits",
      paramLabel = "N",
      description =
          "Cuts each job's input into about this many splits, which exposes a wrong combiner.")
  private @Nullable Integer splits;

  @Option(names = "--reducers", paramLabel = "N", description = "The number of reduce tasks.")
  private @Nullable Integer reducers;

  @Option(names = "-D", paramLabel = "KEY=VALUE", description = "Sets a Hadoop property.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Shows this many rows, not as many as the first run.")
  private @Nullable Integer top;

  private final JobRunner runner;
  private final Set<String> read = new HashSet<>();

  public RerunMagic(JobRunner runner) {
    this.runner = runner;
  }

  @Override
  public void run(Call call) throws Exception {
    name = call.variables().getOrDefault(name, name);
    check();
    Recipe recipe = recipe(call.notebook());
    boolean givesResults = paths.stream().anyMatch(path -> result(call, path).isPresent());
    List<List<String>> inputs = givesResults ? recipe.inputs() : recipe.firstInputs();
    Map<String, List<String>> others = Replacements.of(name, inputs, paths, RerunMagic::exists);
    JobResult result;
    try {
      result = rerun(recipe, others, call, true);
    } catch (UserError e) {
      throw new UserError(
          String.valueOf(e.getMessage())
              .replaceAll(
                  "(?<=ine \\d{1,9} of )this cell",
                  Matcher.quoteReplacement("the cell behind " + name)),
          e);
    }
    for (String old : others.keySet()) {
      boolean listed = inputs.stream().anyMatch(input -> input.contains(old));
      // What a task opens on a cluster cannot be seen from here.
      if (!read.contains(old) && (listed || runner.workspace().engine().embedded())) {
        throw new UserError(
            "The code behind %s did not read %s, so nothing stood in for that. Its inputs are: %s."
                .formatted(
                    name,
                    old,
                    inputs.isEmpty()
                        ? "none"
                        : inputs.stream().flatMap(List::stream).collect(Collectors.joining(", "))));
      }
    }
    if (variable != null) {
      call.notebook().bind(variable, result);
    }
  }

  private void check() {
    if (variable != null
        && (!SourceVersion.isName(variable) || variable.contains(".") || variable.equals(name))) {
      throw new UserError(
          "--as needs the name of another Java variable, such as again, not " + variable + ".");
    }
    if (splits != null && (splits < 1 || splits > MOST_SPLITS)) {
      throw new UserError("--splits takes 1 to " + MOST_SPLITS + ".");
    }
    if ((reducers != null && reducers < 0) || (top != null && top < 0)) {
      throw new UserError("--reducers and --top cannot be negative.");
    }
  }

  private Recipe recipe(Notebook notebook) {
    Object value =
        notebook
            .variable(name)
            .orElseThrow(
                () ->
                    new UserError(
                        "There is no result %s. Run the cell that has --as %1$s first."
                            .formatted(name)));
    if (notebook.isOutdated(name)) {
      throw Notebook.outdated(name);
    }
    return (value instanceof JobResult result ? result.recipe() : Optional.<Recipe>empty())
        .orElseThrow(
            () ->
                new UserError(
                    "%s does not hold the result of a magic. Add --as %1$s to the line that runs the job."
                        .formatted(name)));
  }

  private static boolean exists(String path) {
    try {
      Configuration conf = new Configuration();
      return !Globs.find(Places.hasScheme(path) ? path : "file:" + path, conf).isEmpty()
          || !Globs.find(path, conf).isEmpty();
    } catch (IOException | IllegalArgumentException noPath) {
      return false;
    }
  }

  /** The result that an argument was written as, in braces. */
  private static Optional<Object> result(Call call, String path) {
    return Optional.ofNullable(call.variables().get(path))
        .flatMap(call.notebook()::variable)
        .filter(JobResult.class::isInstance);
  }

  private JobResult rerun(Recipe recipe, Map<String, List<String>> others, Call call, boolean last)
      throws Exception {
    Map<String, List<String>> files = new LinkedHashMap<>(others);
    Map<String, @Nullable Object> values = new HashMap<>(recipe.values());
    for (String table :
        Stream.concat(recipe.earlier().keySet().stream(), recipe.tables().stream()).toList()) {
      List<String> given = files.remove(table);
      Recipe earlier = recipe.earlier().get(table);
      if (given != null) {
        read.add(table);
        values.put(
            table,
            given.stream()
                .findFirst()
                .flatMap(path -> result(call, path))
                .filter(only -> given.size() == 1)
                .orElseGet(() -> FileTable.of(call.notebook().folder(), given)));
      } else if (earlier != null) {
        values.put(table, rerun(earlier, others, call, false));
      } else {
        continue;
      }
      List<String> instead = given != null ? given : List.of(String.valueOf(values.get(table)));
      recipe
          .call()
          .variables()
          .forEach(
              (text, ofText) -> {
                if (ofText.equals(table)) {
                  files.put(text, instead);
                }
              });
    }
    JobOptions first = recipe.options();
    return runner.rerun(
        recipe,
        options(first.runOptions()),
        !last ? 0 : Objects.requireNonNullElse(top, first.top()),
        last && top == null ? first.chart() : "none",
        jobs -> {
          Run run = Run.of(jobs);
          JoinedStreams.in(run.scope());
          run.sources().replace(files, values);
          Detours detours = new Detours(run, recipe.footprint(), files);
          try {
            recipe.driver().submit(run);
            run.awaitJobs();
          } finally {
            run.sources().takeVariables();
          }
          for (String old : others.keySet()) {
            if (detours.hasRead(old)) {
              read.add(old);
            }
          }
        });
  }

  private RunOptions options(RunOptions first) {
    Map<String, String> all = new HashMap<>(first.settings());
    all.putAll(settings);
    if (splits != null) {
      all.put(JobInputs.SPLITS, splits.toString());
    }
    return new RunOptions(
        null,
        first.overwrite(),
        reducers != null ? reducers : first.reducers(),
        all,
        first.stock(),
        first.here());
  }
}
