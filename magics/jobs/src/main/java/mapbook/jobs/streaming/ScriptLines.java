package mapbook.jobs.streaming;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mapbook.usercode.source.Origin;

/**
 * Where the scripts of a job stand in their cell. An interpreter counts from the top of its own.
 *
 * @param firstLines the line of the cell on which each script starts
 */
public record ScriptLines(Origin cell, Map<Phase, Integer> firstLines) {
  /** For scripts in files, whose lines are their own. */
  public static final ScriptLines OF_FILES = new ScriptLines(new Origin("", ""), Map.of());

  /** How Python, Node, Ruby, Perl, PHP and the shells name a line of a script. */
  private static final Pattern PLACE =
      Pattern.compile(
          "(?:File \")?(?<![\\w./-])(?:[\\w./-]*/)?(mapper|combiner|reducer)(?:\", line |:? (?:on )?line |: ?)(\\d{1,6})(?::\\d+)?");

  private static final Pattern CAUSE = Pattern.compile("(?m)^[\\w.]*(Error|Exception)\\b.*");

  /**
   * A script's complaint, led by its cause at the cell's line; empty if it names no line of the
   * cell.
   */
  Optional<String> explain(String stderr) {
    List<Integer> lines =
        PLACE.matcher(stderr).results().map(this::line).flatMap(Optional::stream).toList();
    if (lines.isEmpty()) {
      return Optional.empty();
    }
    // Python prints the innermost call last, and the others first.
    boolean python = stderr.contains("File \"");
    int line = lines.get(python ? lines.size() - 1 : 0);
    String renumbered =
        PLACE
            .matcher(stderr)
            .replaceAll(
                place ->
                    Matcher.quoteReplacement(
                        line(place)
                            .map(at -> "line " + at + " of this cell")
                            .orElse(place.group())));
    Optional<String> cause =
        CAUSE
            .matcher(renumbered)
            .results()
            .map(MatchResult::group)
            .reduce((first, later) -> python ? later : first);
    if (cause.isEmpty()) {
      return Optional.of(cell.report(line, "the script failed") + "\n" + renumbered);
    }
    List<String> report = new ArrayList<>(List.of(cell.report(line, cause.get())));
    IntStream.range(0, lines.size())
        .map(i -> lines.get(python ? lines.size() - 1 - i : i))
        .distinct()
        .skip(1)
        .limit(3)
        .forEach(caller -> report.add("called from line " + caller + " of this cell"));
    String printed =
        stderr
            .lines()
            .takeWhile(text -> !text.startsWith("Traceback (") && !PLACE.matcher(text).find())
            .collect(Collectors.joining("\n"))
            .strip();
    if (!printed.isEmpty()) {
      report.add("Before that it printed:\n" + printed.indent(4).stripTrailing());
    }
    return Optional.of(String.join("\n", report));
  }

  private Optional<Integer> line(MatchResult place) {
    return Optional.ofNullable(
            firstLines.get(Phase.valueOf(place.group(1).toUpperCase(Locale.ROOT))))
        .map(first -> first + Integer.parseInt(place.group(2)) - 1);
  }
}
