package mapbook.cells.streaming;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mapbook.api.UserError;
import mapbook.jobs.streaming.Phase;

/** Divides the body of {@code %%streaming} into its scripts. */
final class ScriptCell {
  private static final Pattern DIVIDER = Pattern.compile("-{3,}\\h*(\\p{Alpha}+)\\h*-*\\h*");
  private static final Pattern FIRST_LINE = Pattern.compile("\\ufeff?[\\s\\u00a0]*#!");

  private ScriptCell() {}

  /** The line of the cell on which each script starts. */
  static Map<Phase, Integer> firstLines(String body, int bodyLine) {
    Map<Phase, Integer> first = new EnumMap<>(Phase.class);
    List<String> lines = body.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher divider = DIVIDER.matcher(lines.get(i));
      if (divider.matches()) {
        first.put(phase(divider.group(1)), bodyLine + i + 1);
      }
    }
    return first;
  }

  static Map<Phase, String> scripts(String body) {
    Map<Phase, StringBuilder> parts = new EnumMap<>(Phase.class);
    StringBuilder part = null;
    for (String line : body.lines().toList()) {
      Matcher divider = DIVIDER.matcher(line);
      if (divider.matches()) {
        part = new StringBuilder();
        if (parts.put(phase(divider.group(1)), part) != null) {
          throw new UserError("This cell has two lines " + line.strip() + ". Keep one.");
        }
      } else if (part != null) {
        part.append(line).append('\n');
      } else if (!line.isBlank()) {
        throw new UserError("Put the line --- mapper above the first script.");
      }
    }
    if (!parts.containsKey(Phase.MAPPER)) {
      throw new UserError("%%streaming needs a line --- mapper, with a script below it.");
    }
    Map<Phase, String> scripts = new EnumMap<>(Phase.class);
    parts.forEach((phase, text) -> scripts.put(phase, script(phase, text.toString())));
    return scripts;
  }

  private static Phase phase(String name) {
    try {
      return Phase.valueOf(name.toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw new UserError(
          "--- " + name + " is no part of a job. Write --- mapper, --- combiner or --- reducer.",
          e);
    }
  }

  private static String script(Phase phase, String script) {
    if (!FIRST_LINE.matcher(script).lookingAt()) {
      throw new UserError(
          "The %s must start with a line that names its language, such as #!/usr/bin/env python3"
              .formatted(phase));
    }
    return script;
  }
}
