package mapbook.cells.export;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.UUID;
import mapbook.api.UserError;
import mapbook.cells.magic.Arguments;
import mapbook.jobs.Draft;
import mapbook.jobs.files.Places;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;

/** A file that appears whole or not at all. Closing it removes what was not published. */
interface ExportFile extends Closeable {
  /** Starts the content afresh. */
  OutputStream open() throws IOException;

  /** Whether publishing would replace a file with other content. */
  boolean replaces() throws IOException;

  /** Moves any such file to the trash, and returns the new one's size. */
  long publish() throws IOException;

  /** A path without a scheme is local, also on a cluster. */
  static ExportFile of(String typed, java.nio.file.Path folder) throws IOException {
    if (!Places.hasScheme(typed)) {
      return Local.of(folder.resolve(Arguments.fromHome(typed)));
    }
    Configuration conf = new Configuration();
    Path path = Places.parse(typed, conf);
    return Places.isLocal(path)
        ? Local.of(Places.local(path))
        : Remote.of(path.getFileSystem(conf), path);
  }

  private static UserError folder(String name) {
    return new UserError(name + " is a folder. Name a file.");
  }

  /** On this machine. */
  record Local(Draft draft) implements ExportFile {
    static Local of(java.nio.file.Path target) throws IOException {
      if (Files.isDirectory(target)) {
        throw folder(Places.label(target));
      }
      return new Local(new Draft(target));
    }

    @Override
    public OutputStream open() throws IOException {
      return Files.newOutputStream(draft.path());
    }

    @Override
    public boolean replaces() throws IOException {
      return draft.replaces();
    }

    @Override
    public long publish() throws IOException {
      long size = Files.size(draft.path());
      draft.publish();
      return size;
    }

    @Override
    public void close() throws IOException {
      draft.close();
    }
  }

  /**
   * On a cluster, whose guard moves a deleted file to the trash unless it is named as a draft is.
   */
  record Remote(FileSystem files, Path target, Path draft) implements ExportFile {
    private static final int CHUNK = 1 << 16;

    static Remote of(FileSystem files, Path target) throws IOException {
      if (files.exists(target)) {
        if (files.getFileStatus(target).isDirectory()) {
          throw folder(Places.label(target));
        }
        files.access(target, FsAction.WRITE);
      }
      return new Remote(
          files, target, Places.child(target.getParent(), "." + UUID.randomUUID() + "._COPYING_"));
    }

    @Override
    public OutputStream open() throws IOException {
      OutputStream out = files.create(draft, true);
      // A file that its owner made private stays so.
      if (files.exists(target)) {
        files.setPermission(draft, files.getFileStatus(target).getPermission());
      }
      return out;
    }

    @Override
    public boolean replaces() throws IOException {
      if (!files.exists(target)) {
        return false;
      }
      if (files.getFileStatus(target).getLen() != files.getFileStatus(draft).getLen()) {
        return true;
      }
      try (InputStream old = files.open(target);
          InputStream fresh = files.open(draft)) {
        for (byte[] bytes = old.readNBytes(CHUNK);
            bytes.length > 0;
            bytes = old.readNBytes(CHUNK)) {
          if (!Arrays.equals(bytes, fresh.readNBytes(CHUNK))) {
            return true;
          }
        }
      }
      return false;
    }

    @Override
    public long publish() throws IOException {
      if (replaces()) {
        files.delete(target, false);
      }
      if (!files.exists(target) && !files.rename(draft, target)) {
        throw new IOException("it cannot be renamed into place");
      }
      return files.getFileStatus(target).getLen();
    }

    @Override
    public void close() throws IOException {
      // An interrupted thread's calls to the cluster would fail.
      boolean interrupted = Thread.interrupted();
      try {
        files.delete(draft, false);
      } finally {
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
    }
  }
}
