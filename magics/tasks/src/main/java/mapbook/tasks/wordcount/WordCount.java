package mapbook.tasks.wordcount;

import java.io.IOException;
import mapbook.tasks.count.Sums;
import mapbook.tasks.text.LineInput;
import mapbook.tasks.text.Place;
import mapbook.tasks.text.TextInput;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** The word count job. It reads a {@link TextInput} and writes lines of word, tab and count. */
public final class WordCount {
  private WordCount() {}

  /**
   * Sets the job's input format, mapper and reducer.
   *
   * @param textbook whether the mapper takes single lines and emits (word, 1)
   */
  public static void configure(Job job, WordRules rules, boolean textbook) {
    rules.store(job.getConfiguration());
    if (textbook) {
      job.setInputFormatClass(LineInput.class);
      job.setMapperClass(TextbookMapper.class);
    } else if (rules.ngrams > 1) {
      job.setInputFormatClass(TextInput.Blocks.class);
      job.setMapperClass(NgramMapper.class);
    } else {
      job.setInputFormatClass(TextInput.Words.class);
      job.setMapperClass(CountingMapper.class);
    }
    Sums.reduce(job, textbook);
  }

  /** Emits (word, 1) for each word or n-gram of a line. */
  public static final class TextbookMapper extends Mapper<Place, Text, Text, LongWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      WordRules rules = WordRules.of(context.getConfiguration());
      Text word = new Text();
      LongWritable one = new LongWritable(1);
      while (context.nextKeyValue()) {
        for (String found : rules.terms(context.getCurrentValue().toString())) {
          word.set(found);
          context.write(word, one);
        }
      }
    }
  }
}
