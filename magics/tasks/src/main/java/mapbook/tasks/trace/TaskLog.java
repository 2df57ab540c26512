package mapbook.tasks.trace;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** What one mapper, one reducer, or one run of a combiner did. */
public final class TaskLog {
  /** Whose log it is. */
  public enum Role {
    MAP,
    COMBINE,
    REDUCE
  }

  public final Role role;
  public final int task;
  public final int attempt;

  /** For a mapper: its split's file and range, or how the split describes itself. */
  public String split = "";

  /** The first calls, and later ones that met a followed key. */
  public final List<Step> steps = new ArrayList<>();

  /** Output that belongs to no one call: a script's, or that of setup and cleanup. */
  public Step loose = new Step();

  /** For a reducer: the key of the group with the most values, and their number. */
  public Step largest = new Step();

  /** For a mapper: the keys that it followed and emitted. */
  public final Set<String> emitted = new LinkedHashSet<>();

  /**
   * For one of the first mappers: how often it emitted each key, since others follow keys of their
   * own.
   */
  final Map<String, long[]> counted = new HashMap<>();

  /** Whether it has no other keys than those. */
  boolean countedAll;

  public long calls;

  /** How often a mapper emitted a key; empty if it had too many keys to count them all. */
  public OptionalLong count(String key) {
    long[] count = counted.get(key);
    return count != null
        ? OptionalLong.of(count[0])
        : countedAll ? OptionalLong.of(0) : OptionalLong.empty();
  }

  TaskLog(Role role, int task, int attempt) {
    this.role = role;
    this.task = task;
    this.attempt = attempt;
  }

  void write(DataOutput out) throws IOException {
    out.writeUTF(role.name());
    out.writeInt(task);
    out.writeInt(attempt);
    out.writeUTF(split);
    out.writeLong(calls);
    loose.write(out);
    largest.write(out);
    out.writeInt(steps.size());
    for (Step step : steps) {
      step.write(out);
    }
    out.writeInt(emitted.size());
    for (String key : emitted) {
      out.writeUTF(key);
    }
    out.writeBoolean(countedAll);
    out.writeInt(counted.size());
    for (Map.Entry<String, long[]> count : counted.entrySet()) {
      out.writeUTF(count.getKey());
      out.writeLong(count.getValue()[0]);
    }
  }

  static TaskLog read(DataInput in) throws IOException {
    TaskLog log = new TaskLog(Role.valueOf(in.readUTF()), in.readInt(), in.readInt());
    log.split = in.readUTF();
    log.calls = in.readLong();
    log.loose = Step.read(in);
    log.largest = Step.read(in);
    for (int left = in.readInt(); left > 0; left--) {
      log.steps.add(Step.read(in));
    }
    for (int left = in.readInt(); left > 0; left--) {
      log.emitted.add(in.readUTF());
    }
    log.countedAll = in.readBoolean();
    for (int left = in.readInt(); left > 0; left--) {
      log.counted.put(in.readUTF(), new long[] {in.readLong()});
    }
    return log;
  }
}
