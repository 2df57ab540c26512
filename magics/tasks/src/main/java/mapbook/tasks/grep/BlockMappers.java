package mapbook.tasks.grep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import mapbook.tasks.count.Counts;
import mapbook.tasks.text.FileRange;
import mapbook.tasks.text.Lines;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** The mappers of grep that search whole blocks, and look only at lines that may match. */
public final class BlockMappers {
  private BlockMappers() {}

  /** Emits each file's number of selected lines. */
  public static final class ByFile extends Mapper<FileRange, Lines, Text, LongWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      Search search = Search.of(context.getConfiguration());
      Hits hits = new Hits(search);
      Counts files = Counts.into(context);
      while (context.nextKeyValue()) {
        Lines lines = context.getCurrentValue();
        hits.startBlock(lines);
        long matching = hits.countMatching();
        long selected = search.has(Search.Flag.INVERT) ? lines.count() - matching : matching;
        if (selected > 0) {
          byte[] name = context.getCurrentKey().name().getBytes(UTF_8);
          files.add(name, 0, name.length, selected);
        }
      }
      files.flush();
    }
  }

  /** Emits each matched text with its count. */
  public static final class ByMatch extends Mapper<FileRange, Lines, Text, LongWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      Hits hits = new Hits(Search.of(context.getConfiguration()));
      Counts matches = Counts.into(context);
      Counts.Sink counting = matches::add;
      while (context.nextKeyValue()) {
        hits.forEachMatch(context.getCurrentValue(), counting);
      }
      matches.flush();
    }
  }

  /** Emits the selected lines. */
  public static final class ByLine extends Mapper<FileRange, Lines, LineKey, Text> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      Search search = Search.of(context.getConfiguration());
      Hits hits = new Hits(search);
      LineNumbers.Sender sender = new LineNumbers.Sender(context);
      while (context.nextKeyValue()) {
        FileRange piece = context.getCurrentKey();
        Lines lines = context.getCurrentValue();
        sender.reached(piece, lines.before() + lines.count());
        hits.startBlock(lines);
        if (search.has(Search.Flag.INVERT)) {
          sendOthers(piece, lines, hits, sender);
        } else {
          sendHits(piece, lines, hits, sender);
        }
      }
      sender.finish();
    }

    private static void sendHits(FileRange piece, Lines lines, Hits hits, LineNumbers.Sender sender)
        throws IOException, InterruptedException {
      long line = lines.before() + 1;
      int counted = lines.start();
      while (hits.nextMatching()) {
        int start = hits.start();
        line += lines.countEnds(counted, start);
        counted = start;
        sender.send(piece, line, lines.bytes(), start, hits.end());
      }
    }

    private static void sendOthers(
        FileRange piece, Lines lines, Hits hits, LineNumbers.Sender sender)
        throws IOException, InterruptedException {
      long line = lines.before() + 1;
      boolean hitAhead = hits.nextMatching();
      for (int start = lines.start(); start < lines.end(); line++) {
        int end = lines.lineEnd(start);
        if (hitAhead && hits.end() == end) {
          hitAhead = hits.nextMatching();
        } else {
          sender.send(piece, line, lines.bytes(), start, end);
        }
        start = lines.nextLine(end);
      }
    }
  }
}
