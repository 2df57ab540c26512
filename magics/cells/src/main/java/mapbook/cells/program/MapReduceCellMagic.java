package mapbook.cells.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import mapbook.api.Call;
import mapbook.api.Magic;
import mapbook.cells.magic.Nbgrader;
import mapbook.usercode.source.Selection;
import mapbook.usercode.source.Unit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "%%mapreduce",
    description =
        "Compiles the cell's Java source and runs its main. Without one, builds a job from its"
            + " Mapper, Reducer, Combiner and Partitioner. Hadoop's common types need no import.",
    footer = {
      "%%mapreduce --input books",
      "class Lengths extends Mapper<LongWritable, Text, IntWritable, Text> {",
      "  public void map(LongWritable at, Text line, Context out)",
      "      throws IOException, InterruptedException {",
      "    out.write(new IntWritable(line.getLength()), line);",
      "  }",
      "}"
    })
public final class MapReduceCellMagic implements Magic.Launcher {
  private final Workbench bench;

  @Mixin private Launch launch = new Launch();

  @Parameters(
      paramLabel = "ARG",
      description =
          "The arguments of main, after --. --main and the options that hadoop jar takes count there too, unless they are quoted.")
  private List<String> arguments = new ArrayList<>();

  public MapReduceCellMagic(Workbench bench) {
    this.bench = bench;
  }

  @Override
  public Set<String> optionsAnywhere() {
    return Launch.OPTIONS_ANYWHERE;
  }

  @Override
  public void run(Call call) throws Exception {
    List<Unit> units = Workbench.split(call);
    // Kept first, so that the parts that are answered can be tested.
    if (!units.isEmpty()) {
      bench.kept().keep(units, true, call.notebook().cellId(), call.notebook().code());
    }
    Nbgrader.unlessUnanswered(
        call,
        () -> {
          Selection selection = new Selection(bench.kept(), call.notebook().code());
          selection.add(Workbench.requireAny(units));
          launch.run(call, bench, selection, arguments);
        });
  }
}
