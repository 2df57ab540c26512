package mapbook.jobs.program;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import mapbook.api.UserError;
import mapbook.jobs.files.CacheEntry;
import mapbook.jobs.files.NotebookFolder;
import mapbook.jobs.files.Places;
import mapbook.jobs.files.Scratch;
import mapbook.usercode.rewrite.FileCalls;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Tasks open a file of the distributed cache by its bare name. The local runner links that name in
 * the notebook's folder, but if it is taken, lets the tasks read whatever is there.
 */
final class CacheLinks {
  private CacheLinks() {}

  /**
   * Hadoop's option parser writes these as paths, and then fails to read a space in them as a URI.
   */
  static void quoteSpaces(JobConf job) {
    for (String setting : List.of("tmpfiles", "tmpjars", "tmparchives")) {
      String files = job.get(setting);
      if (files != null) {
        job.set(setting, files.replace(" ", "%20"));
      }
    }
  }

  static void check(JobConf job) throws IOException {
    List<String> cached = new ArrayList<>();
    for (String setting :
        List.of("tmpfiles", "tmparchives", MRJobConfig.CACHE_FILES, MRJobConfig.CACHE_ARCHIVES)) {
      cached.addAll(job.getStringCollection(setting));
    }
    for (String entry : cached) {
      CacheEntry file = CacheEntry.parse(entry);
      Path source = Places.real(file.source(), job);
      if (Places.isLocal(source)) {
        check(Places.local(source), file.linkName());
      }
    }
  }

  private static void check(java.nio.file.Path source, String name) throws IOException {
    if (!Files.exists(source)) {
      throw new UserError(
          "The job's distributed cache names %s, which does not exist."
              .formatted(Places.label(source)));
    }
    var link = (java.nio.file.Path) FileCalls.reading(NotebookFolder.working().resolve(name));
    if (!Files.exists(link)) {
      if (Files.isSymbolicLink(link)
          && Files.readSymbolicLink(link).toString().contains(Scratch.PREFIX)) {
        // A kernel that was killed in mid-job left it.
        Files.delete(link);
      }
    } else if (!isSame(source, link)) {
      throw new UserError(
          ("Tasks open the cached file %s by the name %s, but the working folder has a different"
                  + " %2$s, which they would read instead.\nRename or move one of the two.")
              .formatted(Places.label(source), name));
    }
  }

  private static boolean isSame(java.nio.file.Path a, java.nio.file.Path b) throws IOException {
    return Files.isSameFile(a, b)
        || (Files.isRegularFile(a) && Files.isRegularFile(b) && Files.mismatch(a, b) < 0);
  }
}
