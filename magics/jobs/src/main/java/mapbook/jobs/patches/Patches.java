package mapbook.jobs.patches;

import java.io.Closeable;
import mapbook.usercode.bytecode.ClassPatch;
import mapbook.usercode.rewrite.NamedClasses;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.mapred.JobPriority;
import org.apache.hadoop.mapreduce.JobACL;
import org.apache.hadoop.mapreduce.counters.CounterGroupBase;
import org.apache.hadoop.mapreduce.lib.db.DBWritable;
import org.apache.hadoop.util.Progressable;

/**
 * Every class of Hadoop that the kernel changes as it loads, because there is no plug point. A
 * change that no longer fits throws.
 */
public final class Patches {
  private static boolean recordsPatched;
  private static boolean lookupsPatched;
  private static boolean jobsPatched;

  /** Read for every record, so it is a plain field. Starting a task's thread publishes it. */
  @SuppressWarnings("NonFinalStaticField")
  public static int stockRuns;

  private Patches() {}

  /** Has Hadoop run its own code for each record, in all jobs, until the result is closed. */
  public static Closeable suspendShortcuts() {
    countStockRuns(1);
    return () -> countStockRuns(-1);
  }

  private static synchronized void countStockRuns(int change) {
    stockRuns += change;
  }

  /** Must come before the first cell, which may well load {@code Text}. */
  public static synchronized void ofRecords() {
    if (recordsPatched) {
      return;
    }
    recordsPatched = true;
    new ClassPatch(Writable.class, "Text")
        .edit("set", RecordShortcuts::setWithoutEncoder)
        .redirect("toString", "decode", RecordShortcuts.class)
        .unlessStock(Patches.class)
        .define();
    new ClassPatch(CounterGroupBase.class, "FrameworkCounterGroup$FrameworkCounter")
        .redirect("increment", "name", RecordShortcuts.class)
        .redirect("increment", "endsWith", RecordShortcuts.class)
        .unlessStock(Patches.class)
        .define();
    // A task's thread alone writes its progress, and then sets a volatile flag for the reporter.
    new ClassPatch(Progressable.class, "Progress")
        .unlock("phase")
        .unlock("set")
        .unlessStock(Patches.class)
        .define();
    new ClassPatch(PathFilter.class, "FileSystem$Cache$Key")
        .edit("<init>", FileSystemKeys::userByScheme)
        .define();
  }

  /** Must come before the first cell too, but the kernel need not wait for it to start. */
  public static synchronized void ofLookups() {
    if (lookupsPatched) {
      return;
    }
    lookupsPatched = true;
    new ClassPatch(Writable.class, "ObjectWritable")
        .redirect("loadClass", "forName", NamedClasses.class)
        .define();
    new ClassPatch(org.apache.hadoop.mapreduce.lib.join.ResetableIterator.class, "TupleWritable")
        .redirect("readFields", "forName", NamedClasses.class)
        .define();
    new ClassPatch(
            org.apache.hadoop.mapreduce.lib.join.ResetableIterator.class, "CompositeInputSplit")
        .redirect("readFields", "forName", NamedClasses.class)
        .define();
    new ClassPatch(
            org.apache.hadoop.mapred.join.ComposableRecordReader.class, "CompositeInputSplit")
        .redirect("readFields", "forName", NamedClasses.class)
        .define();
    new ClassPatch(Deserializer.class, "JavaSerialization$JavaSerializationDeserializer")
        .edit("open", Lookups::openObjects)
        .define();
    new ClassPatch(org.apache.hadoop.mapreduce.util.HostUtil.class, "ResourceBundles")
        .redirect("getBundle", "getBundle", TaskShortcuts.class)
        .define();
    new ClassPatch(DBWritable.class, "DBConfiguration")
        .edit("getConnection", Lookups::connectByDriver)
        .define();
  }

  /** Must come before the first job. */
  public static synchronized void ofJobs() {
    if (jobsPatched) {
      return;
    }
    jobsPatched = true;
    new ClassPatch(JobACL.class, "JobSubmitter")
        .redirect("writeConf", "writeXml", Submitting.class)
        .redirect("submitJobInternal", "getLocalHost", Submitting.class)
        .define();
    // Before Task, whose verification loads them.
    new ClassPatch(JobPriority.class, "Task$TaskReporter")
        .redirect("startCommunicationThread", "start", TaskShortcuts.class)
        .redirect("setProgressFlag", "set", RecordShortcuts.class)
        .unlessStock(Patches.class)
        .define();
    new ClassPatch(JobPriority.class, "Task$GcTimeUpdater")
        .redirect("<init>", "getGarbageCollectorMXBeans", TaskShortcuts.class)
        .define();
    new ClassPatch(JobPriority.class, "Task")
        .edit("calculateOutputSize", TaskShortcuts::withoutOutputSize)
        .redirect("getFsStatistics", "getAllStatistics", TaskStatistics.class)
        .redirect("done", "Counters.toString", TaskShortcuts.class)
        .edit("getFsStatistics", TaskStatistics::markOwn)
        .redirect("updateCounters", "getAllStatistics", TaskStatistics.class)
        .define();
    reader("MapTask$TrackedRecordReader").define();
    reader("MapTask$NewTrackingRecordReader")
        .redirect("nextKeyValue", "increment", TaskStatistics.class)
        .define();
    writer("MapTask$DirectMapOutputCollector").define();
    writer("MapTask$NewDirectOutputCollector").define();
    writer("ReduceTask$OldTrackingRecordWriter").define();
    writer("ReduceTask$NewTrackingRecordWriter")
        .redirect("write", "increment", TaskStatistics.class)
        .define();
    new ClassPatch(JobPriority.class, "MapTask")
        .redirect("getSplitDetails", "FileSystem.open", HeldSplits.class)
        .unlessStock(Patches.class)
        .define();
    // Before PipeMapRed, whose verification loads it.
    new ClassPatch(org.apache.hadoop.streaming.StreamKeyValUtil.class, "Environment")
        .edit("<init>", ScriptProcesses::startEmpty)
        .redirect("getHost", "getLocalHost", Submitting.class)
        .define();
    new ClassPatch(org.apache.hadoop.streaming.StreamKeyValUtil.class, "PipeMapRed$MRErrorThread")
        .redirect("run", "println", ScriptProcesses.class)
        .define();
    new ClassPatch(org.apache.hadoop.streaming.StreamKeyValUtil.class, "PipeMapRed")
        .redirect("configure", "isAbsolute", ScriptProcesses.class)
        .redirect("configure", "start", ScriptProcesses.class)
        .redirect("configure", "getErrorStream", ScriptProcesses.class)
        .redirect("configure", "getOutputStream", ScriptProcesses.class)
        .define();
    HadoopStatics.silenceMetrics();
  }

  private static ClassPatch reader(String name) {
    return new ClassPatch(JobPriority.class, name)
        .edit("getInputBytes", TaskStatistics::sumHere)
        .unlessStock(Patches.class);
  }

  private static ClassPatch writer(String name) {
    return new ClassPatch(JobPriority.class, name)
        .edit("getOutputBytes", TaskStatistics::sumHere)
        .unlessStock(Patches.class);
  }
}
