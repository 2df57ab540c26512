package mapbook.cells.streaming;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import mapbook.api.Call;
import mapbook.api.Magic;
import mapbook.cells.job.ProgramOptions;
import mapbook.cells.magic.Nbgrader;
import mapbook.jobs.files.PathSettings;
import mapbook.jobs.run.Run;
import mapbook.jobs.streaming.Phase;
import mapbook.jobs.streaming.ScriptLines;
import mapbook.jobs.streaming.Streaming;
import mapbook.usercode.source.Origin;
import org.apache.hadoop.mapred.JobConf;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Hadoop Streaming on the scripts of a cell. */
@Command(
    name = "%%streaming",
    description = {
      "Runs scripts in any language as a Hadoop Streaming job.",
      "Lines --- mapper, --- combiner and --- reducer divide the cell; each part starts with a #! line."
          + " Without a reducer the mapper's output is sorted; --reducers 0 keeps it as it is."
    },
    footer = {
      "%%streaming --input books",
      "--- mapper",
      "#!/bin/sh",
      "tr -s ' \\r' '\\n'",
      "--- reducer",
      "#!/bin/sh",
      "uniq -c | awk '{ print $2 \"\\t\" $1 }'"
    })
public final class StreamingMagic implements Magic {
  @Option(
      names = "--input",
      required = true,
      paramLabel = "PATH",
      description = "A file, folder or glob to read.")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--file",
      paramLabel = "FILE",
      description = "Puts a file in the scripts' folder.")
  private List<String> files = new ArrayList<>();

  @Parameters(paramLabel = "FLAG", description = "After --, more of Hadoop Streaming's own flags.")
  private List<String> flags = new ArrayList<>();

  @Mixin private ProgramOptions options = new ProgramOptions();

  @Override
  public void run(Call call) throws Exception {
    Nbgrader.unlessUnanswered(call, () -> stream(call));
  }

  private void stream(Call call) throws Exception {
    Map<Phase, String> scripts = ScriptCell.scripts(Nbgrader.withoutMarkers(call.body()));
    ScriptLines lines =
        new ScriptLines(
            Origin.of("this cell", call.body(), call.bodyLine()),
            ScriptCell.firstLines(call.body(), call.bodyLine()));
    options.run(
        call,
        jobs -> {
          Run run = Run.of(jobs);
          // Hadoop's parser insists on paths; the real ones, which may hold commas, follow.
          List<String> all = new ArrayList<>(List.of("-input", "input", "-output", "output"));
          Path folder = run.temporaryFolder("scripts");
          for (Map.Entry<Phase, String> script : scripts.entrySet()) {
            String name = script.getKey().toString();
            Path file = Files.writeString(folder.resolve(name), script.getValue());
            all.addAll(List.of("-" + name, "./" + name, "-file", file.toString()));
          }
          files.forEach(file -> all.addAll(List.of("-file", file)));
          all.addAll(flags);
          for (JobConf job :
              Streaming.parse(StreamingClasses.spelledOut(all, call.notebook(), run)).stream()
                  .toList()) {
            run.paths().setInputs(inputs, job);
            PathSettings.setOutput(job, run.paths().output(job));
            Streaming.submit(job, run, lines);
          }
        });
  }
}
