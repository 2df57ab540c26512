package mapbook.tasks.shuffle;

import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.counters.FrameworkCounterGroup.FrameworkCounter;

/**
 * Adds to a counter for each record. Hadoop's increment would first search the counter's name, to
 * learn whether it keeps a maximum.
 */
final class Tally {
  private final FrameworkCounter<?> counter;

  Tally(MapOutputCollector.Context map, TaskCounter name) {
    counter = (FrameworkCounter<?>) map.getReporter().getCounter(name).getUnderlyingCounter();
  }

  void add(long amount) {
    counter.setValue(counter.getValue() + amount);
  }
}
