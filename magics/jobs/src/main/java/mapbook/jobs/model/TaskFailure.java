package mapbook.jobs.model;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import mapbook.tasks.program.FailedRecord;
import mapbook.usercode.errors.Thrown;

/**
 * Why a job failed, as text, which is all that a cluster gives.
 *
 * @param trace a stack trace as Java prints it, or a cluster's diagnostics
 * @param stderr the end of what the task wrote to standard error, where the engine has it
 */
public record TaskFailure(String trace, String stderr) {
  private static final Pattern RECORD =
      Pattern.compile("Suppressed: " + Pattern.quote(FailedRecord.class.getName()) + ": (.*)");

  /** A sentence on the record at which the task failed, if that is known. */
  public Optional<String> record() {
    return RECORD.matcher(trace).results().map(found -> found.group(1)).findFirst();
  }

  public static TaskFailure of(Throwable thrown) {
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    return new TaskFailure(trace.toString(), "");
  }

  /** The exception and its causes, outermost first; empty if the text is no stack trace. */
  public List<Thrown> causes() {
    return Thrown.parse(trace);
  }
}
