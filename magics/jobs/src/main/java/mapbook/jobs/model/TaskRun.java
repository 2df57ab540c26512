package mapbook.jobs.model;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One map or reduce task that has started.
 *
 * @param index the number of its split or partition, from 0
 * @param counters complete once it has succeeded
 * @param attempts in the order of their start; at least one
 */
public record TaskRun(Phase phase, int index, JobCounters counters, List<AttemptRun> attempts) {

  /** The kind of a task. */
  public enum Phase {
    MAP,
    REDUCE;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** How an attempt stands. Only a failed one counts against the task's limit. */
  public enum Outcome {
    RUNNING,
    SUCCEEDED,
    FAILED,
    KILLED
  }

  /**
   * One run of a task.
   *
   * @param ended null while it runs
   * @param node where it ran; empty if that is the kernel, or not known
   * @param reason why it failed or was killed, in a few words; may be empty
   */
  public record AttemptRun(
      Instant started, @Nullable Instant ended, Outcome outcome, String node, String reason) {
    private static final Pattern THROWN = Pattern.compile("\\b[A-Z]\\w*(Exception|Error)\\b");

    /** From Hadoop's words on an attempt. It gives no message, which might hold a secret. */
    public static String reasonIn(String diagnostics) {
      String words = diagnostics.lines().findFirst().orElse("");
      Optional<String> thrown = THROWN.matcher(words).results().map(MatchResult::group).findFirst();
      if (thrown.isPresent()) {
        return thrown.get();
      }
      if (diagnostics.contains("unusable node") || diagnostics.contains("*lost* node")) {
        return "its node was lost";
      }
      if (diagnostics.contains("Speculation: ")) {
        return "another attempt was faster";
      }
      if (diagnostics.contains("fetch failure")) {
        return "its output could not be fetched";
      }
      if (diagnostics.contains("preempted")) {
        return "it made room for others";
      }
      return words.toLowerCase(Locale.ROOT).contains("timed out") ? "timed out" : "";
    }
  }

  /** The attempt that has succeeded, or else the latest. */
  public AttemptRun decisive() {
    return attempts.stream()
        .filter(attempt -> attempt.outcome == Outcome.SUCCEEDED)
        .findFirst()
        .orElse(attempts.get(attempts.size() - 1));
  }

  public Instant started() {
    return decisive().started;
  }

  /** Null until it has succeeded. */
  public @Nullable Instant finished() {
    return decisive().outcome == Outcome.SUCCEEDED ? decisive().ended : null;
  }

  /** The attempts that failed or were killed. */
  public List<AttemptRun> failures() {
    return attempts.stream()
        .filter(attempt -> attempt.outcome == Outcome.FAILED || attempt.outcome == Outcome.KILLED)
        .toList();
  }
}
