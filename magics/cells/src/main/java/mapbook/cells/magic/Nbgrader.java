package mapbook.cells.magic;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mapbook.api.Call;
import mapbook.api.UserError;

/**
 * What Mapbook knows of nbgrader: when it is marking, and the comments that it reads and writes.
 */
public final class Nbgrader {
  /** Read once, since a cell can change the environment. */
  private static final boolean MARKING = System.getenv("NBGRADER_EXECUTION") != null;

  private static final String STUB = "YOUR CODE HERE";
  private static final Pattern MARKER =
      Pattern.compile(
          "(?m)^\\h*(?://+|#+|--)\\h*(?:(?:BEGIN|END) (?:SOLUTION|HIDDEN TESTS)|"
              + STUB
              + ")\\h*$");
  private static final Pattern COMMENT = Pattern.compile("\\h*((//|#(?!!)|--(?!-)).*)?");
  private static final Pattern OPENS =
      Pattern.compile(".*[{(:]\\h*(\\h(//|#).*)?|#!.*|---.*|\\h*import .*");
  private static final Pattern CLOSES = Pattern.compile("\\h*([})]|---).*");

  /** A clause of SQL or a block of the shell with nothing in it. */
  private static final Pattern HOLLOW =
      Pattern.compile(
          "(?i).*\\b(select|from|where|do|then)\\h*\\n\\h*((from|group by|order by|done|fi)\\b.*)?");

  private Nbgrader() {}

  /** A magic's work on its body. */
  @FunctionalInterface
  public interface Work {
    void run() throws Exception;
  }

  public static boolean isMarking() {
    return MARKING;
  }

  /** nbgrader writes Java's comments into every cell, whatever language its body is in. */
  public static String withoutMarkers(String body) {
    return MARKER.matcher(body).replaceAll("");
  }

  /**
   * Does the work, unless a place for an answer is still empty. Students often leave the comment
   * beside their answer, so by itself it proves nothing.
   */
  public static void unlessUnanswered(Call call, Work work) throws Exception {
    List<String> lines = call.body().lines().toList();
    int[] stubs =
        IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).contains(STUB) && MARKER.matcher(lines.get(i)).matches())
            .toArray();
    for (int stub : stubs) {
      if (isEmpty(lines, stub)) {
        throw new UserError(
            "Not answered yet. Line %d of this cell says %s: write your code in its place."
                .formatted(call.bodyLine() + stub, STUB));
      }
    }
    try {
      work.run();
    } catch (UserError e) {
      throw stubs.length == 0
          ? e
          : new UserError(
              "%s\nLine %d of this cell still says %s. Is your answer there yet?"
                  .formatted(e.getMessage(), call.bodyLine() + stubs[0], STUB),
              e);
    }
  }

  private static boolean isEmpty(List<String> lines, int stub) {
    Optional<String> above = code(lines.subList(0, stub)).reduce((first, second) -> second);
    Optional<String> below = code(lines.subList(stub + 1, lines.size())).findFirst();
    int indent = indent(lines.get(stub));
    if (HOLLOW.matcher(above.orElse("") + "\n" + below.orElse("")).matches()) {
      return true;
    }
    // In Python the block ends where the indentation does, and an answer may stand further left
    // than its comment.
    return above.map(line -> OPENS.matcher(line).matches()).orElse(true)
        && below
            .map(
                line ->
                    CLOSES.matcher(line).matches()
                        || above
                            .filter(
                                opener ->
                                    opener.strip().endsWith(":")
                                        && indent(line) <= indent(opener)
                                        && indent(opener) < indent)
                            .isPresent())
            .orElse(true);
  }

  private static Stream<String> code(List<String> lines) {
    return lines.stream().filter(line -> !COMMENT.matcher(line).matches());
  }

  private static int indent(String line) {
    return line.length() - line.stripLeading().length();
  }
}
