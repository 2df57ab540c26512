package mapbook.cells.job;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import mapbook.api.Call;
import mapbook.api.JobOptions;
import mapbook.api.Notebook;
import mapbook.api.RunOptions;
import mapbook.api.UserError;
import mapbook.jobs.JobResult;
import mapbook.jobs.engine.Workspace;
import mapbook.jobs.patches.Patches;
import mapbook.jobs.program.PlainCells;
import mapbook.jobs.rerun.Footprint;
import mapbook.jobs.rerun.Recipe;
import mapbook.jobs.result.ColumnList;
import mapbook.jobs.result.JobOutput;
import mapbook.jobs.run.Run;
import mapbook.jobs.run.Site;
import mapbook.jobs.trace.Tracing;
import mapbook.usercode.source.Origin;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.Table;

/** Gives a magic, or a whole cell, a run and its view. */
public record JobRunner(Workspace workspace) implements JobOptions.Runner {
  @Override
  public void run(JobOptions options, Call call, JobOptions.Driver driver) throws Exception {

    Run run = new Run(workspace, options.runOptions());
    if (options.traced()) {
      Tracing.enable(run, options.traceKey());
    }
    ShownRun shown = shown(run, call, options.top(), options.chart(), true);
    Callable<Run> jobs = work(run, options, call, driver, driver);
    Map<String, @Nullable Object> named = new LinkedHashMap<>();
    call.variables()
        .values()
        .forEach(
            name ->
                call.notebook()
                    .variable(name)
                    .filter(JobResult.class::isInstance)
                    .ifPresent(result -> named.put(name, result)));
    AtomicReference<@Nullable Recipe> recipe = new AtomicReference<>();
    Callable<Run> work =
        () -> {
          Instant start = Instant.now();
          try {
            jobs.call();
            if (options.variable().isPresent()) {
              run.awaitJobs();
              recipe.set(recipe(run, options, call, driver, named, start));
            }
          } finally {
            run.sources().takeVariables();
          }
          return run;
        };
    JobResult result = options.background() ? shown.inBackground(work) : shown.inCell(work);
    for (String variable : options.variable().stream().toList()) {
      if (run.jobs().isEmpty()) {
        throw new UserError("No job ran, so there is no result to bind to " + variable + ".");
      }
      call.notebook().bind(variable, result.madeBy(() -> Optional.ofNullable(recipe.get())));
    }
  }

  /** It holds the code behind the results that the run has read, but not their output. */
  private static Recipe recipe(
      Run run,
      JobOptions options,
      Call call,
      JobOptions.Driver driver,
      Map<String, @Nullable Object> named,
      Instant start)
      throws IOException {
    Map<String, @Nullable Object> values = run.sources().takeVariables();
    boolean readsTables =
        values.values().stream()
            .anyMatch(value -> value instanceof JobResult || value instanceof Table);
    named.forEach(values::putIfAbsent);
    Map<String, Recipe> earlier = new LinkedHashMap<>();
    List<String> tables = new ArrayList<>();
    values.forEach(
        (name, value) -> {
          if (value instanceof JobResult result && result.recipe().isPresent()) {
            earlier.put(name, result.recipe().get());
          } else if (value instanceof Table
              || (value instanceof JobResult && !named.containsKey(name))) {
            tables.add(name);
          }
        });
    values.values().removeIf(value -> value instanceof JobResult || value instanceof Table);
    return new Recipe(
        options, call, driver, Footprint.of(run, readsTables, start), values, earlier, tables);
  }

  /** Runs the code behind a result again, by a driver that wraps the recipe's own. */
  public JobResult rerun(
      Recipe recipe, RunOptions options, int top, String chart, JobOptions.Driver driver)
      throws Exception {
    Run run = new Run(workspace, options);
    JobResult result =
        shown(run, recipe.call(), top, chart, false)
            .inCell(work(run, recipe.options(), recipe.call(), recipe.driver(), driver));
    if (run.jobs().isEmpty()) {
      throw new UserError("On this input the program ran no job.");
    }
    return result.madeBy(() -> Optional.of(recipe));
  }

  private static ShownRun shown(Run run, Call call, int top, String chart, boolean advises) {
    Origin cell = Origin.of("this cell", call.body(), Math.max(1, call.bodyLine()));
    return new ShownRun(call.notebook(), run, new ViewOptions(top, chart, cell, advises));
  }

  private Callable<Run> work(
      Run run, JobOptions options, Call call, JobOptions.Driver ofMagic, JobOptions.Driver driver) {
    Optional<ColumnList> columns = options.columns().map(ColumnList::parse);
    if (!Objects.equals(ofMagic.getClass().getClassLoader(), getClass().getClassLoader())) {
      // The magic is the user's own, and so may be its mapper.
      PlainCells.attachTo(run, call.notebook()::code);
    }
    return () -> {
      Site.guardBareConfigurations();
      try {
        driver.submit(run);
      } catch (IOException | RuntimeException e) {
        run.explain(e).ifPresent(run.notices()::fail);
        throw e;
      }
      if (columns.isPresent() && !run.jobs().isEmpty()) {
        run.awaitJobs();
        for (JobOutput output : run.jobs().get(run.jobs().size() - 1).output().stream().toList()) {
          output.setColumns(columns.get());
        }
      }
      return run;
    };
  }

  /** Runs a whole cell, and shows the jobs that its Java code submits. */
  public void runCell(Notebook notebook, Callable<?> code) throws Exception {
    Patches.ofLookups();
    Run run = new Run(workspace, RunOptions.DEFAULT);
    PlainCells.attachTo(run, notebook::code);
    new ShownRun(notebook, run, ViewOptions.DEFAULT).inCell(code);
  }
}
