package mapbook.tasks.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.regex.Pattern;
import mapbook.tasks.table.DataType.Kind;
import mapbook.tasks.table.Notation.DateOrder;
import mapbook.tasks.table.Notation.Mark;
import mapbook.tasks.text.Bytes;
import org.jspecify.annotations.Nullable;

/** Puts a file's values into one column of a row. It refuses a value that the type would change. */
public final class ValueParser {
  private static final long TRUE = Bytes.word("true");
  private static final long FALSE = Bytes.word("false");

  /** The bit by which a small letter differs from its capital, in each byte. */
  private static final long CASES = ' ' * Bytes.ONES;

  private static final Pattern YES = Pattern.compile("(?i)t|y|yes|1");
  private static final Pattern NO = Pattern.compile("(?i)f|n|no|0");

  private final Fields row;
  private final int column;
  private final Kind kind;
  private final int scale;
  private final Notation notation;
  private final byte[] nullText;
  private final NumberText number;
  private final DateText date;

  public ValueParser(Fields row, int column, Notation notation) {
    this.row = row;
    this.column = column;
    this.notation = notation;
    kind = type().kind();
    scale = type().scale();
    nullText = notation.nullText == null ? new byte[0] : notation.nullText.getBytes(UTF_8);
    number = new NumberText(notation);
    date = new DateText(notation);
  }

  public DataType type() {
    return row.schema().type(column);
  }

  public String name() {
    return row.schema().name(column);
  }

  public void setNull() {
    row.setNull(column);
  }

  /** For a reader whose value has the column's very type. */
  public void setRaw(long raw) {
    row.setRaw(column, raw);
  }

  /** Takes a field of text, of which an empty one is NULL. The row may refer to the bytes. */
  public boolean parse(byte[] bytes, int from, int to) {
    if (from == to
        || (to - from == nullText.length && Bytes.equal(bytes, from, nullText, 0, to - from))) {
      row.setNull(column);
      return true;
    }
    if (kind == Kind.TEXT) {
      row.setText(column, bytes, from, to - from);
      return true;
    }
    return typed(bytes, from, to) || trimmed(bytes, from, to);
  }

  /** Takes a string of a format in which the empty string is not NULL. */
  public boolean parseString(byte[] bytes, int from, int to) {
    if (from == to && kind == Kind.TEXT) {
      row.setText(column, bytes, from, 0);
      return true;
    }
    return parse(bytes, from, to);
  }

  /** Takes a value such as {@link Fields#get} gives, of any type. */
  public boolean put(@Nullable Object value) {
    if (value == null || hasType(value)) {
      row.set(column, value);
      return true;
    }
    byte[] text = ValueText.of(value).getBytes(UTF_8);
    return parseString(text, 0, text.length);
  }

  private boolean hasType(Object value) {
    switch (kind) {
      case BOOLEAN:
        return value instanceof Boolean;
      case INTEGER:
        return value instanceof Long;
      case DECIMAL:
        return value instanceof BigDecimal && ((BigDecimal) value).scale() <= scale;
      case DOUBLE:
        return value instanceof Double;
      case DATE:
        return value instanceof LocalDate;
      case TIME:
        return value instanceof LocalTime && ((LocalTime) value).toNanoOfDay() % 1000 == 0;
      case TIMESTAMP:
        return value instanceof LocalDateTime
            && ((LocalDateTime) value).toLocalTime().toNanoOfDay() % 1000 == 0
            && Math.abs(((LocalDateTime) value).getYear()) < 290_000;
      default:
        return false;
    }
  }

  private boolean trimmed(byte[] bytes, int from, int to) {
    int start = from;
    int end = to;
    while (start < end && (bytes[start] == ' ' || bytes[start] == '\t')) {
      start++;
    }
    while (start < end && (bytes[end - 1] == ' ' || bytes[end - 1] == '\t')) {
      end--;
    }
    return end - start < to - from && parse(bytes, start, end);
  }

  private boolean typed(byte[] bytes, int from, int to) {
    if (kind == Kind.INTEGER || kind == Kind.DECIMAL) {
      return number.read(bytes, from, to) && number.setExact(row, column, scale);
    }
    if (kind == Kind.DOUBLE) {
      if (!number.read(bytes, from, to) || !(notation.declared || number.fitsDouble())) {
        return false;
      }
      row.setDouble(column, number.toDouble());
      return true;
    }
    if (kind == Kind.BOOLEAN) {
      return truth(bytes, from, to - from);
    }
    if (!date.read(bytes, from, to) || date.hasDate() == (kind == Kind.TIME)) {
      return false;
    }
    row.setRaw(
        column,
        kind == Kind.DATE
            ? date.day
            : kind == Kind.TIME ? date.micros : date.day * DateText.MICROS_PER_DAY + date.micros);
    return kind != Kind.DATE || date.micros == 0;
  }

  private boolean truth(byte[] bytes, int from, int length) {
    long lowerCase =
        length > 5 ? 0 : Bytes.head(bytes, from, length) | (CASES >>> (64 - 8 * length));
    if (lowerCase == TRUE || lowerCase == FALSE) {
      row.setRaw(column, lowerCase == TRUE ? 1 : 0);
      return true;
    }
    String word = new String(bytes, from, length, UTF_8);
    boolean yes = YES.matcher(word).matches();
    row.setRaw(column, yes ? 1 : 0);
    return notation.declared && (yes || NO.matcher(word).matches());
  }

  /** The options of %table with which a refused value is read. */
  String remedy(String value) {
    String wider = "text";
    boolean wantsExact = kind == Kind.DECIMAL && notation.declared;
    if (type().isNumber() && !wantsExact && fits(value, DataType.DOUBLE, notation)) {
      wider = "double";
    } else if (type().isNumber()
        && fits(value, DataType.decimal(Math.max(scale, number.scale())), notation)) {
      wider = DataType.decimal(Math.max(scale, number.scale())).toString();
    } else if (type().isNumber()
        && notation.mark == Mark.PLAIN
        && fits(value, type(), notation.numbers(Mark.POINT, ""))) {
      return "--decimal-mark point";
    } else if (kind == Kind.DATE && fits(value, DataType.TIMESTAMP, notation)) {
      wider = "timestamp";
    } else if (notation.order == null && (kind == Kind.DATE || kind == Kind.TIMESTAMP)) {
      boolean dayFirst = fits(value, type(), notation.dates(DateOrder.DMY));
      if (dayFirst != fits(value, type(), notation.dates(DateOrder.MDY))) {
        return "--date-order " + (dayFirst ? "dmy" : "mdy");
      }
    }
    return Advice.columns(name(), wider);
  }

  private static boolean fits(String value, DataType type, Notation notation) {
    return new ValueParser(new Fields(Schema.of("", type)), 0, notation).put(value);
  }
}
