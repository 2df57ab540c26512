package mapbook.cells.program;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mapbook.api.Call;
import mapbook.api.NotebookCode;
import mapbook.api.UserError;
import mapbook.cells.job.ProgramOptions;
import mapbook.cells.kv.StoreInput;
import mapbook.cells.table.TableInputs;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;
import mapbook.jobs.model.Role;
import mapbook.jobs.program.EntryPoint;
import mapbook.jobs.program.Program;
import mapbook.jobs.program.assembly.Assembly;
import mapbook.jobs.program.assembly.JobRoles;
import mapbook.jobs.run.Run;
import mapbook.usercode.bytecode.CellClasses;
import mapbook.usercode.source.Drivers;
import mapbook.usercode.source.Selection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that both forms of mapreduce have, and the way from them to a running program. */
final class Launch {
  static final Set<String> OPTIONS_ANYWHERE =
      Stream.concat(ProgramOptions.ANYWHERE.stream(), Stream.of("--main"))
          .collect(Collectors.toUnmodifiableSet());

  @Option(names = "--main", paramLabel = "CLASS", description = "Picks one of several mains.")
  private @Nullable String main;

  @Option(
      names = "--input",
      paramLabel = "PATH",
      description = "The input of a job without a main. May be repeated.")
  private List<String> inputs = new ArrayList<>();

  @Option(names = "--mapper", paramLabel = "CLASS", description = "Picks one of several mappers.")
  private @Nullable String mapper;

  @Option(names = "--combiner", paramLabel = "CLASS", description = "The reducer that combines.")
  private @Nullable String combiner;

  @Option(names = "--reducer", paramLabel = "CLASS", description = "Picks one of several reducers.")
  private @Nullable String reducer;

  @Option(
      names = "--partitioner",
      paramLabel = "CLASS",
      description = "Picks one of several partitioners.")
  private @Nullable String partitioner;

  @Mixin private ProgramOptions options = new ProgramOptions();
  @Mixin private StoreInput store = new StoreInput();

  boolean namesClass() {
    return main != null || mapper != null;
  }

  void run(Call call, Workbench bench, Selection selection, List<String> arguments)
      throws Exception {
    Map<Role, String> roles = new EnumMap<>(Role.class);
    Optional.ofNullable(mapper).ifPresent(name -> roles.put(Role.MAPPER, selection.use(name)));
    Optional.ofNullable(combiner).ifPresent(name -> roles.put(Role.COMBINER, selection.use(name)));
    Optional.ofNullable(reducer).ifPresent(name -> roles.put(Role.REDUCER, selection.use(name)));
    Optional.ofNullable(partitioner)
        .ifPresent(name -> roles.put(Role.PARTITIONER, selection.use(name)));
    // Naming the mapper sets a driver aside.
    Optional<String> driver =
        main != null
            ? Optional.of(selection.use(main))
            : mapper != null ? Optional.empty() : selection.useDriver();
    List<String> candidates = driver.map(List::of).orElseGet(selection::useAll);
    NotebookCode code = call.notebook().code();
    if (store.given() || selection.mentions("oracle.kv")) {
      code = store.withClient(code, call.notebook().folder());
    }
    Program program =
        Program.of(
            selection.compile(bench.javac(), code),
            selection.otherClasses(),
            selection.resources(),
            code,
            bench.jars());
    options.run(
        call,
        jobs -> {
          program.run(
              Run.of(jobs),
              loader -> {
                Run run = Run.of(jobs);
                List<Class<?>> classes = load(candidates, loader);
                boolean assemble = driver.isEmpty() && (hasInput() || !roles.isEmpty());
                Optional<Class<?>> start =
                    assemble ? Optional.empty() : start(classes, driver.isPresent());
                if (start.isPresent()) {
                  requireNoJobOptions(run, roles);
                  EntryPoint.run(start.get(), arguments);
                } else {
                  Map<Role, Class<?>> chosen = new EnumMap<>(Role.class);
                  for (Map.Entry<Role, String> role : roles.entrySet()) {
                    chosen.put(role.getKey(), Class.forName(role.getValue(), false, loader));
                  }
                  assemble(
                      new JobRoles(classes, chosen, run.options().settings()),
                      arguments,
                      run,
                      call);
                }
              });
          if (Run.of(jobs).submittedNothing()) {
            IdlePrograms.unsubmitted(selection)
                .ifPresent(advice -> call.notebook().show(Piece.note(Look.WARM, advice).output()));
          }
        });
  }

  private boolean hasInput() {
    return !inputs.isEmpty() || store.given();
  }

  /** The classes, each followed by those declared in it. */
  private static List<Class<?>> load(List<String> names, ClassLoader loader)
      throws ClassNotFoundException {
    List<Class<?>> classes = new ArrayList<>();
    for (String name : names) {
      withMembers(Class.forName(name, false, loader)).forEach(classes::add);
    }
    return classes.stream().distinct().toList();
  }

  private static Stream<Class<?>> withMembers(Class<?> type) {
    return Stream.concat(
        Stream.of(type), Stream.of(type.getDeclaredClasses()).flatMap(Launch::withMembers));
  }

  private static Optional<Class<?>> start(List<Class<?>> classes, boolean firstIsDriver) {
    List<Class<?>> runnable = classes.stream().filter(EntryPoint::canRun).toList();
    if (firstIsDriver) {
      return Optional.of((runnable.isEmpty() ? classes : runnable).get(0));
    }
    if (runnable.size() > 1) {
      throw Drivers.several(
          runnable.stream().map(type -> CellClasses.plain(type.getName())).toList());
    }
    return runnable.stream().findFirst();
  }

  private void requireNoJobOptions(Run run, Map<Role, String> roles) {
    if (hasInput() || run.options().output() != null || !roles.isEmpty()) {
      throw new UserError(
          "A program with a main names its own input, output and classes. Pass what it expects"
              + " after two dashes, as in: -- INPUT OUTPUT\n"
              + "To set its main aside and build the job from options, put --mapper CLASS in their place.");
    }
  }

  private void assemble(JobRoles cast, List<String> arguments, Run run, Call call)
      throws Exception {
    if (!hasInput() || !arguments.isEmpty()) {
      throw new UserError(
          "There is no main to take arguments. In place of them and of any --, name the job's input"
              + " with --input PATH, once for each path.");
    }
    if (store.given() && !inputs.isEmpty()) {
      throw new UserError("A job reads either --input or a store, not both.");
    }
    Assembly assembly = new Assembly(cast, run);
    assembly.submit(
        store.given()
            ? (job, key, value) -> store.supply(job, key, value, run)
            : assembly.rowsOr(
                () -> new TableInputs(run, call.notebook()).ofArguments(inputs, call.variables()),
                assembly.files(inputs)));
  }
}
