package mapbook.cells.check;

import static j2html.TagCreator.b;
import static j2html.TagCreator.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import mapbook.api.Call;
import mapbook.api.Magic;
import mapbook.api.Notebook;
import mapbook.api.Output;
import mapbook.api.UserError;
import mapbook.cells.magic.Nbgrader;
import mapbook.cells.results.Results;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "%check",
    description =
        "Checks the answer to an exercise. A wrong or missing one fails the cell only under nbgrader, or with --strict.",
    footer = "%check counts --row whale=2 --no-row Whale --hint 'Fold the case with -i.'")
public final class CheckMagic implements Magic {
  @Parameters(paramLabel = "NAME", description = "The variable that holds the answer.")
  private String name = "";

  @Option(names = "--equals", paramLabel = "V", description = "It has this value.")
  private @Nullable String equals;

  @Option(names = "--rows", paramLabel = "N", description = "It has this many rows.")
  private @Nullable Long rows;

  @Option(names = "--row", paramLabel = "KEY=VALUE", description = "It has this row.")
  private List<String> wanted = new ArrayList<>();

  @Option(names = "--no-row", paramLabel = "KEY", description = "It has no row with this key.")
  private List<String> unwanted = new ArrayList<>();

  @Option(
      names = "--counter",
      paramLabel = "NAME=N",
      description = "Its job has this counter value; <, >, <= and >= work too.")
  private List<String> counters = new ArrayList<>();

  @Option(
      names = "--same-as",
      paramLabel = "OTHER",
      description = "It has the rows of another result or table, in any order.")
  private @Nullable String other;

  @Option(
      names = "--fingerprint",
      paramLabel = "CODE",
      description = "It has this fingerprint, which does not give the answer away.")
  private @Nullable String fingerprint;

  @Option(names = "--seal", description = "Prints the check with a right answer's fingerprint.")
  private boolean seal;

  @Option(names = "--hint", paramLabel = "TEXT", description = "Is shown with a wrong answer.")
  private @Nullable String hint;

  @Option(names = "--strict", description = "Fails the cell unless the answer is right.")
  private boolean strict;

  private interface Check extends Function<Answer, Optional<String>> {}

  private final Results results;

  public CheckMagic(Results results) {
    this.results = results;
  }

  @Override
  public void run(Call call) {
    Optional<Answer> answer = call.notebook().variable(name).map(value -> new Answer(name, value));
    if (seal) {
      requireCurrent(call, name);
      String code =
          answer
              .orElseThrow(() -> new UserError("There is no variable " + name + "."))
              .fingerprint()
              .code();
      call.notebook().show(Output.text("%check " + name + " --fingerprint " + code));
      return;
    }
    List<Check> checks = checks(call);
    if (answer.isEmpty()) {
      String how = "Put your answer into " + name + ", then run this cell again.";
      show(call, "unanswered", Look.ACCENT, "○ Not answered yet.", " " + how);
      return;
    }
    List<String> faults = new ArrayList<>();
    try {
      Stream.of(name, other)
          .filter(Objects::nonNull)
          .forEach(variable -> requireCurrent(call, variable));
      checks.forEach(check -> check.apply(answer.get()).ifPresent(faults::add));
    } catch (UserError unfit) {
      faults.add(String.valueOf(unfit.getMessage()));
    }
    if (faults.isEmpty()) {
      show(call, "right", Look.GOOD, "✓ Correct.", "");
    } else {
      String lead = faults.size() == 1 ? " " : "\n• ";
      String help = hint == null ? "" : "\nHint: " + hint;
      show(call, "wrong", Look.WARM, "✗ Not yet.", lead + String.join(lead, faults) + help);
    }
  }

  private static void requireCurrent(Call call, String variable) {
    if (call.notebook().isOutdated(variable)) {
      throw Notebook.outdated(variable);
    }
  }

  /** A mistake in the check itself is the author's, and fails the cell. */
  private List<Check> checks(Call call) {
    List<Check> checks = new ArrayList<>();
    Optional.ofNullable(equals).ifPresent(value -> checks.add(answer -> answer.isEqualTo(value)));
    Optional.ofNullable(rows).ifPresent(count -> checks.add(answer -> answer.hasRows(count)));
    for (String row : wanted) {
      int at = row.indexOf('=', 1);
      if (at < 0) {
        throw new UserError("--row takes KEY=VALUE, such as whale=2, not " + row + ".");
      }
      checks.add(answer -> answer.hasRow(row.substring(0, at), row.substring(at + 1)));
    }
    unwanted.forEach(key -> checks.add(answer -> answer.hasNoRow(key)));
    for (String bound : counters) {
      if (!Answer.BOUND.matcher(bound).matches()) {
        throw new UserError(
            "--counter takes a bound such as SPILLED_RECORDS<100, not " + bound + ".");
      }
      checks.add(answer -> answer.hasCounter(bound));
    }
    String otherName = other;
    if (otherName != null) {
      // The other may be an earlier exercise, as yet unsolved.
      checks.add(answer -> answer.isSameAs(otherName, results.table(call.notebook(), otherName)));
    }
    Optional.ofNullable(fingerprint)
        .ifPresent(code -> checks.add(answer -> answer.hasFingerprint(code)));
    if (checks.isEmpty()) {
      throw new UserError(
          "Say what to check, such as --equals 42 or --row whale=2.  --help lists the choices.");
    }
    return checks;
  }

  /** The metadata lets a script mark a stack of notebooks. */
  private void show(Call call, String verdict, String colour, String headline, String detail) {
    Piece piece = new Piece(Look.callout(colour, b(headline), text(detail)), headline + detail);
    Map<String, Object> check = Map.of("check", Map.of("name", name, "verdict", verdict));
    // nbgrader gives full marks for any test cell that does not fail.
    boolean fails = !verdict.equals("right") && (strict || Nbgrader.isMarking());
    Output shown = fails ? Output.html("", "") : piece.output();
    call.notebook().show(new Output(shown.data(), Map.of("mapbook", check)));
    if (fails) {
      throw new UserError(headline + detail);
    }
  }
}
