package mapbook.jobs.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import mapbook.api.UserError;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.counters.CounterGroupBase;

/** Hadoop's counters of a job or task, in Hadoop's order. */
public record JobCounters(List<Count> all) {
  public static final JobCounters NONE = new JobCounters(List.of());

  /** One counter, with the names that programs use and the labels that people read. */
  public record Count(String group, String groupLabel, String name, String label, long value) {
    /** Whether Hadoop keeps this counter, as opposed to the job's own code. */
    public boolean builtIn() {
      return group.startsWith("org.apache.hadoop.mapred") || group.equals("Shuffle Errors");
    }
  }

  public static JobCounters of(Iterable<? extends CounterGroupBase<? extends Counter>> counters) {
    List<Count> all = new ArrayList<>();
    for (CounterGroupBase<? extends Counter> group : counters) {
      for (Counter counter : group) {
        all.add(
            new Count(
                group.getName(),
                group.getDisplayName().trim(),
                counter.getName(),
                counter.getDisplayName(),
                counter.getValue()));
      }
    }
    return new JobCounters(List.copyOf(all));
  }

  /** One of Hadoop's own counters, such as {@code TaskCounter.MAP_INPUT_RECORDS}; 0 if absent. */
  public long get(Enum<?> counter) {
    return find(counter.getDeclaringClass().getName(), counter.name()).map(Count::value).orElse(0L);
  }

  /** A counter by name alone. Hadoop leaves out its own when unused; any other must exist. */
  public long named(String name) {
    List<Count> found = all.stream().filter(count -> count.name.equals(name)).toList();
    if (found.size() > 1) {
      throw new UserError(
          "Several groups have a counter %s. Say which: counter(\"%s\", \"%s\")."
              .formatted(name, found.get(0).group, name));
    }
    if (found.isEmpty() && !isHadoops(name)) {
      throw new UserError(
          ("This job has no counter %s; counters() lists them all. "
                  + "For one of your own that may never be counted, use counter(group, name).")
              .formatted(name));
    }
    return found.isEmpty() ? 0 : found.get(0).value;
  }

  private static boolean isHadoops(String name) {
    return Stream.of(TaskCounter.values(), JobCounter.values())
        .flatMap(Arrays::stream)
        .anyMatch(counter -> counter.name().equals(name));
  }

  /** The group may be named in full, by its label, or by the simple name of its enum. */
  public long named(String group, String name) {
    return find(group, name)
        .or(
            () ->
                all.stream()
                    .filter(count -> count.name.equals(name))
                    .filter(
                        count ->
                            count.groupLabel.equals(group)
                                || count.group.endsWith("." + group)
                                || count.group.endsWith("$" + group))
                    .findFirst())
        .map(Count::value)
        .orElse(0L);
  }

  public Optional<Count> find(String group, String name) {
    return all.stream()
        .filter(count -> count.group.equals(group) && count.name.equals(name))
        .findFirst();
  }
}
