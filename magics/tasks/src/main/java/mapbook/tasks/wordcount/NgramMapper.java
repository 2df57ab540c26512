package mapbook.tasks.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import mapbook.tasks.count.Counts;
import mapbook.tasks.text.FileRange;
import mapbook.tasks.text.Lines;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Mapper;

/** Counts the runs of several words in each line, and emits the sums. */
public final class NgramMapper extends Mapper<FileRange, Lines, Writable, Writable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    WordRules rules = WordRules.of(context.getConfiguration());
    Counts counts = Counts.intoShuffle(context);
    while (context.nextKeyValue()) {
      Lines lines = context.getCurrentValue();
      for (int start = lines.start(); start < lines.end(); ) {
        int end = lines.lineEnd(start);
        for (String ngram : rules.terms(new String(lines.bytes(), start, end - start, UTF_8))) {
          byte[] bytes = ngram.getBytes(UTF_8);
          counts.add(bytes, 0, bytes.length, 1);
        }
        start = lines.nextLine(end);
      }
    }
    counts.flush();
  }
}
