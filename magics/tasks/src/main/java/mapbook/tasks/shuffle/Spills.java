package mapbook.tasks.shuffle;

import java.io.IOException;
import mapbook.tasks.text.TaskMemory;
import org.apache.hadoop.fs.LocalDirAllocator;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/** Sorts a map task's records whenever its memory is full, combines them and writes them out. */
final class Spills {
  private final MapOutputCollector.Context context;
  private final JobConf job;

  private final KeyOrder order;
  private final int sortBytesPerGroup;
  private final long memory;
  private final @Nullable Combiner<?, ?> combiner;
  private final RunWriter writer;
  private final boolean fetched;
  private final Path file;
  private boolean spilled;

  Spills(MapOutputCollector.Context context, SerializationFactory serializations)
      throws IOException {
    this.context = context;

    job = context.getJobConf();
    MapOutputFile files = context.getMapTask().getMapOutputFile();
    fetched = !LocalShuffle.class.getName().equals(job.get(MRConfig.SHUFFLE_CONSUMER_PLUGIN));
    file =
        fetched
            ? files.getSpillFileForWrite(0, LocalDirAllocator.SIZE_UNKNOWN)
            : SortedRun.fileOf(job);
    writer =
        new RunWriter(
            job, file, !fetched && files instanceof HeldOutput ? (HeldOutput) files : null);
    order = new KeyOrder(job.getOutputKeyComparator());
    sortBytesPerGroup = GroupSort.bytesPerGroup(order);
    long asked = (long) job.getInt(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB) << 20;
    memory = Math.min(asked, Groups.mostBytes(TaskMemory.share(job) / 6));
    combiner = Combiner.isSet(job) ? new Combiner<>(context, serializations, writer) : null;
    // Hadoop shows it for every job.
    count(TaskCounter.COMBINE_INPUT_RECORDS, 0);
  }

  boolean isFull(Groups groups) {
    return groups.bytes(sortBytesPerGroup) >= memory;
  }

  /** Writes the groups as one run for each partition, and empties them. */
  void write(Groups groups) throws IOException, InterruptedException {
    write(groups, new GroupSort(groups, order).stable(job.getNumReduceTasks()));
  }

  void finish(Groups groups) throws IOException, InterruptedException {
    if (!spilled && groups.count > 0 && groups.count < Groups.UNGROUPED) {
      write(groups, new GroupSort(groups, order).likeHadoop());
    } else {
      write(groups);
    }
    long trailers = (long) RunWriter.HADOOP_TRAILER * job.getNumReduceTasks();
    long bytes = writer.finish() + trailers;
    count(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES, bytes);
    if (fetched) {
      writer.close();
      FetchedOutput.write(context, file, bytes);
    }
    context.getMapTask().getSortPhase().complete();
  }

  private void write(Groups groups, int[] sorted) throws IOException, InterruptedException {
    spilled = true;
    long before = writer.records();
    SortedGroups records = new SortedGroups(groups, sorted);
    for (int partition; (partition = records.nextPartition()) >= 0; ) {
      if (combiner == null) {
        while (records.advance()) {
          writer.append(records.key, records.sameKey, records.value, records.repeats);
        }
      } else {
        combiner.combine(records);
      }
      writer.endRun(partition);
      context.getReporter().progress();
    }
    count(TaskCounter.SPILLED_RECORDS, writer.records() - before);
    groups.clear();
  }

  private void count(TaskCounter counter, long amount) {
    context.getReporter().getCounter(counter).increment(amount);
  }

  void close() throws IOException {
    writer.close();
  }
}
