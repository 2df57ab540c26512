package mapbook.jobs.streaming;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mapbook.jobs.model.TaskFailure;

/** Words the failure of a script, where Hadoop gives only its exit status. */
final class ScriptFailure {
  private static final int LINES = 25;
  private static final Pattern STATUS = Pattern.compile("subprocess failed with code (\\d+)");

  /** How env, a shell and Java each say that a program is missing. */
  private static final Pattern MISSING =
      Pattern.compile(
          "env: \\W*([\\w.+-]+)\\W*: No such file"
              + "|([^\\s:]+): bad interpreter"
              + "|([^\\s:]+): (?:command )?not found"
              + "|Cannot run program \"([^\"]+)\"");

  private ScriptFailure() {}

  static Optional<String> explain(
      TaskFailure failure, Map<String, Script> shipped, ScriptLines lines) {
    String trace = failure.trace();
    if (!trace.contains("org.apache.hadoop.streaming.Pipe")) {
      return Optional.empty();
    }
    String script =
        trace.contains("Combiner")
            ? "combiner"
            : trace.contains("PipeReducer") ? "reducer" : "mapper";
    Matcher status = STATUS.matcher(trace);
    boolean exited = status.find();
    Matcher missing = MISSING.matcher(failure.stderr() + "\n" + trace);
    if ((!exited || status.group(1).matches("12[67]")) && missing.find()) {
      return Optional.of(missing(script, missing, shipped));
    }
    if (exited) {
      String stderr = tail(failure.stderr());
      String ending = "The %s ended with status %s".formatted(script, status.group(1));
      String record = failure.record().map(text -> "\n" + text).orElse("");
      return Optional.of(
          lines
              .explain(stderr)
              .map(cause -> cause + record + "\n" + ending + ".")
              .orElse(
                  ending
                      + (stderr.isEmpty() ? " and printed no error." : ":\n" + stderr)
                      + record));
    }
    return trace.contains("Broken pipe") || trace.contains("Stream closed")
        ? Optional.of(
            "The " + script + " ended before it had read all of its input. Let it read to the end.")
        : Optional.empty();
  }

  private static String missing(String script, Matcher found, Map<String, Script> shipped) {
    String program = "";
    for (int group = 1; program.isEmpty(); group++) {
      program = found.group(group) == null ? "" : found.group(group);
    }
    // For a script whose interpreter is missing, the system names the script.
    String name = program.substring(program.lastIndexOf('/') + 1);
    Optional<String> interpreter =
        Optional.ofNullable(shipped.get(name)).flatMap(Script::interpreter);
    if (interpreter.isPresent()) {
      program = interpreter.get();
    } else if (Script.isName(name)) {
      return "The %s needs the script %s, which is not among the job's files. Check its path, or ship it with -files."
          .formatted(script, program);
    }
    String advice =
        program.endsWith("python")
            ? "Most systems call it python3."
            : "Install it, or correct the command or the script's #! line.";
    return "The %s needs %s, which is not installed or not on the PATH. %s"
        .formatted(script, program, advice);
  }

  private static String tail(String stderr) {
    List<String> lines = stderr.lines().filter(line -> !line.startsWith("reporter:")).toList();
    return String.join("\n", lines.subList(Math.max(0, lines.size() - LINES), lines.size()))
        .strip();
  }
}
