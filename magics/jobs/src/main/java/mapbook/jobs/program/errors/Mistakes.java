package mapbook.jobs.program.errors;

import static mapbook.jobs.program.errors.Mistake.simple;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import mapbook.jobs.model.TaskFailure;
import mapbook.usercode.source.KnownLibraries;

/** Recognises the usual mistakes in the text of a stack trace. */
final class Mistakes {
  private static final String TYPE = "([\\w.$]+)";
  private static final String HADOOP_FRAME = "\\R\\s+at (?:\\S*/)?org\\.apache\\.hadoop\\.";
  private static final String EXIT = "scope\\.Exit: System\\.exit\\((-?\\d+)\\)";
  private static final String ARGUMENTS =
      "If the program needs arguments, put them on the magic's line, as in: -- INPUT OUTPUT";

  /** The mistake is made from what the pattern matched, and from the whole trace. */
  private record Rule(Pattern pattern, BiFunction<MatchResult, String, Mistake> mistake) {
    Rule(String pattern, BiFunction<MatchResult, String, Mistake> mistake) {
      this(Pattern.compile(pattern), mistake);
    }
  }

  private static final List<Rule> ANYWHERE =
      List.of(
          new Rule(
              "(?:ClassNotFoundException|NoClassDefFoundError): (?:Class )?([\\w$]+[./][\\w.$/]+)",
              Mistakes::missingClass),
          new Rule(
              "(?:Relative path in absolute URI: |No FileSystem for scheme \")([A-Za-z])[:\"](\\S*)",
              (m, trace) ->
                  new Mistake(
                      "the program names a path on the Windows drive %s:.".formatted(m.group(1)),
                      "Change it to a path on this machine, such as a folder beside the notebook.")),
          new Rule(
              "NoSuchMethodException: " + TYPE + "\\.<init>\\(\\)",
              (m, trace) ->
                  new Mistake(
                      "Hadoop cannot create a %s: it has no constructor without parameters."
                          .formatted(simple(m.group(1))),
                      "Add one. If the class is declared inside another, it must also be static.")));

  private static final List<Rule> IN_TASKS =
      List.of(
          new Rule(
              "Type mismatch in (key|value) from map: expected " + TYPE + ", received " + TYPE,
              Mistakes::mapOutput),
          new Rule(
              "wrong (key|value) class: (?:class )?" + TYPE + " is not (?:class )?" + TYPE,
              Mistakes::reduceOutput),
          new Rule(
              "ClassCastException: (?:class )?"
                  + TYPE
                  + " cannot be cast to (?:class )?"
                  + TYPE
                  + ".*\\R\\s+at \\S+\\.map\\(.*"
                  + HADOOP_FRAME
                  + "\\S+\\.run\\(",
              (m, trace) ->
                  new Mistake(
                      "the mapper takes a %s where its input gives it a %s."
                          .formatted(simple(m.group(2)), simple(m.group(1))),
                      "A Mapper's first two types are those of the job's input format. Lines of"
                          + " text need Mapper<LongWritable, Text, ...>.")),
          new Rule(
              "ClassCastException: (?:class )?(org\\.apache\\.hadoop\\.io\\.\\w+) cannot be cast to"
                  + " (?:class )?"
                  + TYPE
                  + ".*\\R\\s+at \\S+\\.reduce\\(",
              (m, trace) ->
                  new Mistake(
                      "the reducer takes a %s where the mapper emits a %s."
                          .formatted(simple(m.group(2)), simple(m.group(1))),
                      "A Reducer's first two types must be the Mapper's last two.")),
          new Rule(
              "Illegal partition for (.*) \\((-?\\d+)\\)",
              (m, trace) ->
                  new Mistake(
                      "the partitioner sent the key \"%s\" to reducer %s, which does not exist."
                          .formatted(m.group(1), m.group(2)),
                      "getPartition must return at least 0 and less than the number of reducers."
                          + " Fix it, or call job.setNumReduceTasks(N).")),
          new Rule(
              "EOFException.*(?:\\R\\s+at .*){0,8}?\\R\\s+at (?:\\S*/)?(?!org\\.apache\\.hadoop\\.)"
                  + TYPE
                  + "\\.readFields\\(",
              (m, trace) ->
                  new Mistake(
                      "%s.readFields reads more than its write has written."
                          .formatted(simple(m.group(1))),
                      "Both must handle the same fields, with the same types, in the same order.")),
          new Rule(
              "NoSuchMethodError: '?(?:\\S+ )?(java\\.[\\w.$]+)",
              (m, trace) ->
                  new Mistake(
                      "the cluster's Java is too old to have %s.".formatted(m.group(1)),
                      "Use only what Java 8 has in code that runs in tasks.")),
          new Rule(
              EXIT,
              (m, trace) ->
                  new Mistake(
                      "a task called System.exit(%s).".formatted(m.group(1)),
                      "That fails a job on any Hadoop. To skip a record, return instead.")));

