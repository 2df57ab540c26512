package mapbook.cells.program;

import java.util.List;
import mapbook.api.Call;
import mapbook.api.UserError;
import mapbook.jobs.program.Jars;
import mapbook.usercode.source.Javac;
import mapbook.usercode.source.KeptSources;
import mapbook.usercode.source.Origin;
import mapbook.usercode.source.TopLevelTypes;
import mapbook.usercode.source.Unit;

/** What the program magics of one notebook share. */
public record Workbench(Javac javac, KeptSources kept, Jars jars) {
  /** The types that a cell declares. */
  static List<Unit> units(Call call) {
    return requireAny(split(call));
  }

  public static List<Unit> split(Call call) {
    return TopLevelTypes.split(Origin.of("this cell", call.body(), call.bodyLine()));
  }

  static List<Unit> requireAny(List<Unit> units) {
    if (units.isEmpty()) {
      throw new UserError("This cell declares no class. Put Java source below its first line.");
    }
    return units;
  }
}
