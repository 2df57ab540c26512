package mapbook.jobs.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import mapbook.jobs.files.NotebookFolder;
import mapbook.jobs.files.Places;
import mapbook.jobs.model.Role;
import mapbook.jobs.model.Signature;
import mapbook.usercode.bytecode.CellClasses;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a mapper or a reducer of either API some records, with no job around it.
 *
 * <pre>{@code
 * TaskDriver.of(new Words()).lines("to be").run().assertRecords("to", 1, "be", 1);
 * TaskDriver.of(new Sum()).record("be", 1, 1).run().assertRecords("be", 2);
 * }</pre>
 */
public final class TaskDriver {
  private final Object task;
  private final Signature types;
  private final JobConf conf = new JobConf();
  private final List<Map.Entry<Object, Object>> records = new ArrayList<>();
  private String file = "input.txt";
  private long offset;

  private TaskDriver(Object task) {
    this.task = task;
    types = Signature.of(task.getClass());
    conf.setClassLoader(task.getClass().getClassLoader());
  }

  /** Takes a new mapper, combiner or reducer. */
  public static TaskDriver of(Object task) {
    if (!Role.MAPPER.fits(task.getClass()) && !Role.REDUCER.fits(task.getClass())) {
      throw new IllegalArgumentException(
          "TaskDriver.of takes a mapper or a reducer, as in TaskDriver.of(new Words()), not "
              + CellClasses.plain(task.toString())
              + ".");
    }
    return new TaskDriver(task);
  }

  /** Sets a property of the task's configuration. */
  public TaskDriver set(String name, Object value) {
    conf.set(name, value.toString());
    return this;
  }

  /** Names the file of a mapper's split. */
  public TaskDriver file(String path) {
    file = path;
    return this;
  }

  /**
   * Adds lines of text, with their offsets as keys. A mapper with Text keys gets them divided at
   * the first tab.
   */
  public TaskDriver lines(String... lines) {
    if (!maps()) {
      throw new IllegalArgumentException(
          "A reducer takes no lines. Give it a key with its values: record(\"ant\", 1, 1).");
    }
    for (String line : lines) {
      if (types.keyIn() == Text.class) {
        String[] halves = line.split("\t", 2);
        record(halves[0], halves.length > 1 ? halves[1] : "");
      } else {
        record(offset, line);
      }
      offset += line.getBytes(UTF_8).length + 1;
    }
    return this;
  }

  /** Adds a row for a mapper of {@link Fields}, by the names of its columns. */
  public TaskDriver row(Map<String, ?> columns) {
    return record((long) records.size(), Writables.row(columns));
  }

  /**
   * Adds a mapper's record, or a reducer's key with its values. Strings and numbers become the
   * Writables that the task takes, and null a NullWritable.
   */
  public TaskDriver record(@Nullable Object key, @Nullable Object value, @Nullable Object... more) {
    Object typed = Writables.as(types.keyIn(), key);
    records.add(Map.entry(typed, Writables.as(types.valueIn(), value)));
    for (Object next : more) {
      records.add(Map.entry(typed, Writables.as(types.valueIn(), next)));
    }
    return this;
  }

  /** Runs the task from its setup to its cleanup, and throws what it throws. */
  public Emitted run() {
    conf.set(MRJobConfig.MAP_INPUT_FILE, file);
    FedTask fed =
        new FedTask(
            conf,
            new FileSplit(
                new Path(Places.of(NotebookFolder.working()), file), 0, offset, new String[0]),
            records);
    try {
      if (maps()) {
        fed.map(task);
      } else {
        fed.reduce(task);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted");
    }
    return fed.emitted(
        task.getClass().isAnonymousClass() ? "The task" : task.getClass().getSimpleName());
  }

  private boolean maps() {
    return Role.MAPPER.fits(task.getClass());
  }
}
