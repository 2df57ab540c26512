package mapbook.jobs.embedded;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import mapbook.api.RunOptions;
import mapbook.jobs.Wiring;
import mapbook.jobs.model.JobSnapshot;
import mapbook.jobs.run.Run;

/** Runs a driver as a cell does. */
final class Runs {
  private Runs() {}

  /** The first job of a driver that succeeded, and what its view would note. */
  record Ran(JobSnapshot job, List<String> notes) {}

  static Ran run(boolean stock, Callable<?> driver) throws Exception {
    Run run =
        new Run(Wiring.workspace(), new RunOptions(null, false, null, Map.of(), stock, false));
    // A stock run that stays open would keep the short cuts off for all later tests.
    try (run) {
      run.execute(driver);
      return new Ran(run.jobs().get(0).snapshot(), run.notices().notes());
    }
  }
}
