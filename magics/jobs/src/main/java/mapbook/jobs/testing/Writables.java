package mapbook.jobs.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import mapbook.tasks.program.FailedRecord;
import mapbook.tasks.table.DataType;
import mapbook.tasks.table.Fields;
import mapbook.tasks.table.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** Lets a test write 3 and "whale" where a task has an IntWritable and a Text. */
final class Writables {
  private static final int SHOWN_BYTES = 40;
  private static final Map<Class<?>, Function<String, Writable>> PARSERS =
      Map.of(
          Text.class, Text::new,
          IntWritable.class, text -> new IntWritable(Integer.parseInt(text)),
          LongWritable.class, text -> new LongWritable(Long.parseLong(text)),
          VIntWritable.class, text -> new VIntWritable(Integer.parseInt(text)),
          VLongWritable.class, text -> new VLongWritable(Long.parseLong(text)),
          FloatWritable.class, text -> new FloatWritable(Float.parseFloat(text)),
          DoubleWritable.class, text -> new DoubleWritable(Double.parseDouble(text)),
          BooleanWritable.class, text -> new BooleanWritable(Boolean.parseBoolean(text)));
  private static final Map<Class<?>, Class<?>> USUAL =
      Map.of(
          String.class,
          Text.class,
          Integer.class,
          IntWritable.class,
          Long.class,
          LongWritable.class,
          Float.class,
          FloatWritable.class,
          Double.class,
          DoubleWritable.class,
          Boolean.class,
          BooleanWritable.class);
  private static final Map<Class<?>, DataType> COLUMNS =
      Map.of(
          Integer.class,
          DataType.INTEGER,
          Long.class,
          DataType.INTEGER,
          Double.class,
          DataType.DOUBLE,
          Boolean.class,
          DataType.BOOLEAN,
          LocalDate.class,
          DataType.DATE,
          LocalDateTime.class,
          DataType.TIMESTAMP);

  private Writables() {}

  /** A value as the type that a task takes. */
  static Object as(Class<?> type, @Nullable Object value) {
    if (value == null && type.isAssignableFrom(NullWritable.class)) {
      return NullWritable.get();
    }
    Class<?> usual = value == null ? null : USUAL.get(value.getClass());
    if (value != null && usual == null && type.isInstance(value)) {
      return value;
    }
    Function<String, Writable> parser =
        usual == null ? null : PARSERS.get(type.isAssignableFrom(usual) ? usual : type);
    String refusal =
        "The task takes the type %s, and %s is not of it."
            .formatted(type.getSimpleName(), shown(value));
    try {
      return Optional.ofNullable(parser)
          .orElseThrow(() -> new IllegalArgumentException(refusal))
          .apply(String.valueOf(value));
    } catch (NumberFormatException noNumber) {
      throw new IllegalArgumentException(refusal);
    }
  }

  static Fields row(Map<String, ?> columns) {
    List<DataType> types = new ArrayList<>();
    for (Object value : columns.values()) {
      types.add(
          value instanceof BigDecimal number
              ? DataType.decimal(Math.max(0, number.scale()))
              : value == null
                  ? DataType.TEXT
                  : COLUMNS.getOrDefault(value.getClass(), DataType.TEXT));
    }
    Fields row = new Fields(new Schema(List.copyOf(columns.keySet()), types));
    columns.forEach((name, value) -> row.set(row.schema().indexOf(name), value));
    return row;
  }

  /** Tasks write one object again and again. It goes through its bytes, as in the shuffle. */
  static Object copy(@Nullable Object written, Configuration conf) {
    if (written instanceof Writable writable) {
      return WritableUtils.clone(writable, conf);
    }
    return written == null
        ? NullWritable.get()
        : written instanceof Fields ? written.toString() : written;
  }

  static byte[] bytes(Writable value) {
    DataOutputBuffer out = new DataOutputBuffer();
    try {
      value.write(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Arrays.copyOf(out.getData(), out.getLength());
  }

  /**
   * Text must match exactly; fractions may differ in the last digits, as the order of adding has
   * them.
   */
  static boolean matches(@Nullable Object expected, Object actual) {
    if (expected == null) {
      return actual instanceof NullWritable;
    }
    if (expected instanceof Number number && isNumber(actual)) {
      double found = Double.parseDouble(actual.toString());
      double tolerance =
          actual instanceof FloatWritable ? 1e-6 : actual instanceof DoubleWritable ? 1e-9 : 0;
      boolean whole = tolerance == 0 && !(number instanceof Double || number instanceof Float);
      return whole
          ? number.toString().equals(actual.toString())
          : Double.compare(found, number.doubleValue()) == 0
              || Math.abs(found - number.doubleValue())
                  <= tolerance * Math.abs(number.doubleValue());
    }
    if (expected instanceof Writable wanted) {
      return wanted.getClass().equals(actual.getClass())
          && (wanted.equals(actual) || Arrays.equals(bytes(wanted), bytes((Writable) actual)));
    }
    return expected instanceof String
        ? !isNumber(actual) && expected.equals(actual.toString())
        : !(expected instanceof Number) && expected.toString().equals(actual.toString());
  }

  private static boolean isNumber(Object value) {
    return PARSERS.containsKey(value.getClass())
        && !(value instanceof Text || value instanceof BooleanWritable);
  }

  /** Text is in quotes, with its white space spelled out. */
  static String shown(@Nullable Object value) {
    if (value == null || value instanceof NullWritable) {
      return "null";
    }
    if (value instanceof Text || value instanceof String) {
      return FailedRecord.quote(value);
    }
    if (value instanceof Writable own
        && value.toString().startsWith(value.getClass().getName() + "@")) {
      byte[] bytes = bytes(own);
      return value.getClass().getSimpleName()
          + "["
          + HexFormat.of().formatHex(bytes, 0, Math.min(SHOWN_BYTES, bytes.length))
          + "]";
    }
    return value.toString();
  }
}
