package mapbook.tasks.table;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import mapbook.tasks.text.BadInput;
import mapbook.tasks.text.FileRange;
import mapbook.tasks.text.RangeReader;
import mapbook.tasks.text.TextFiles;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** What a {@link RowReader} is to read, where it puts it, and whom it tells of bad rows. */
public final class FileScan {
  /** Words that may be dear to find, as a line's number is. */
  public interface Description {
    String get() throws IOException;
  }

  private final Configuration conf;
  private final FileRange range;
  private final List<FileColumn> columns;
  private final Fields row;
  private final List<Sieve> sieves;
  private final ReadOptions options;
  private final Consumer<Description> skipped;
  private final RangeReader text;

  FileScan(
      Configuration conf,
      RangeReader text,
      FileRange range,
      List<FileColumn> columns,
      Fields row,
      List<Sieve> sieves,
      ReadOptions options,
      Consumer<Description> skipped) {
    this.conf = conf;
    this.range = range;
    this.columns = columns;
    this.row = row;
    this.sieves = sieves;
    this.options = options;
    this.skipped = skipped;
    this.text = text;
  }

  public Configuration conf() {
    return conf;
  }

  public FileRange range() {
    return range;
  }

  /** Serves one range after the other, as its buffer and codecs are dear to make. */
  public RangeReader text() {
    return text;
  }

  Fields row() {
    return row;
  }

  public FSDataInputStream openFile() throws IOException {
    return TextFiles.fileSystem(range.path(), conf).open(range.path());
  }

  /** For each field of the file, what takes its values; null if it is not in use. */
  public @Nullable ValueParser[] parsers() {
    @Nullable ValueParser[] parsers = new ValueParser[columns.size()];
    for (int i = 0; i < parsers.length; i++) {
      FileColumn field = columns.get(i);
      int column = row.schema().names().indexOf(field.name);
      if (column >= 0) {
        parsers[i] = new ValueParser(row, column, field.notation);
      } else if (options.lenient && !field.type.equals(DataType.TEXT)) {
        // Every query must skip the same rows, whichever columns it uses.
        parsers[i] =
            new ValueParser(new Fields(Schema.of(field.name, field.type)), 0, field.notation);
      }
    }
    return parsers;
  }

  /** A row may be passed over if its raw value for this parser fails one of these. */
  public LongPredicate[] sieves(ValueParser parser) {
    return sieves.stream()
        .filter(sieve -> row.schema().name(sieve.column).equals(parser.name()))
        .map(sieve -> sieve.passes)
        .toArray(LongPredicate[]::new);
  }

  /** Whether the job takes the rows whole, as {@code select *} does. */
  public boolean readsAll() {
    return columns.stream().allMatch(field -> row.schema().names().contains(field.name));
  }

  /** Gives a value to its parser, if it has one. False if the row is rejected. */
  public boolean put(@Nullable ValueParser parser, @Nullable Object value, Description place)
      throws IOException {
    if (parser == null || parser.put(value) || value == null) {
      return true;
    }
    rejectValue(place, parser, ValueText.of(value));
    return false;
  }

  /** Rejects a row for a value that its parser has refused. */
  public void rejectValue(Description place, ValueParser parser, String value) throws IOException {
    Description problem =
        () ->
            String.format(
                "%s: %s does not fit the column %s, of type %s.",
                place.get(), Advice.quote(value), parser.name(), parser.type());
    reject(problem, options.lenient ? "" : advice("To keep it", parser.remedy(value)));
  }

  /** Fails with the advice, unless the user has asked that bad rows be skipped. */
  public void reject(Description problem, String advice) throws IOException {
    if (!options.lenient) {
      throw new BadInput(
          problem.get() + advice + advice("To skip and count such rows", "--lenient"));
    }
    skipped.accept(problem);
  }

  /** See {@link ReadOptions#advice}. */
  public String advice(String aim, String moreOptions) {
    return options.advice(aim, moreOptions);
  }
}
