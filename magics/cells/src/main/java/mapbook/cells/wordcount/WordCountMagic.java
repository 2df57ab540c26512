package mapbook.cells.wordcount;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import mapbook.api.Call;
import mapbook.api.JobOptions;
import mapbook.api.Magic;
import mapbook.api.UserError;
import mapbook.cells.results.Results;
import mapbook.cells.text.TextOptions;
import mapbook.jobs.files.Places;
import mapbook.jobs.result.JobOutput;
import mapbook.jobs.run.Run;
import mapbook.jobs.run.Tuning;
import mapbook.tasks.text.BadInput;
import mapbook.tasks.text.TextInput;
import org.apache.hadoop.mapreduce.Job;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "%wordcount",
    description = {
      "Counts the words of text files.",
      "Words are split at white space, as in Hadoop's WordCount. The columns are word and count."
    },
    footer = {"%wordcount books", "%wordcount books -i --letters --as words"})
public final class WordCountMagic implements Magic {
  @Parameters(arity = "1..*", paramLabel = "PATH", description = "Files, folders or globs to read.")
  private List<String> paths = new ArrayList<>();

  @Mixin private WordOptions words = new WordOptions();
  @Mixin private TextOptions text = new TextOptions();
  @Mixin private JobOptions options = new JobOptions();

  private final Results results;

  public WordCountMagic(Results results) {
    this.results = results;
  }

  @Override
  public void run(Call call) throws Exception {
    paths.forEach(this::refuseCounts);
    options.run(
        call,
        jobs -> {
          Run run = Run.of(jobs);
          Job job = words.job(run, options.textbook());
          text.read(paths, job, run);
          if (run.engine().embedded() && !options.textbook()) {
            Tuning.countInBuckets(job, run.options(), bytes(job));
          }
          text.submit(job, run);
        });
  }

  private static long bytes(Job job) throws IOException {
    try {
      return TextInput.files(job.getConfiguration()).bytes();
    } catch (BadInput e) {
      // The submission looks at the files again, and has the last word.
      return 0;
    }
  }

  /** Refuses {@code {r}} for a result whose numbers would be counted as words. */
  private void refuseCounts(String path) {
    results.jobs().stream()
        .flatMap(job -> job.output().stream())
        .filter(output -> Places.text(output.folder()).equals(path))
        .reduce((earlier, later) -> later)
        .filter(JobOutput::endsInNumbers)
        .ifPresent(
            output -> {
              throw new UserError(
                  ("%s is a result with a column of numbers, which would be counted as words. To count the words of its keys, save them and name that file:\n"
                          + "!hadoop fs -text '%s/part-*' | cut -f1 > keys.txt")
                      .formatted(Places.label(output.folder()), output.folder()));
            });
  }
}
