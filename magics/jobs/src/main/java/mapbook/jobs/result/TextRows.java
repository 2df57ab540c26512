package mapbook.jobs.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import mapbook.tasks.table.DataType;
import mapbook.tasks.table.RowFormat;
import mapbook.tasks.table.WritableColumns;
import mapbook.tasks.table.lines.OutputLines;
import mapbook.tasks.text.Bytes;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.jspecify.annotations.Nullable;

/** A program's lines of a key, a separator and a value, either of which may have several fields. */
final class TextRows implements Rows {
  /** What programs put between the fields of a key or value, likeliest first. */
  private static final List<String> INNER =
      List.of("\t", ", ", ",", ";", "|", "#", "@", ":", " ", "_", "/", "-");

  private final PartFiles files;
  private final DataType keyType;
  private final DataType valueType;
  private final String separator;
  private final boolean hasKey;
  private final boolean hasValue;
  private final Parts parts;

  /**
   * How many fields the key and the value have, and what parts them.
   *
   * @param endsInTab whether an empty field follows, as when all of a record is in its key
   */
  private record Parts(int inKey, int inValue, String inner, boolean endsInTab) {}

  /** Lines are parted further if --columns has more names than they have columns. */
  TextRows(PartFiles files, OutputTypes types, @Nullable ColumnList chosen) throws IOException {
    this.files = files;
    keyType = WritableColumns.typeOf(types.key());
    valueType = WritableColumns.typeOf(types.value());
    String configured = files.conf().get(TextOutputFormat.SEPARATOR, "\t");
    separator = configured.isEmpty() ? "\t" : configured;
    hasKey = types.key() != NullWritable.class;
    hasValue = types.value() != NullWritable.class || !hasKey;
    // If the value is one number, any other separator lies within the key.
    Parts usual =
        hasValue && !valueType.isNumber()
            ? tabsInValues()
            : new Parts(hasKey ? 1 : 0, hasValue ? 1 : 0, "\t", false);
    int wanted = chosen == null ? 0 : chosen.names().size();
    parts = wanted > usual.inKey + usual.inValue ? finer(usual, wanted) : usual;
  }

  @Override
  public List<Field> fields() {
    List<Field> fields = new ArrayList<>();
    for (String name : names(parts)) {
      boolean ofKey = fields.size() < parts.inKey;
      fields.add(
          new Field(
              name,
              !ofKey
                  ? FieldType.ofValue(valueType)
                  : parts.inKey > 1 ? FieldType.ofValue(DataType.TEXT) : FieldType.ofKey(keyType)));
    }
    return fields;
  }

  private static List<String> names(Parts parts) {
    List<String> names = new ArrayList<>();
    for (int i = 1; i <= parts.inKey + parts.inValue; i++) {
      int number = i > parts.inKey ? i - parts.inKey : i;
      names.add((i > parts.inKey ? "value" : "key") + (number == 1 ? "" : number));
    }
    return names;
  }

  /** As many fields as each value has, if they all have the same number; otherwise one. */
  private Parts tabsInValues() throws IOException {
    OutputLines halves = lines(new Parts(hasKey ? 1 : 0, 1, "\t", false));
    int[] bounds = new int[4];
    int[] common = {0};
    boolean[] lastIsEmpty = {true};
    boolean[] anyValue = {false};
    for (PartFiles.Part part : files.parts()) {
      files.forEachLineWhile(
          part,
          line -> {
            byte[] bytes = line.getBytes();
            halves.split(bytes, 0, line.getLength(), bounds);
            int count = 0;
            for (int at = bounds[hasKey ? 2 : 0]; at <= line.getLength(); count++) {
              at = Bytes.indexOf(bytes, '\t', at, line.getLength()) + 1;
            }
            common[0] = common[0] == 0 || common[0] == count ? count : 1;
            lastIsEmpty[0] &= line.getLength() > 0 && bytes[line.getLength() - 1] == '\t';
            anyValue[0] |= bounds[hasKey ? 2 : 0] < line.getLength();
            return common[0] > 1 || !anyValue[0];
          });
    }
    // Streaming ends a line without a tab in one, as if an empty value followed.
    boolean onlyKeys =
        hasKey
            && files.conf().get("stream.map.streamprocessor") != null
            && common[0] == 1
            && lastIsEmpty[0]
            && !anyValue[0];
    boolean endsInTab = (common[0] > 1 && lastIsEmpty[0]) || onlyKeys;
    return new Parts(
        hasKey ? 1 : 0, endsInTab ? common[0] - 1 : Math.max(1, common[0]), "\t", endsInTab);
  }

  /** The first way to part every line into exactly so many fields, or else the usual one. */
  private Parts finer(Parts usual, int wanted) throws IOException {
    for (String inner : INNER) {
      for (int inKey = hasKey ? wanted - Math.min(1, usual.inValue) : 0;
          inKey >= usual.inKey;
          inKey--) {
        Parts parts = new Parts(inKey, wanted - inKey, inner, false);
        boolean possible =
            (inKey <= 1 || !keyType.isNumber())
                && (parts.inValue <= usual.inValue || (hasValue && !valueType.isNumber()));
        if (possible && fitsAll(parts)) {
          return parts;
        }
      }
    }
    return usual;
  }

  private boolean fitsAll(Parts candidate) throws IOException {
    OutputLines lines = lines(candidate);
    int[] bounds = new int[2 * (candidate.inKey + candidate.inValue)];
    boolean[] fits = {true};
    for (PartFiles.Part part : files.parts()) {
      files.forEachLineWhile(
          part,
          line -> {
            fits[0] &= lines.split(line.getBytes(), 0, line.getLength(), bounds);
            List<String> texts = texts(line, bounds);
            for (int i = 0; i < texts.size(); i++) {
              boolean parted = (i < candidate.inKey ? candidate.inKey : candidate.inValue) > 1;
              fits[0] &=
                  !texts.get(i).contains("\t")
                      && !(parted && texts.get(i).contains(candidate.inner));
            }
            return fits[0];
          });
    }
    return fits[0];
  }

  private OutputLines lines(Parts of) {
    List<String> separators =
        new ArrayList<>(Collections.nCopies(of.inKey + of.inValue - 1, of.inner));
    if (of.inKey > 0 && of.inValue > 0) {
      separators.set(of.inKey - 1, separator);
    }
    return new OutputLines(
        separators,
        valueType.isNumber() && of.inKey > 0 ? of.inKey - 1 : separators.size(),
        of.endsInTab);
  }

  /** Tasks also end a line at a CR, and take only UTF-8. */
  @Override
  public Optional<RowFormat> format() throws IOException {
    return files.areOrdinaryText() ? Optional.of(lines(parts)) : Optional.empty();
  }

  @Override
  public void read(PartFiles.Part part, Predicate<Text> skips, Consumer<List<String>> action)
      throws IOException {
    OutputLines lines = lines(parts);
    int[] bounds = new int[2 * (parts.inKey + parts.inValue)];
    boolean tabs = separator.equals("\t") && parts.inner.equals("\t");
    files.forEachLine(
        part,
        line -> {
          if (!tabs || !skips.test(line)) {
            lines.split(line.getBytes(), 0, line.getLength(), bounds);
            action.accept(texts(line, bounds));
          }
        });
  }

  private static List<String> texts(Text line, int[] bounds) {
    List<String> texts = new ArrayList<>(bounds.length / 2 + 1);
    for (int i = 0; i < bounds.length; i += 2) {
      texts.add(new String(line.getBytes(), bounds[i], bounds[i + 1] - bounds[i], UTF_8));
    }
    return texts;
  }
}
