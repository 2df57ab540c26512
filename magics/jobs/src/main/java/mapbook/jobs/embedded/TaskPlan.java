package mapbook.jobs.embedded;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import mapbook.jobs.files.NotebookFolder;
import mapbook.jobs.files.Places;
import mapbook.jobs.patches.HeldSplits;
import mapbook.jobs.patches.Submitting;
import mapbook.jobs.patches.TaskConf;
import mapbook.usercode.scope.Scope;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.ReduceTask;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.split.JobSplit.TaskSplitIndex;
import org.apache.hadoop.mapreduce.split.JobSplit.TaskSplitMetaInfo;
import org.apache.hadoop.mapreduce.split.SplitMetaInfoReader;
import org.jspecify.annotations.Nullable;

/** Makes Hadoop's tasks for one job, each with its split or with the maps' outputs. */
final class TaskPlan {
  private final JobConf job;
  private final Supplier<JobConf> copies;
  private final Path folder;
  private final String jobFile;
  private final TaskSplitMetaInfo[] splits;
  private final Map<TaskAttemptID, MapOutputFile> mapOutputs = new ConcurrentHashMap<>();
  private final List<TaskCompletionEvent> failedMaps = new CopyOnWriteArrayList<>();

  /** Call it in the job's scope. */
  TaskPlan(JobID id, JobConf job, Path folder) throws IOException {
    this.job = job;
    this.folder = folder;
    copies =
        job.getBoolean(Submitting.IN_MEMORY, false)
            ? TaskConf.copiesOf(job)
            : () -> new JobConf(job);
    var staging = new org.apache.hadoop.fs.Path(job.get(MRJobConfig.MAPREDUCE_JOB_DIR));
    jobFile = new org.apache.hadoop.fs.Path(staging, MRJobConfig.JOB_CONF_FILE).toString();
    splits = SplitMetaInfoReader.readSplitMetaInfo(id, FileSystem.getLocal(job), job, staging);
    if (splits.length > 1) {
      var file = new org.apache.hadoop.fs.Path(splits[0].getSplitLocation());
      Scope.current().put(HeldSplits.class, new HeldSplits(file));
    }
  }

  static Path cacheFolder(Path jobFolder) {
    return jobFolder.resolve("cache");
  }

  Path cacheFolder() {
    return cacheFolder(folder);
  }

  Path folderOf(TaskAttemptID attempt) {
    return folder.resolve(attempt.toString());
  }

  /** Whether this attempt's failure would be the job's. */
  boolean failsJob(TaskAttemptID attempt) {
    boolean map = attempt.getTaskType() == TaskType.MAP;
    return attempt.getId() + 1 >= (map ? job.getMaxMapAttempts() : job.getMaxReduceAttempts())
        && (map ? job.getMaxMapTaskFailuresPercent() : job.getMaxReduceTaskFailuresPercent()) == 0;
  }

  JobConf configure(TaskAttemptID attempt) {
    JobConf conf = copies.get();
    conf.set(MRConfig.LOCAL_DIR, folderOf(attempt).toString());
    conf.set(MRConfig.TASK_LOCAL_OUTPUT_CLASS, AttemptFiles.class.getName());
    return conf;
  }

  Task task(TaskAttemptID attempt, BooleanSupplier ended) {
    int index = attempt.getTaskID().getId();
    if (attempt.getTaskType() == TaskType.MAP) {
      return new MapTask(jobFile, attempt, index, splits[index].getSplitIndex(), 1);
    }
    ReduceTask reduce = new ReduceTask(jobFile, attempt, index, splits.length, 1);
    reduce.setLocalMapFiles(
        new HashMap<>(mapOutputs) {
          // Hadoop's fetcher retries for ever, and at full speed, once its reducer and the files
          // are gone.
          @Override
          public @Nullable MapOutputFile get(Object map) {
            while (ended.getAsBoolean()
                && Thread.currentThread().getName().startsWith("localfetcher")) {
              LockSupport.park();
              Thread.interrupted();
            }
            return super.get(map);
          }
        });
    return reduce;
  }

  void mapSucceeded(Attempt attempt) {
    mapOutputs.put(attempt.id, attempt.output());
  }

  /** Hadoop's shuffle waits for each map until it has its output, or hears that there is none. */
  void mapFailed(TaskAttemptID last) {
    failedMaps.add(
        new TaskCompletionEvent(
            failedMaps.size(),
            last,
            last.getTaskID().getId(),
            true,
            TaskCompletionEvent.Status.TIPFAILED,
            ""));
  }

  TaskCompletionEvent[] failedMaps(int from) {
    return failedMaps.stream().skip(from).toArray(TaskCompletionEvent[]::new);
  }

  /** What a map reads, as the user knows it. */
  String describeSplit(int map) throws IOException {
    TaskSplitIndex index = splits[map].getSplitIndex();
    try (FSDataInputStream in =
        FileSystem.getLocal(job).open(new org.apache.hadoop.fs.Path(index.getSplitLocation()))) {
      in.seek(index.getStartOffset());
      Deserializer<?> reader =
          new SerializationFactory(job).getDeserializer(job.getClassByName(Text.readString(in)));
      reader.open(in);
      // Splits of files describe themselves by their URIs, of which the notebook's folder is noise.
      return reader
          .deserialize(null)
          .toString()
          .strip()
          .replace(Places.of(NotebookFolder.working()) + "/", "");
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
