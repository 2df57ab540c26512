package mapbook.jobs.advice;

import java.util.List;

/** Something that a job's author would want to change, with the evidence for it. */
public sealed interface Finding {
  /**
   * Many records of few keys were shuffled.
   *
   * @param after at most this many of the mapped records would be left
   * @param reducer the class that is known to work as the combiner; empty for a script
   */
  record MissingCombiner(long mapped, long bytes, long keys, long after, String reducer)
      implements Finding {}

  /**
   * The same values give two answers.
   *
   * @param together the answer if one map task emits them all
   * @param apart the answer if they are spread over map tasks as in {@code parts}
   */
  record HarmfulCombiner(String combiner, List<List<Integer>> parts, String together, String apart)
      implements Finding {}

  /**
   * One reducer took far more than its share.
   *
   * @param keys how many keys that reducer had
   * @param hotKey the key with most records, where the output tells; else empty
   * @param hotRecords that key's records
   */
  record Skew(
      Cause cause,
      int reducer,
      long records,
      long keys,
      long allRecords,
      long allKeys,
      String hotKey,
      long hotRecords)
      implements Finding {
    /** Why the load is uneven. */
    public enum Cause {
      HOT_KEY,
      FEW_KEYS,
      PARTITIONER
    }
  }

  /** A file that was read as text has bytes that are not UTF-8. */
  record NotUtf8(String file) implements Finding {}

  /** Each of many small files had a map task of its own. */
  record SmallFiles(long files, long bytes) implements Finding {}

  /** Two neighbouring keys of the output, of which the first is the larger number. */
  record NumbersAsText(String first, String second, boolean whole) implements Finding {}

  /**
   * A script's key has several fields, of which Hadoop took the first.
   *
   * @param repeated a key that the output has more than once; empty if the job's options tell
   */
  record UnsortedKeyFields(int fields, String repeated) implements Finding {}

  /** A static field that carries data from one part of a program to another. */
  record StaticState(String field, Route route) implements Finding {
    /** Who writes the field, and who reads it. */
    public enum Route {
      DRIVER_TO_TASKS,
      TASKS_TO_DRIVER,
      MAPPERS_TO_REDUCERS
    }
  }
}
