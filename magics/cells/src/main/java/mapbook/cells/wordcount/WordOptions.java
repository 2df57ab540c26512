package mapbook.cells.wordcount;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mapbook.api.UserError;
import mapbook.jobs.files.Places;
import mapbook.jobs.result.Layout;
import mapbook.jobs.run.Run;
import mapbook.tasks.wordcount.WordCount;
import mapbook.tasks.wordcount.WordRules;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What counts as a word, as a picocli mixin. */
final class WordOptions {
  @Option(
      names = {"-i", "--ignore-case"},
      description = "Counts words in lower case.")
  private boolean ignoreCase;

  @Option(
      names = "--letters",
      description = "Takes runs of letters and digits for words, without the punctuation.")
  private boolean letters;

  @Option(
      names = "--stopwords",
      paramLabel = "FILE",
      description = "Drops the words of this UTF-8 file.")
  private @Nullable String stopwords;

  @Option(
      names = "--ngrams",
      paramLabel = "N",
      description = "Counts runs of N words within a line, such as pairs.")
  private int ngrams = 1;

  /** A word count job that lacks only its input. */
  Job job(Run run, boolean textbook) throws IOException {
    if (ngrams < 1) {
      throw new UserError(
          "--ngrams needs a number of words from 1 up. For pairs, write --ngrams 2.");
    }
    Job job = run.newJob("wordcount");
    List<String> stopLines = stopwords == null ? List.of() : read(stopwords, job);
    WordCount.configure(job, new WordRules(ignoreCase, letters, stopLines, ngrams), textbook);
    Layout.counts(ngrams == 1 ? "word" : "ngram").applyTo(job.getConfiguration());
    return job;
  }

  private static List<String> read(String typed, Job job) throws IOException {
    String local = Places.hasScheme(typed) ? typed : "file:" + typed;
    Path file = Places.local(Places.parse(local, job.getConfiguration()));
    if (!Files.isRegularFile(file)) {
      throw new UserError("--stopwords needs a file on this machine, and " + typed + " is none.");
    }
    String notUtf8 = "The stop words in " + typed + " are not UTF-8 text. Save them as UTF-8.";
    try {
      String text = Files.readString(file);
      if (text.indexOf(0) >= 0) {
        throw new UserError(notUtf8);
      }
      return text.replace("\uFEFF", "").lines().toList();
    } catch (CharacterCodingException e) {
      throw new UserError(notUtf8, e);
    }
  }
}
