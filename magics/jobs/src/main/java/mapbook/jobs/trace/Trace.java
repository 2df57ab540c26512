package mapbook.jobs.trace;

import static org.apache.hadoop.mapreduce.TaskCounter.COMBINE_OUTPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_OUTPUT_RECORDS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import mapbook.jobs.model.JobSnapshot;
import mapbook.tasks.trace.Pair;
import mapbook.tasks.trace.Recorder;
import mapbook.tasks.trace.Step;
import mapbook.tasks.trace.TaskLog;
import mapbook.tasks.trace.Texts;
import org.jspecify.annotations.Nullable;

/**
 * The records of a job that are worth showing: all of a small job, or those of a few keys.
 *
 * @param named the key that the user asked for
 * @param keys those that are followed; empty if the trace is whole
 * @param elsewhere how often the mappers that are not shown emitted each of them, if all have told
 */
public record Trace(
    JobSnapshot job,
    boolean whole,
    @Nullable String named,
    Set<String> keys,
    List<Lane> maps,
    Optional<Map<String, OptionalLong>> elsewhere,
    List<Lane> combines,
    List<Lane> reduces) {
  private static final int WHOLE_RECORDS = 40;
  private static final int WHOLE_CHARACTERS = 20_000;
  private static final int MAP_STEPS = 4;
  private static final int GROUPS = 12;
  private static final int OTHER_GROUPS = 2;
  private static final int LOOSE_PAIRS = 12;

  /**
   * What is shown of one task.
   *
   * @param calls how many calls of map or reduce it made in all
   * @param loose output that belongs to no one call, of {@code looseCount} pairs in all
   * @param emitted how often a mapper emitted each followed key, where that is known; it lacks
   *     those that it never did
   * @param largest a reducer's group with the most values
   */
  public record Lane(
      int task,
      String split,
      long calls,
      List<Step> steps,
      List<Pair> loose,
      long looseCount,
      Map<String, OptionalLong> emitted,
      Step largest) {
    Lane counting(Map<String, OptionalLong> counts) {
      return new Lane(task, split, calls, steps, loose, looseCount, counts, largest);
    }
  }

  static Trace of(
      JobSnapshot job,
      @Nullable String named,
      List<TaskLog> maps,
      List<TaskLog> combines,
      List<TaskLog> reduces) {
    if (named == null
        && isSmall(job)
        && characters(maps) + characters(combines) + characters(reduces) <= WHOLE_CHARACTERS) {
      return new Trace(
          job,
          true,
          null,
          Set.of(),
          all(maps),
          Optional.empty(),
          joined(all(combines), Recorder.WHOLE_PAIRS),
          all(reduces));
    }
    List<TaskLog> telling = maps.stream().filter(log -> !log.emitted.isEmpty()).toList();
    List<TaskLog> shown =
        (named == null ? maps : telling).stream().limit(Recorder.SAMPLED_SPLITS).toList();
    Set<String> keys = new LinkedHashSet<>(named == null ? List.of() : List.of(Texts.of(named)));
    shown.forEach(log -> keys.addAll(log.emitted));
    List<TaskLog> theirCombines =
        combines.stream().filter(log -> shown.stream().anyMatch(m -> m.task == log.task)).toList();
    List<Lane> groups =
        shown.isEmpty() && followed(reduces, keys).isEmpty()
            ? List.of()
            : reduces.stream().map(log -> reducer(log, keys)).toList();
    List<TaskLog> others = maps.stream().filter(log -> !shown.contains(log)).toList();
    return new Trace(
        job,
        false,
        named,
        keys,
        // A script's first lines go with its first output, whatever the keys.
        shown.stream()
            .map(
                log ->
                    sample(log, named == null ? Set.of() : keys, MAP_STEPS)
                        .counting(counts(List.of(log), keys)))
            .toList(),
        maps.size() == job.plan().maps() ? Optional.of(counts(others, keys)) : Optional.empty(),
        joined(followed(theirCombines, keys), GROUPS),
        groups);
  }

  /** One that got none of the followed keys shows its first groups. */
  private static Lane reducer(TaskLog log, Set<String> keys) {
    return sample(
        log, keys, log.steps.stream().anyMatch(step -> step.followed) ? GROUPS : OTHER_GROUPS);
  }

  private static Map<String, OptionalLong> counts(List<TaskLog> maps, Set<String> keys) {
    Map<String, OptionalLong> counts = new LinkedHashMap<>();
    for (String key : keys) {
      List<OptionalLong> each = maps.stream().map(log -> log.count(key)).toList();
      long sum = each.stream().mapToLong(count -> count.orElse(0)).sum();
      if (each.contains(OptionalLong.empty())) {
        counts.put(key, OptionalLong.empty());
      } else if (sum > 0) {
        counts.put(key, OptionalLong.of(sum));
      }
    }
    return counts;
  }

  private static boolean isSmall(JobSnapshot job) {
    return Math.max(job.plan().maps(), job.plan().reduces()) <= Recorder.WHOLE_TASKS
        && job.counters().get(MAP_INPUT_RECORDS) <= WHOLE_RECORDS
        && Stream.of(MAP_OUTPUT_RECORDS, COMBINE_OUTPUT_RECORDS, REDUCE_OUTPUT_RECORDS)
            .allMatch(counter -> job.counters().get(counter) <= Recorder.WHOLE_PAIRS);
  }

  private static int characters(List<TaskLog> logs) {
    return logs.stream()
        .flatMap(log -> Stream.concat(log.steps.stream(), Stream.of(log.loose)))
        .flatMap(step -> Stream.concat(step.in.stream(), step.out.stream()))
        .mapToInt(pair -> pair.key.length() + pair.value.length())
        .sum();
  }

  private static List<Lane> all(List<TaskLog> logs) {
    return logs.stream().map(log -> lane(log, log.steps, log.loose.out)).toList();
  }

  private static List<Lane> followed(List<TaskLog> logs, Set<String> keys) {
    return logs.stream()
        .filter(log -> log.steps.stream().anyMatch(step -> step.followed))
        .map(log -> sample(log, keys, GROUPS))
        .toList();
  }

  /** The calls that met a followed key; where none is known to, as with a script, the first. */
  private static Lane sample(TaskLog log, Set<String> keys, int most) {
    List<Step> met = log.steps.stream().filter(step -> step.followed).toList();
    List<Pair> loose = log.loose.out.stream().filter(pair -> keys.contains(pair.key)).toList();
    return lane(
        log,
        (met.isEmpty() ? log.steps : met).stream().limit(most).toList(),
        (loose.isEmpty() ? log.loose.out : loose).stream().limit(LOOSE_PAIRS).toList());
  }

  private static Lane lane(TaskLog log, List<Step> steps, List<Pair> loose) {
    return new Lane(
        log.task, log.split, log.calls, steps, loose, log.loose.given, Map.of(), log.largest);
  }

  /** One lane per task, of its combiner's runs in turn. */
  private static List<Lane> joined(List<Lane> runs, int most) {
    List<Lane> lanes = new ArrayList<>();
    for (int task : runs.stream().mapToInt(Lane::task).distinct().toArray()) {
      List<Lane> own = runs.stream().filter(run -> run.task == task).toList();
      lanes.add(
          new Lane(
              task,
              "",
              own.stream().mapToLong(Lane::calls).sum(),
              own.stream().flatMap(run -> run.steps.stream()).limit(most).toList(),
              own.stream().flatMap(run -> run.loose.stream()).limit(most).toList(),
              own.stream().mapToLong(Lane::looseCount).sum(),
              Map.of(),
              new Step()));
    }
    return lanes;
  }
}
