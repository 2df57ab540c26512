package mapbook.sql.plan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mapbook.tasks.table.Fields;
import mapbook.tasks.table.RowCodec;
import mapbook.tasks.table.StoredTable;
import mapbook.tasks.table.TableInput;
import mapbook.tasks.table.TableReader;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/**
 * Looks at a few rows of a table, to choose a plan. No answer depends on them, so a row that cannot
 * be read only ends the sample, and is left for the job to report.
 */
public final class Samples {
  private static final int FIRST_ROWS = 1000;
  private static final int PLACES = 64;
  private static final int ROWS_AT_A_PLACE = 32;

  private final Configuration conf;
  private final Map<Selection, List<Fields>> first = new HashMap<>();

  private record Selection(StoredTable table, ImmutableBitSet columns) {}

  public Samples(Configuration conf) {
    this.conf = conf;
  }

  /** Of just these columns, since Parquet unpacks a whole page of each. */
  List<Fields> first(StoredTable table, ImmutableBitSet columns) {
    return first.computeIfAbsent(
        new Selection(table, columns),
        key -> {
          List<Fields> rows = new ArrayList<>();
          try (TableReader reader = table.select(columns.toArray()).open(conf)) {
            while (rows.size() < FIRST_ROWS && reader.next()) {
              rows.add(copy(reader.row()));
            }
          } catch (IOException e) {
            return rows;
          }
          return rows;
        });
  }

  /** From all over the table, as Hadoop's InputSampler takes them. */
  List<Fields> spread(StoredTable table) {
    List<Fields> rows = new ArrayList<>();
    try {
      Job job = Job.getInstance(conf);
      TableInput.setTables(job, List.of(table), List.of());
      FileInputFormat.setMaxInputSplitSize(job, table.bytes() / PLACES + 1);
      TaskAttemptContext task =
          new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID());
      TableInput.EachRow format = new TableInput.EachRow();
      for (InputSplit split : format.getSplits(job)) {
        try (RecordReader<?, Fields> reader = format.createRecordReader(split, task)) {
          for (int i = 0; i < ROWS_AT_A_PLACE && reader.nextKeyValue(); i++) {
            rows.add(copy(reader.getCurrentValue()));
          }
        }
      }
    } catch (IOException e) {
      return rows;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return rows;
  }

  private static Fields copy(Fields row) {
    RowCodec codec = new RowCodec(row.schema());
    codec.encode(row);
    Fields copy = new Fields(row.schema());
    RowCodec.decode(codec.bytes(), 0, copy);
    return copy;
  }
}
