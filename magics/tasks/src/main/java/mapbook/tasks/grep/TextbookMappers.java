package mapbook.tasks.grep;

import java.io.IOException;
import mapbook.tasks.count.Counts;
import mapbook.tasks.text.Place;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** The mappers of grep as a textbook has them: the regex is tried on every line. */
public final class TextbookMappers {
  private TextbookMappers() {}

  private static LineMatcher on(LineMatcher matcher, Text line) {
    return matcher.on(line.getBytes(), 0, line.getLength(), false);
  }

  /** Emits (file, 1) for each selected line. */
  public static final class ByFile extends Mapper<Place, Text, Text, LongWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      Search search = Search.of(context.getConfiguration());
      LineMatcher matcher = new LineMatcher(search, Starts.ANY);
      Counts.Sink output = Counts.output(context);
      while (context.nextKeyValue()) {
        if (on(matcher, context.getCurrentValue()).find() != search.has(Search.Flag.INVERT)) {
          Text file = new Text(context.getCurrentKey().piece().name());
          output.accept(file.getBytes(), 0, file.getLength(), 1);
        }
      }
    }
  }

  /** Emits (match, 1) for each match. */
  public static final class ByMatch extends Mapper<Place, Text, Text, LongWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      LineMatcher matcher = new LineMatcher(Search.of(context.getConfiguration()), Starts.ANY);
      Counts.Sink output = Counts.output(context);
      while (context.nextKeyValue()) {
        on(matcher, context.getCurrentValue()).forEachMatch(output, 0);
      }
    }
  }

  /** Emits the selected lines. */
  public static final class ByLine extends Mapper<Place, Text, LineKey, Text> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      Search search = Search.of(context.getConfiguration());
      LineMatcher matcher = new LineMatcher(search, Starts.ANY);
      LineNumbers.Sender sender = new LineNumbers.Sender(context);
      while (context.nextKeyValue()) {
        Place place = context.getCurrentKey();
        Text line = context.getCurrentValue();
        sender.reached(place.piece(), place.line());
        if (on(matcher, line).find() != search.has(Search.Flag.INVERT)) {
          sender.send(place.piece(), place.line(), line.getBytes(), 0, line.getLength());
        }
      }
      sender.finish();
    }
  }
}
