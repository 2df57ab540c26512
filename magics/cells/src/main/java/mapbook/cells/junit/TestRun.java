package mapbook.cells.junit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mapbook.cells.magic.Nbgrader;
import mapbook.usercode.scope.Halt;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs test classes on JUnit Jupiter, and on nothing that the class path would add to it. */
final class TestRun implements TestExecutionListener {
  private static final Map<String, String> SETTINGS =
      Map.of(
          // A test that is private or static would be passed over in silence.
          "junit.platform.discovery.issue.severity.critical", "WARNING",
          "junit.jupiter.execution.timeout.thread.mode.default", "SEPARATE_THREAD",
          "junit.jupiter.testmethod.order.default",
              "org.junit.jupiter.api.MethodOrderer$MethodName");

  enum State {
    PASSED,
    FAILED,
    SKIPPED
  }

  /** How a test ended, and why unless it passed. */
  record Verdict(String name, State state, String reason) {}

  private final Function<Throwable, String> explainer;
  private final List<Verdict> verdicts = new CopyOnWriteArrayList<>();
  private final Map<String, String> names = new HashMap<>();

  private TestRun(Function<Throwable, String> explainer) {
    this.explainer = explainer;
  }

  static List<Verdict> of(List<Class<?>> classes, Function<Throwable, String> explainer) {
    TestRun run = new TestRun(explainer);
    LauncherConfig config =
        LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableLauncherSessionListenerAutoRegistration(false)
            .enableLauncherDiscoveryListenerAutoRegistration(false)
            .enablePostDiscoveryFilterAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine())
            .build();
    LauncherFactory.create(config)
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .enableImplicitConfigurationParameters(false)
                .configurationParameters(SETTINGS)
                .selectors(
                    classes.stream()
                        .flatMap(TestRun::withMembers)
                        .map(DiscoverySelectors::selectClass)
                        .toList())
                .build(),
            run);
    return run.verdicts;
  }

  private static Stream<Class<?>> withMembers(Class<?> type) {
    return Stream.concat(
        Stream.of(type), Stream.of(type.getDeclaredClasses()).flatMap(TestRun::withMembers));
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    names.put(test.getUniqueId(), name(test));
  }

  /** The engine and the outermost class go without saying. */
  private String name(TestIdentifier test) {
    String own = test.getDisplayName().replaceFirst("(?<=\\w)\\([\\w, ]*\\)$", "");
    return test.getUniqueIdObject().getSegments().size() <= 3
        ? own
        : names.get(test.getParentId().orElseThrow()) + " " + own;
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    verdicts.add(
        new Verdict(
            name(test), State.SKIPPED, reason.endsWith("is @Disabled") ? "disabled" : reason));
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    Optional<Throwable> thrown = result.getThrowable();
    if (thrown.isEmpty() && !test.isTest()) {
      return;
    }
    // A test that gives up has earned no marks.
    boolean skipped =
        result.getStatus() == TestExecutionResult.Status.ABORTED && !Nbgrader.isMarking();
    verdicts.add(
        new Verdict(
            name(test),
            thrown.isEmpty() ? State.PASSED : skipped ? State.SKIPPED : State.FAILED,
            thrown.map(this::reason).orElse("")));
  }

  private String reason(Throwable thrown) {
    if (thrown instanceof Halt.Halted || thrown instanceof InterruptedException) {
      return "Interrupted";
    }
    if (thrown.getClass().getSimpleName().equals("DiscoveryIssueException")) {
      return String.valueOf(thrown.getMessage())
          .lines()
          .filter(line -> line.contains("[WARNING]") || line.contains("[ERROR]"))
          .map(line -> line.replaceFirst(".*?\\] ", ""))
          .collect(Collectors.joining("\n"));
    }
    Throwable told = thrown;
    if (thrown instanceof AssertionError && thrown.getMessage() != null) {
      // What was expected says more than the root cause, by which a failure is otherwise told.
      told = new AssertionError(thrown.getMessage().strip());
      told.setStackTrace(thrown.getStackTrace());
    }
    return explainer
        .apply(told)
        .replaceFirst("(?<=: )(org\\.opentest4j\\.)?Assertion(Failed)?Error: ", "");
  }
}
