package mapbook.jobs;

import mapbook.jobs.embedded.EmbeddedEngine;
import mapbook.jobs.engine.Workspace;
import mapbook.jobs.files.GuardedFileUtil;
import mapbook.jobs.files.Scratch;
import mapbook.jobs.patches.Patches;
import mapbook.jobs.table.TablesawPatches;
import mapbook.usercode.rewrite.Weaving;
import mapbook.usercode.scope.Scope;
import org.jspecify.annotations.Nullable;

/**
 * Puts this module together. There is one workspace in a process, since Hadoop's plug-ins must find
 * it.
 */
public final class Wiring {
  private static @Nullable Workspace workspace;

  private Wiring() {}

  public static synchronized Workspace workspace() {
    if (workspace == null) {
      Scratch scratch = new Scratch();
      Scope.ROOT.put(Scratch.class, scratch);
      workspace = new Workspace(scratch, new EmbeddedEngine(scratch));
    }
    return workspace;
  }

  /** For jobs that the user does not see. */
  public static Workspace aside() {
    return workspace().aside(new EmbeddedEngine(workspace().scratch()));
  }

  /** Must come before the first cell, which may well load the classes that change. */
  public static void patchLibraries() {
    Patches.ofRecords();
    TablesawPatches.install();
  }

  /** What makes users' classes fit to run in this process. */
  public static Weaving weaving() {
    return new Weaving(GuardedFileUtil.class);
  }
}
