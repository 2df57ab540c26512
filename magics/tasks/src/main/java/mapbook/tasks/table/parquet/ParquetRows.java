package mapbook.tasks.table.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import mapbook.tasks.table.FileScan;
import mapbook.tasks.table.JsonText;
import mapbook.tasks.table.RowReader;
import mapbook.tasks.table.ValueParser;
import mapbook.tasks.table.ValueText;
import mapbook.tasks.text.BadInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Reads the columns in use of a range's row groups. */
final class ParquetRows implements RowReader {
  private static final int BATCH = 1024;
  private static final int[] ALL_ROWS = IntStream.range(0, BATCH).toArray();

  private final FileScan scan;
  private final ParquetFileReader file;
  private final MessageType schema;
  private final String writer;
  private final List<ParquetField> fields = new ArrayList<>();
  private final List<ValueParser> parsers = new ArrayList<>();
  private final ColumnCursor[] cursors;
  private final int[] chosen = new int[BATCH];
  private MessageType requested;
  private int groups;
  private long rowsBefore;
  private long left;
  private int batch;
  private int chosenCount;
  private int taken;
  private long passedOver;
  private long bytesRead;

  /** One column of one row group, in batches of rows. */
  interface ColumnCursor {
    /** Starts the next batch after so many rows, and gives the most rows that it may have. */
    default int advance(int rows) throws IOException {
      return BATCH;
    }

    /** Whether rows of the batch may be left untaken, and none would be refused. */
    default boolean mayPassOver() {
      return false;
    }

    /** Drops from the first so many rows those that fail a sieve, and counts the others. */
    default int sift(int[] rows, int count) {
      return count;
    }

    /** Takes a value of the batch. Gives null, or the value if the row's column refuses it. */
    @Nullable Object take(int row) throws IOException;
  }

  ParquetRows(FileScan scan, ParquetFileReader file) {
    this.scan = scan;
    this.file = file;
    schema = file.getFileMetaData().getSchema();
    writer = file.getFileMetaData().getCreatedBy();
    requested = new MessageType(schema.getName());
    List<ParquetField> all = ParquetField.of(schema);
    @Nullable ValueParser[] wanted = scan.parsers();
    for (int i = 0; i < wanted.length; i++) {
      if (wanted[i] != null) {
        fields.add(all.get(i));
        parsers.add(wanted[i]);
        requested = requested.union(all.get(i).alone(schema));
      }
    }
    file.setRequestedSchema(requested);
    cursors = new ColumnCursor[fields.size()];
  }

  @Override
  public boolean next() throws IOException {
    try {
      while (taken < chosenCount || nextBatch()) {
        int row = chosen[taken++];
        Object refused = null;
        int column = 0;
        for (int i = 0; i < cursors.length; i++) {
          Object value = cursors[i].take(row);
          if (value != null) {
            refused = value;
            column = i;
          }
        }
        if (refused == null) {
          return true;
        }
        String place = scan.range().name() + ", row " + (rowsBefore + row + 1);
        scan.rejectValue(() -> place, parsers.get(column), ValueText.of(refused));
      }
      return false;
    } catch (IOException | RuntimeException e) {
      throw BadInput.unreadable(scan.range().name(), "Parquet", e);
    }
  }

  private boolean nextBatch() throws IOException {
    left -= batch;
    rowsBefore += batch;
    int done = left == 0 ? 0 : batch;
    batch = 0;
    if (!nextGroup()) {
      return false;
    }
    batch = (int) Math.min(BATCH, left);
    boolean sifts = true;
    for (ColumnCursor cursor : cursors) {
      batch = Math.min(batch, cursor.advance(done));
      sifts &= cursor.mayPassOver();
    }
    System.arraycopy(ALL_ROWS, 0, chosen, 0, batch);
    chosenCount = batch - 1;
    for (int i = 0; sifts && i < cursors.length; i++) {
      chosenCount = cursors[i].sift(chosen, chosenCount);
    }
    // With the last row always given, the task still reports its progress and can be stopped.
    chosen[chosenCount++] = batch - 1;
    passedOver += batch - chosenCount;
    taken = 0;
    return true;
  }

  private boolean nextGroup() throws IOException {
    while (left == 0 && groups < file.getRowGroups().size()) {
      BlockMetaData group = file.getRowGroups().get(groups++);
      left = group.getRowCount();
      rowsBefore = Math.max(0, group.getRowIndexOffset());
      if (left > 0 && cursors.length > 0) {
        PageReadStore pages = file.readRowGroup(groups - 1);
        for (int i = 0; i < cursors.length; i++) {
          cursors[i] = cursor(pages, fields.get(i), parsers.get(i));
        }
        for (ColumnChunkMetaData chunk : group.getColumns()) {
          bytesRead += requested.containsPath(chunk.getPath().toArray()) ? chunk.getTotalSize() : 0;
        }
      }
    }
    return left > 0;
  }

  private ColumnCursor cursor(PageReadStore pages, ParquetField field, ValueParser parser)
      throws IOException {
    MessageType alone = field.alone(schema);
    if (field.isFlat()) {
      ColumnDescriptor column = alone.getColumns().get(0);
      return new FlatColumn(column, pages.getPageReader(column), parser, scan.sieves(parser));
    }
    RecordReader<Group> records =
        new ColumnIOFactory(writer)
            .getColumnIO(alone)
            .getRecordReader(pages, new GroupRecordConverter(alone));
    return row -> {
      Object value = NestedValues.below(records.read(), field.path.size());
      String json = value == null ? null : JsonText.of(value);
      return parser.put(json) ? null : json;
    };
  }

  @Override
  public long passedOver() {
    return passedOver;
  }

  @Override
  public long bytesRead() {
    return bytesRead;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
