package mapbook.cells.table;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mapbook.cells.kv.StoreTable;
import mapbook.jobs.files.Globs;
import mapbook.jobs.files.NotebookFolder;
import mapbook.jobs.files.Places;
import mapbook.sql.table.TableOptions;
import mapbook.tasks.table.Schema;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What {@code %table} binds. Each use looks at the files anew, so it sees those added since.
 *
 * @param paths as they were typed in that folder
 * @param store the table of a store that is read in place of paths
 * @param schema as it was then, for completion
 */
public record FileTable(
    Path folder,
    List<String> paths,
    @Nullable StoreTable store,
    TableOptions options,
    Schema schema) {
  /** Files in the format that they tell themselves. */
  public static FileTable of(Path folder, List<String> paths) {
    return new FileTable(
        folder, paths, null, TableOptions.DEFAULTS, new Schema(List.of(), List.of()));
  }

  /** The paths that name the same files now, also after {@code %cd}. */
  List<String> pathsNow(Configuration conf) throws IOException {
    List<String> now = new ArrayList<>();
    for (String typed : paths) {
      String local = local(typed);
      boolean onCluster =
          !local.equals(typed)
              && !Places.isLocal(Places.parse(typed, conf))
              && Globs.find(local, conf).isEmpty();
      now.add(onCluster ? "hdfs:" + typed : local);
    }
    return now;
  }

  private String local(String typed) {
    String bare = typed.replaceFirst("^file:", "");
    return folder.equals(NotebookFolder.working()) || Places.hasScheme(bare) || bare.startsWith("/")
        ? typed
        : "file:" + folder + "/" + bare;
  }

  /** The path, so that {@code {name}} also serves a magic that reads lines. */
  @Override
  public String toString() {
    return paths.size() == 1 ? local(paths.get(0)) : options.command();
  }
}
