package mapbook.tasks.shuffle;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import mapbook.tasks.text.TaskMemory;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapred.IFile;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.SpillRecord;

/**
 * Merges a map's runs into the file and the index that Hadoop's own shuffle fetches, as on a
 * cluster.
 */
final class FetchedOutput {
  /** A NodeManager serves them, and may run under another account of the same group. */
  private static final FsPermission SERVED = new FsPermission((short) 0640);

  private static final int BUFFER = 128 << 10;
  private static final int INDEX_ENTRY = 24;
  private static final int RECORDS_PER_REPORT = 1 << 16;

  private FetchedOutput() {}

  static void write(MapOutputCollector.Context map, Path runFile, long bytes) throws IOException {
    JobConf job = map.getJobConf();
    FileSystem disk = SortedRun.disk(job);
    MapOutputFile files = map.getMapTask().getMapOutputFile();
    Map<Integer, List<SortedRun>> runs =
        SortedRun.readIndex(disk, runFile, null).stream()
            .collect(Collectors.groupingBy(run -> run.partition));
    SpillRecord index = new SpillRecord(job.getNumReduceTasks());
    KeyOrder order = new KeyOrder(job.getOutputKeyComparator());
    Path output = files.getOutputFileForWrite(bytes);
    try (FSDataOutputStream out = disk.create(output, true, BUFFER)) {
      for (int partition = 0; partition < index.size(); partition++) {
        Merge records =
            new Merge(
                disk,
                runs.getOrDefault(partition, Collections.emptyList()),
                order,
                TaskMemory.share(job) / 8);
        index.putIndex(append(records, out, map), partition);
      }
    }
    Path indexFile = files.getOutputIndexFileForWrite((long) INDEX_ENTRY * index.size());
    index.writeToFile(indexFile, job);
    if (!SERVED.equals(SERVED.applyUMask(FsPermission.getUMask(job)))) {
      disk.setPermission(output, SERVED);
      disk.setPermission(indexFile, SERVED);
    }
    disk.delete(runFile, false);
  }

  private static IndexRecord append(
      Merge records, FSDataOutputStream out, MapOutputCollector.Context map) throws IOException {
    long start = out.getPos();
    IFile.Writer<Object, Object> segment =
        new IFile.Writer<>(map.getJobConf(), out, null, null, null, null);
    for (long written = 0; records.next(); written++) {
      segment.append(records.key, records.value);
      if (written % RECORDS_PER_REPORT == 0) {
        map.getReporter().progress();
      }
    }
    segment.close();
    return new IndexRecord(start, segment.getRawLength(), segment.getCompressedLength());
  }
}
