package mapbook.jobs.embedded;

import mapbook.tasks.shuffle.HeldOutput;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.TaskID;
import org.jspecify.annotations.Nullable;

/**
 * Names an attempt's spills and output, all in its one folder. Hadoop's own way probes disks for
 * each, needs native code on Windows, and keeps each map's whole configuration to the job's end.
 */
public final class AttemptFiles extends MapOutputFile implements HeldOutput {
  private Path folder = new Path("output");
  private byte @Nullable [] held;

  @Override
  public void setConf(@Nullable Configuration task) {
    if (task != null) {
      Configuration folderOnly = new Configuration(false);
      folderOnly.set(MRConfig.LOCAL_DIR, task.get(MRConfig.LOCAL_DIR));
      super.setConf(folderOnly);
      folder = new Path(task.get(MRConfig.LOCAL_DIR), "output");
    }
  }

  @Override
  public void hold(byte[] file) {
    held = file;
  }

  @Override
  public byte @Nullable [] held() {
    return held;
  }

  @Override
  public Path getOutputFile() {
    return new Path(folder, "file.out");
  }

  @Override
  public Path getOutputFileForWrite(long size) {
    return getOutputFile();
  }

  @Override
  public Path getOutputFileForWriteInVolume(Path existing) {
    return getOutputFile();
  }

  @Override
  public Path getOutputIndexFile() {
    return getOutputFile().suffix(".index");
  }

  @Override
  public Path getOutputIndexFileForWrite(long size) {
    return getOutputIndexFile();
  }

  @Override
  public Path getOutputIndexFileForWriteInVolume(Path existing) {
    return getOutputIndexFile();
  }

  @Override
  public Path getSpillFile(int spill) {
    return new Path(folder, "spill-" + spill);
  }

  @Override
  public Path getSpillFileForWrite(int spill, long size) {
    return getSpillFile(spill);
  }

  @Override
  public Path getSpillIndexFile(int spill) {
    return getSpillFile(spill).suffix(".index");
  }

  @Override
  public Path getSpillIndexFileForWrite(int spill, long size) {
    return getSpillIndexFile(spill);
  }

  @Override
  public Path getInputFile(int map) {
    return new Path(folder, "from-map-" + map);
  }

  @Override
  public Path getInputFileForWrite(TaskID map, long size) {
    return getInputFile(map.getId());
  }

  /** The job's folder is removed whole. */
  @Override
  public void removeAll() {}
}
