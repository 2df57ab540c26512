package mapbook.tasks.program;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/**
 * Names the record on which a user's map or reduce threw. It rides on that exception as a
 * suppressed one, and so reaches the cell inside the stack trace, which is all that YARN passes on.
 */
public final class FailedRecord extends Exception {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST = 200;

  /** File splits of both APIs print like this, also inside the wrappers of MultipleInputs. */
  private static final Pattern FILE_SPLIT = Pattern.compile("(?!Paths:).*/([^/]+):\\d+\\+\\d+");

  private FailedRecord(String message) {
    super(message, null, false, false);
  }

  /** Called by woven code with a map method's arguments; returns the exception to throw on. */
  public static Throwable inMap(Throwable thrown, Object key, Object value, Object context) {
    try {
      return attach(thrown, "while mapping " + mapped(key, value, context));
    } catch (Exception | OutOfMemoryError unprintable) {
      return thrown;
    }
  }

  /** Called by woven code with a reduce method's arguments; returns the exception to throw on. */
  public static Throwable inReduce(Throwable thrown, Object key, Object values, Object context) {
    try {
      if (!(context instanceof ReduceContext)) {
        return attach(thrown, "while reducing the key " + quote(key));
      }
      ReduceContext<?, ?, ?, ?> reduce = (ReduceContext<?, ?, ?, ?>) context;
      boolean combining = reduce.getTaskAttemptID().getTaskType() == TaskType.MAP;
      String record = "the key " + quote(key) + ", at the value " + quote(reduce.getCurrentValue());
      return attach(thrown, (combining ? "while combining " : "while reducing ") + record);
    } catch (Exception | OutOfMemoryError unprintable) {
      return thrown;
    }
  }

  /** For a streaming script, whose record is known only as the line that it was given. */
  public static void inScript(Throwable thrown, String doing, String line) {
    attach(thrown, "while " + doing + ": " + quote(line));
  }

  /** The innermost method knows best: a chain's next mapper, or a combiner that a write set off. */
  private static Throwable attach(Throwable thrown, String message) {
    if (Arrays.stream(thrown.getSuppressed()).noneMatch(FailedRecord.class::isInstance)) {
      thrown.addSuppressed(new FailedRecord(message));
    }
    return thrown;
  }

  private static String mapped(Object key, Object value, Object context) {
    Object split;
    boolean keyIsOffset = key instanceof LongWritable && value instanceof Text;
    if (context instanceof MapContext) {
      MapContext<?, ?, ?, ?> map = (MapContext<?, ?, ?, ?>) context;
      split = map.getInputSplit();
      String format = map.getConfiguration().get(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, "Text");
      keyIsOffset &= format.matches(".*(Text|NLine|Delegating).*");
    } else {
      split = ((Reporter) context).getInputSplit();
    }
    Matcher file = FILE_SPLIT.matcher(String.valueOf(split));
    if (!file.matches()) {
      return "the key " + quote(key) + ": " + quote(value);
    }
    String place =
        keyIsOffset
            ? String.format(Locale.ROOT, "byte %,d", ((LongWritable) key).get())
            : "the key " + quote(key);
    return file.group(1) + " at " + place + ": " + quote(value);
  }

  /** On one line, and with what cannot be seen spelled out, as that is often the cause. */
  public static String quote(@Nullable Object value) {
    String text = String.valueOf(value);
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints().limit(LONGEST).forEach(c -> quoted.append(visible(c)));
    return quoted.append(text.codePointCount(0, text.length()) > LONGEST ? "…\"" : "\"").toString();
  }

  private static String visible(int c) {
    int escape = "\t\n\r".indexOf(c);
    if (escape >= 0) {
      return "\\" + "tnr".charAt(escape);
    }
    boolean hidden =
        Character.isISOControl(c)
            || Character.getType(c) == Character.FORMAT
            || (c != ' ' && Character.isSpaceChar(c));
    return hidden ? String.format("\\u%04X", c) : new String(Character.toChars(c));
  }
}
