package mapbook.usercode.scope;

import java.util.ArrayList;
import java.util.List;

/** What HotSpot's compilers are told. They affect only speed. */
public final class CompilerFlags {
  /**
   * Tight loops of our tasks. Inlined, they run out of registers, and are compiled again with each
   * caller.
   */
  public static final List<String> COMPILED_ALONE =
      List.of(
          "text.BlockReader::nextKeyValue",
          "text.Utf8::isSurelyPlain",
          "text.Utf8::plainLineFeeds",
          "text.Utf8::surveyAny",
          "text.Utf8::skipCommon",
          "text.Utf8::skipValid",
          "grep.ProbeFinder::skipBy*",
          "grep.ShiftFinder::find",
          "grep.Automaton::verdict",
          "grep.Automaton::learn",
          "grep.Alphabet::learn",
          "grep.Locator::find",
          "grep.Sweep::follow",
          "table.lines.JsonRows::object",
          "table.lines.AccessLogFormat$Entry::read",
          "shuffle.RecentRecords::sift",
          "wordcount.CountingMapper::tokenMask",
          "count.Counts::addAll",
          "count.ShortKeys::*Home*",
          "count.LongKeys::addAll",
          "count.LongKeys::touch*",
          "count.LongKeys::guessPlaces",
          "count.LongKeys::find");

  /** Of our tasks' code, these have much that runs once a task or block. */
  private static final List<String> SELDOM_RUN =
      List.of(
          "shuffle.*::*",
          "format.*::*",
          "text.BlockReader::*",
          "text.Range*::*",
          "grep.BlockMappers*::run");

  /**
   * By default the optimising compiler takes a core for code that runs once a task, while the loops
   * over records wait for it.
   */
  private static final List<String> OPTIMISE_LATE =
      List.of(
          "-XX:Tier4InvocationThreshold=100000",
          "-XX:Tier4CompileThreshold=200000",
          "-XX:Tier4BackEdgeThreshold=200000");

  private CompilerFlags() {}

  /** For a JVM that lives for seconds, and would spend much of them on inlining large methods. */
  public static String ofOneTask() {
    return String.join(" ", OPTIMISE_LATE) + " -XX:FreqInlineSize=100";
  }

  static List<String> all() {
    List<String> flags = new ArrayList<>(OPTIMISE_LATE);
    flags.addAll(
        List.of(
            "-XX:CompileCommand=quiet",
            // Hadoop's code for each task is worth it after a few thousand tasks.
            "-XX:CompileCommand=CompileThresholdScaling,org.apache.hadoop.*::*,0.4",
            // Our own loops need not wait as long.
            "-XX:CompileCommand=CompileThresholdScaling,mapbook.tasks.*::*,0.05"));
    SELDOM_RUN.forEach(
        code ->
            flags.add("-XX:CompileCommand=CompileThresholdScaling,mapbook.tasks." + code + ",1.0"));
    COMPILED_ALONE.forEach(
        loop -> flags.add("-XX:CompileCommand=dontinline,mapbook.tasks." + loop));
    return flags;
  }
}
