package mapbook.tasks.shuffle;

import org.jspecify.annotations.Nullable;

/**
 * A {@code MapOutputFile} that can keep a small output in memory, where the reducers get this very
 * object. For thousands of small maps, making and removing their files would be a third of the
 * work.
 */
public interface HeldOutput {
  void hold(byte[] file);

  /** Null if the output is on disk. */
  byte @Nullable [] held();
}
