package mapbook.jobs.cluster;

import java.util.List;
import mapbook.jobs.model.Defaults;
import mapbook.minicluster.ClusterMain;
import mapbook.tasks.files.UberCommitters;
import mapbook.usercode.scope.CompilerFlags;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;

/** How a job's JVMs start on a cluster whose Java we do not know, and how they start sooner. */
final class ClusterJvms {
  /** A master needs this from Java 17 on. Java 8 skips the option. */
  private static final String ANY_JAVA =
      "-XX:+IgnoreUnrecognizedVMOptions --add-opens=java.base/java.lang=ALL-UNNAMED";

  private static final long UBER_BYTES = 32L << 20;

  private ClusterJvms() {}

  static void configure(JobConf job, boolean stock) {
    String options = MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS;
    job.set(options, job.get(options, "") + " " + ANY_JAVA);
    if (stock) {
      return;
    }
    // Each step of a job waits for one of these.
    Defaults.setUnlessChosen(job, MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, "200");
    Defaults.setUnlessChosen(job, MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, "1000");
    // A master mostly loads classes, and the optimising compiler only competes with that.
    job.set(options, job.get(options) + " -XX:TieredStopAtLevel=1");

    if (job.get(ClusterMain.NODES) != null
        && ClusterSettings.CLASS_PATH.equals(
            job.getRaw(MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH))
        && !job.getBoolean(MRJobConfig.MAPREDUCE_JOB_USER_CLASSPATH_FIRST, false)) {
      // The java command of a started cluster then puts Hadoop's jars first, as its class archive
      // needs. Its Java is the kernel's, so the compiler's flags are known to fit.
      for (String setting :
          List.of(
              options,
              MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS,
              MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS)) {
        job.set(
            setting,
            job.get(setting, MRJobConfig.DEFAULT_MAPRED_ADMIN_JAVA_OPTS)
                + " -Dmapbook.shared.classes "
                + CompilerFlags.ofOneTask());
      }
    }
    // Not for users' programs, whose static fields would then be shared among tasks.
    if (job.get(MRJobConfig.MAP_CLASS_ATTR, "").startsWith("mapbook.tasks.")
        && job.get(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, "")
            .matches("mapbook\\.tasks\\.(text|table)\\..*")) {
      if (job.get(FileOutputFormat.OUTDIR, "").startsWith("hdfs:")) {
        Defaults.setUnlessChosen(
            job,
            PathOutputCommitterFactory.COMMITTER_FACTORY_CLASS,
            UberCommitters.class.getName());
      }
      Defaults.setUnlessChosen(job, MRJobConfig.JOB_UBERTASK_ENABLE, "true");
      Defaults.setUnlessChosen(job, MRJobConfig.JOB_UBERTASK_MAXBYTES, String.valueOf(UBER_BYTES));
    }
  }
}
