package mapbook.cells.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import mapbook.api.Call;
import mapbook.api.JobOptions;
import mapbook.api.Magic;
import mapbook.cells.text.TextOptions;
import mapbook.jobs.files.Input;
import mapbook.jobs.run.Run;
import org.apache.hadoop.mapreduce.Job;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "%%wordcount",
    description = "Counts the words of the cell's own text.",
    footer = {"%%wordcount", "to be or not to be"})
public final class CellWordCountMagic implements Magic {
  @Mixin private WordOptions words = new WordOptions();
  @Mixin private JobOptions options = new JobOptions();

  @Override
  public void run(Call call) throws Exception {
    options.run(
        call,
        jobs -> {
          Run run = Run.of(jobs);
          Job job = words.job(run, options.textbook());
          List<Input> cell =
              run.paths().text(call.body(), run.temporaryFolder("cell"), job.getConfiguration());
          TextOptions.read(cell, job, UTF_8, false);
          new TextOptions().submit(job, run);
        });
  }
}
