package mapbook.tasks.shuffle;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import mapbook.tasks.text.TaskMemory;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;

/** Feeds a reducer from the files of {@link GroupingCollector}, where they lie. */
public final class LocalShuffle<K, V> implements ShuffleConsumerPlugin<K, V> {
  @SuppressWarnings("NullAway.Init") // Hadoop calls init first.
  private Context<K, V> context;

  @Override
  public void init(Context<K, V> shuffleContext) {
    context = shuffleContext;
  }

  @Override
  public RawKeyValueIterator run() throws IOException {
    JobConf job = context.getJobConf();
    FileSystem disk = SortedRun.disk(job);
    int partition = context.getReduceId().getTaskID().getId();
    List<SortedRun> runs = new ArrayList<>();
    for (MapOutputFile map : new TreeMap<>(context.getLocalMapFiles()).values()) {
      byte[] held = map instanceof HeldOutput ? ((HeldOutput) map).held() : null;
      for (SortedRun run : SortedRun.readIndex(disk, SortedRun.fileOf(map.getConf()), held)) {
        if (run.partition == partition) {
          runs.add(run);
          context.getReduceShuffleBytes().increment(run.hadoopBytes);
        }
      }
      context.getReduceShuffleBytes().increment(RunWriter.HADOOP_TRAILER);
      context.getShuffledMapsCounter().increment(1);
      context.getMergedMapOutputsCounter().increment(1);
    }
    context.getCopyPhase().complete();

    return new Merge(
        disk, runs, new KeyOrder(job.getOutputKeyComparator()), TaskMemory.share(job) / 8);
  }

  @Override
  public void close() {}
}
