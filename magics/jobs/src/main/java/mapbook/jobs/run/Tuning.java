package mapbook.jobs.run;

import mapbook.api.RunOptions;
import mapbook.tasks.count.Buckets;
import mapbook.tasks.shuffle.GroupingCollector;
import mapbook.tasks.shuffle.LocalShuffle;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.apache.hadoop.util.QuickSort;

/** Settings that make any job faster and leave its answer as it is. */
public final class Tuning {
  private static final String COLLECTOR = MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR;
  private static final String SHUFFLE = MRConfig.SHUFFLE_CONSUMER_PLUGIN;
  private static final long MUCH_INPUT = 8 << 20;

  private Tuning() {}

  /** Call it before the job's configuration is written for its tasks. */
  public static void apply(JobConf job, boolean embedded) {
    if (asksForOrdinaryShuffle(job)) {
      job.set(COLLECTOR, GroupingCollector.class.getName());
      if (embedded) {
        job.set(SHUFFLE, LocalShuffle.class.getName());
      }
    }
  }

  /**
   * Gives a count of much input a reducer for each core, and leaves its files unsorted. An output
   * that the user keeps, or a job that they have shaped, stays as they would expect it.
   */
  public static void countInBuckets(Job job, RunOptions options, long inputBytes) {
    if (inputBytes >= MUCH_INPUT
        && !options.stock()
        && options.output() == null
        && options.reducers() == null
        && options.settings().isEmpty()) {
      job.setNumReduceTasks(Runtime.getRuntime().availableProcessors());
      Buckets.use(job, inputBytes);
    }
  }

  /** A job that shapes its own shuffle gets Hadoop's, where those settings have their effect. */
  private static boolean asksForOrdinaryShuffle(JobConf job) {
    return isUnsetOr(job, COLLECTOR, MapTask.MapOutputBuffer.class)
        && isUnsetOr(job, SHUFFLE, Shuffle.class)
        && isUnsetOr(job, MRJobConfig.MAP_SORT_CLASS, QuickSort.class)
        && !job.getCompressMapOutput()
        && !job.getBoolean(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, false);
  }

  private static boolean isUnsetOr(JobConf job, String key, Class<?> stock) {
    return job.getTrimmed(key, stock.getName()).equals(stock.getName());
  }
}
