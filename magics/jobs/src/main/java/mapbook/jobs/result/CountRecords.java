package mapbook.jobs.result;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import mapbook.api.UserError;
import mapbook.tasks.shuffle.KeySort;
import mapbook.tasks.table.Fields;
import mapbook.tasks.table.Schema;
import mapbook.tasks.table.StoredTable;
import mapbook.tasks.table.lines.OutputLines;
import org.apache.hadoop.io.Text;

/** A built-in's counts, largest first and then by key, in Hadoop's order of bytes. */
record CountRecords(PartFiles files, Schema schema) implements OutputRecords {
  private static final int USUAL_LINE = 12;
  private static final Comparator<Count> RANK =
      (a, b) ->
          a.count == b.count
              ? Arrays.compareUnsigned(a.key, b.key)
              : Long.compare(b.count, a.count);

  private static final class Count {
    final byte[] key;
    final long count;

    Count(Text line, int keyLength, long count) {
      key = Arrays.copyOf(line.getBytes(), keyLength);
      this.count = count;
    }
  }

  private interface Counted {
    void accept(Text line, int keyLength, long count);
  }

  @Override
  public void forEach(Sink sink) throws IOException {
    KeySort ranking = new KeySort();
    TableLimit limit = new TableLimit(schema);
    byte[] rank = new byte[1 + Long.BYTES];
    for (PartFiles.Part part : files.parts()) {
      read(
          part,
          (line, keyLength, count) -> {
            limit.addRow(2, keyLength);
            if (!ranking.add(rank, putRank(count, rank), line.getBytes(), keyLength)) {
              throw new UserError(
                  "The keys of this output take more than the 2 GB that can be ranked in memory.\nQuery it with %%sql, or read its files from output().");
            }
          });
    }
    Fields row = new Fields(schema);
    ranking.forEach(
        (bytes, start, end) -> {
          int key = start + 1 + ~bytes[start];
          long count = 0;
          for (int at = start + 1; at < key; at++) {
            count = count << Byte.SIZE | (~bytes[at] & 0xff);
          }
          row.setText(0, bytes, key, end - key);
          row.setRaw(1, count);
          sink.accept(row);
        });
  }

  /**
   * The number of the count's bytes, then those, all inverted so that larger counts sort first.
   * Returns the length.
   */
  private static int putRank(long count, byte[] rank) {
    int digits = Long.BYTES - Long.numberOfLeadingZeros(count) / Byte.SIZE;
    rank[0] = (byte) ~digits;
    for (int i = 1; i <= digits; i++) {
      rank[i] = (byte) ~(count >>> (Byte.SIZE * (digits - i)));
    }
    return 1 + digits;
  }

  @Override
  public Optional<StoredTable> stored() throws IOException {
    return files.areOrdinaryText()
        ? Optional.of(
            files.table(
                new OutputLines(List.of("\t"), 0, false), schema, files.bytes() / USUAL_LINE))
        : Optional.empty();
  }

  @Override
  public Preview preview(String name, int top) throws IOException {
    List<Leaders> parts = files.parts().parallelStream().map(part -> leaders(part, top)).toList();
    List<Count> best =
        parts.stream()
            .flatMap(part -> part.best.sorted().stream())
            .sorted(RANK)
            .limit(top)
            .toList();
    long rows = parts.stream().mapToLong(part -> part.rows).sum();
    long sum = parts.stream().mapToLong(part -> part.sum).sum();
    Preview.Builder shown = new Preview.Builder(schema);
    rows(best, shown::add);
    return shown.build(name, rows, true, OptionalLong.of(sum));
  }

  private Leaders leaders(PartFiles.Part part, int top) {
    Leaders leaders = new Leaders(top);
    try {
      read(part, leaders);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return leaders;
  }

  /** The first rows of one file, and its totals. */
  private static final class Leaders implements Counted {
    final Top<Count> best;
    long rows;
    long sum;

    Leaders(int top) {
      best = new Top<>(top, RANK);
    }

    @Override
    public void accept(Text line, int keyLength, long count) {
      rows++;
      sum += count;
      Count last = best.last();
      if (last == null
          || count > last.count
          || (count == last.count
              && Arrays.compareUnsigned(line.getBytes(), 0, keyLength, last.key, 0, last.key.length)
                  < 0)) {
        best.offer(new Count(line, keyLength, count));
      }
    }
  }

  private void read(PartFiles.Part part, Counted sink) throws IOException {
    files.forEachLine(
        part,
        line -> {
          byte[] bytes = line.getBytes();
          int at = line.getLength() - 1;
          long count = 0;
          for (long unit = 1; bytes[at] != '\t'; at--, unit *= 10) {
            count += (bytes[at] - '0') * unit;
          }
          sink.accept(line, at, count);
        });
  }

  private void rows(List<Count> counts, Sink sink) throws IOException {
    Fields row = new Fields(schema);
    for (Count count : counts) {
      row.setText(0, count.key, 0, count.key.length);
      row.setRaw(1, count.count);
      sink.accept(row);
    }
  }
}
