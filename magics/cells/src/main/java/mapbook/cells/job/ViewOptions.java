package mapbook.cells.job;

import mapbook.api.JobOptions;
import mapbook.usercode.source.Origin;

/**
 * How a job is shown.
 *
 * @param chart as {@link JobOptions#chart} has it
 * @param cell the magic's body, which advice may point into
 * @param advises false for a rerun, whose line takes none of the options that advice names
 */
record ViewOptions(int top, String chart, Origin cell, boolean advises) {
  static final ViewOptions DEFAULT =
      new ViewOptions(JobOptions.USUAL_ROWS, "auto", new Origin("", ""), true);
}
