package mapbook.cells.junit;

import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mapbook.api.Call;
import mapbook.api.JobOptions;
import mapbook.api.Magic;
import mapbook.api.NotebookCode;
import mapbook.api.UserError;
import mapbook.cells.magic.Nbgrader;
import mapbook.cells.program.Workbench;
import mapbook.jobs.program.Program;
import mapbook.jobs.run.Run;
import mapbook.jobs.testing.Emitted;
import mapbook.jobs.testing.TaskDriver;
import mapbook.usercode.rewrite.ProgramThreads;
import mapbook.usercode.scope.JoinedStreams;
import mapbook.usercode.scope.Scope;
import mapbook.usercode.source.Javac;
import mapbook.usercode.source.Masked;
import mapbook.usercode.source.Origin;
import mapbook.usercode.source.Selection;
import mapbook.usercode.source.Unit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
    name = "%%junit",
    description = {
      "Runs the cell's JUnit 5 tests against the notebook's classes. A failed test fails the cell.",
      "JUnit's annotations and assertions need no import, nor does TaskDriver, which feeds a mapper or a reducer."
    },
    footer = {
      "%%junit",
      "class WordsTest {",
      "  @Test void splitsAtSpaces() {",
      "    TaskDriver.of(new Words()).lines(\"to be\").run().assertRecords(\"to\", 1, \"be\", 1);",
      "  }",
      "}"
    })
public final class JUnitMagic implements Magic {
  private static final List<String> IMPORTS =
      List.of(
          "org.junit.jupiter.api.*",
          "org.junit.jupiter.api.io.*",
          "org.junit.jupiter.params.*",
          "org.junit.jupiter.params.provider.*",
          "static org.junit.jupiter.api.Assertions.*",
          // By name, so that no class of the code under test can stand in for them.
          "org.junit.jupiter.api.Test",
          "org.junit.jupiter.api.Assertions",
          TaskDriver.class.getName(),
          Emitted.class.getName());
  private static final Pattern JUNIT_4 =
      Pattern.compile("\\b(org\\.junit\\.(\\*|[A-Z]\\w*)|junit\\.framework\\.\\w*)");
  private static final Pattern JUNIT_5 =
      Pattern.compile("org[./](junit[./](jupiter|platform)|opentest4j)[./].*");

  private final Workbench bench;

  public JUnitMagic(Workbench bench) {
    this.bench = bench;
  }

  @Override
  public void run(Call call) throws Exception {
    Nbgrader.unlessUnanswered(call, () -> test(call));
  }

  private void test(Call call) throws Exception {
    refuseJUnit4(call);
    List<Unit> units = Workbench.split(call).stream().map(unit -> unit.importing(IMPORTS)).toList();
    if (units.isEmpty()) {
      throw new UserError("Tests stand in a class. Put class SomeTest { above them, and } below.");
    }
    NotebookCode code = withOurJUnit(call.notebook().code());
    Selection selection = new Selection(bench.kept().asSubjects(), code);
    selection.add(units);
    Javac.Compiled compiled = selection.compile(bench.javac(), code);
    Program program = Program.of(compiled, List.of(), Map.of(), code, bench.jars());
    List<TestRun.Verdict> verdicts = new ArrayList<>();
    new JobOptions()
        .run(
            call,
            jobs -> {
              JoinedStreams.in(Run.of(jobs).scope());
              program.run(
                  Run.of(jobs),
                  loader -> {
                    loader.setDefaultAssertionStatus(true);
                    List<Class<?>> classes = new ArrayList<>();
                    for (Unit unit : units) {
                      classes.add(Class.forName(unit.qualifiedName(), false, loader));
                    }
                    verdicts.addAll(TestRun.of(classes, thrown -> program.explain(thrown, loader)));
                    // A test that has timed out may still be looping.
                    Scope.find(ProgramThreads.class).ifPresent(ProgramThreads::close);
                  });
            });
    if (verdicts.isEmpty()) {
      throw new UserError("This cell has no test. Put @Test before each method that is one.");
    }
    call.notebook().show(TestsView.of(verdicts).output());
    TestsView.failure(verdicts)
        .ifPresent(
            text -> {
              throw new UserError(text);
            });
  }

  /** Its tests would be passed over, and the rest would seem to be all. */
  private static void refuseJUnit4(Call call) {
    Origin cell = Origin.of("this cell", call.body(), call.bodyLine());
    Matcher old = JUNIT_4.matcher(Masked.of(cell.text()).bare());
    if (old.find()) {
      throw new UserError(
          cell.report(cell.lineAt(old.start()), "this is JUnit 4, and %%junit runs JUnit 5")
              + "\nRemove the imports of JUnit: @Test and assertEquals need none. Write @BeforeEach for @Before, and an assertion's message last.");
    }
  }

  /**
   * JUnit knows a test by its own annotations, so a version that the notebook has added is passed
   * over.
   */
  private static NotebookCode withOurJUnit(NotebookCode code) {
    ClassLoader kernel = JUnitMagic.class.getClassLoader();
    ClassLoader loader =
        new ClassLoader(code.loader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            return JUNIT_5.matcher(name).matches()
                ? kernel.loadClass(name)
                : super.loadClass(name, resolve);
          }

          @Override
          public @Nullable URL getResource(String name) {
            return JUNIT_5.matcher(name).matches()
                ? kernel.getResource(name)
                : super.getResource(name);
          }
        };
    return new NotebookCode(loader, code.libraries(), code.classes(), code.types(), code.sources());
  }
}