  private Mistakes() {}

  static Optional<Mistake> ofTask(TaskFailure failure) {
    return first(IN_TASKS, failure).or(() -> first(ANYWHERE, failure));
  }

  /** The mistake for what was thrown in the driver's method of this name. */
  static Optional<Mistake> ofDriver(TaskFailure failure, String method) {
    Rule exit =
        new Rule(
            EXIT,
            (m, trace) -> new Mistake("the program ended with status " + m.group(1) + ".", ""));
    Rule arguments =
        new Rule(
            "ArrayIndexOutOfBoundsException: Index (\\d) out of bounds for length (\\d)\\R",
            (m, trace) -> new Mistake(m.group().strip(), ARGUMENTS));
    boolean inEntry = method.equals("main") || method.equals("run");
    return first(inEntry ? List.of(exit, arguments) : List.of(exit), failure)
        .or(() -> first(ANYWHERE, failure));
  }

  private static Optional<Mistake> first(List<Rule> rules, TaskFailure failure) {
    String trace = failure.trace();
    return rules.stream()
        .flatMap(
            rule ->
                rule.pattern().matcher(trace).results().map(m -> rule.mistake().apply(m, trace)))
        .findFirst();
  }

  private static Mistake missingClass(MatchResult match, String trace) {
    String type = match.group(1).replace('/', '.');
    return new Mistake("there is no class " + type + ".", KnownLibraries.advice(type));
  }

  private static Mistake mapOutput(MatchResult match, String trace) {
    String part = match.group(1);
    String emitted = simple(match.group(3));
    String cause =
        "Type mismatch in %s from map: the mapper emits %s, but the job expects %s."
            .formatted(part, emitted, simple(match.group(2)));
    boolean identity =
        Pattern.compile("hadoop\\.(mapreduce\\.Mapper|mapred\\.lib\\.IdentityMapper)\\.map\\(")
            .matcher(trace)
            .find();
    return new Mistake(
        cause,
        identity
            ? "No map method of yours ran, so the input passed through as it is. Call"
                + " setMapperClass with a class that overrides map."
            : "In the driver, call setMapOutput%sClass(%s.class) on the job."
                .formatted(capital(part), emitted));
  }

  private static Mistake reduceOutput(MatchResult match, String trace) {
    String part = match.group(1);
    String emitted = simple(match.group(2));
    String expected = simple(match.group(3));
    if (trace.contains("CombinerRunner") || trace.contains("shuffle.Combiner.collect")) {
      return new Mistake(
          "the combiner emits %s as its %s, but the mapper emits %s."
              .formatted(emitted, part, expected),
          "A combiner must emit the types that it takes. Remove setCombinerClass, or write a"
              + " combiner of its own.");
    }
    return new Mistake(
        "the job writes %s as its %s, but its output is declared as %s."
            .formatted(emitted, part, expected),
        "In the driver, call setOutput%sClass(%s.class) on the job."
            .formatted(capital(part), emitted));
  }

  private static String capital(String part) {
    return part.equals("key") ? "Key" : "Value";
  }
}
