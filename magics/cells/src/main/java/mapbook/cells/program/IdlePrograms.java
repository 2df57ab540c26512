package mapbook.cells.program;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import mapbook.usercode.source.Origin;
import mapbook.usercode.source.Selection;
import mapbook.usercode.source.TopLevelTypes;
import mapbook.usercode.source.Unit;

/** Speaks up where a program would otherwise show nothing at all. */
public final class IdlePrograms {
  private static final String UNSUBMITTED =
      "The program ended without submitting its job. Once the job is set up, let main call:\n    ";

  private IdlePrograms() {}

  /** For a plain cell that declares a whole program. */
  public static Optional<String> declared(Origin cell) {
    List<Unit> units = TopLevelTypes.split(cell);
    Optional<Unit> driver = units.stream().filter(Unit::isDriver).findFirst();
    if (driver.isPresent()) {
      return Optional.of(
          driver.get().simpleName()
              + " is declared, but its main has not run. To run it, put this line at the top of the cell, with your own paths:\n    %%mapreduce -- INPUT OUTPUT");
    }
    boolean whole =
        Stream.of("Mapper", "Reducer")
            .allMatch(
                base ->
                    units.stream()
                        .anyMatch(
                            unit ->
                                unit.names().stream().anyMatch(name -> name.endsWith(base))
                                    && unit.mentions("extends")));
    return whole
        ? Optional.of(
            "These classes are declared, but no job has run. To run them, put this line at the top of the cell, with your own path:\n    %%mapreduce --input INPUT")
        : Optional.empty();
  }

  /** For a main that has run no job, unless it has nothing to do with jobs. */
  static Optional<String> unsubmitted(Selection program) {
    if (Stream.of("waitForCompletion", "submit", "runJob", "JobControl")
        .anyMatch(program::namedMentions)) {
      return Optional.of(
          "The program ended before it submitted a job. Check its arguments, which follow --, and that main reaches the line that submits.");
    }
    if (Stream.of("Job.getInstance", "new Job(").anyMatch(program::namedMentions)) {
      return Optional.of(UNSUBMITTED + "System.exit(job.waitForCompletion(true) ? 0 : 1);");
    }
    if (program.namedMentions("new JobConf(")) {
      return Optional.of(UNSUBMITTED + "JobClient.runJob(conf);");
    }
    return program.namedMentions("Mapper")
        ? Optional.of(
            "The program's main runs no job. To have one built from its classes, put --mapper CLASS --input PATH on the first line, in place of any -- and arguments.")
        : Optional.empty();
  }
}
