package mapbook.tasks.sql;

import java.io.IOException;
import java.util.Arrays;
import mapbook.tasks.sql.expr.Expr;
import mapbook.tasks.sql.expr.Packer;
import mapbook.tasks.sql.expr.SqlType.Kind;
import mapbook.tasks.sql.expr.Value;
import mapbook.tasks.table.TableInput;
import mapbook.tasks.table.TableReader;

/** A join without a shuffle: each task reads the small side whole, into a hash table. */
@SuppressWarnings("NullAway.Init") // See open.
public final class BroadcastJoin extends RowStep implements Joining.Candidates {
  private static final long serialVersionUID = 1L;

  private final Joining joining;
  private final Expr[] keys;
  private final TableFeed small;
  private final Build build;
  private final boolean byNumber;
  private int table;
  private transient Packer key;
  private transient KeyTable known;
  private transient long[] filter;
  private transient Packer rows;

  /** For each key, its first and its last row. */
  private transient int[] ends;

  /** For each row, its start and the next row of its key. */
  private transient int[] links;

  private int count;
  private int candidate;

  /** The small side's steps start at the scan, and are to end in {@link #smallSideEnd}. */
  public BroadcastJoin(
      Joining joining, Expr[] keys, TableFeed small, Expr[] smallKeys, Expr[] smallValues) {
    this.joining = joining;
    this.keys = keys;
    this.small = small;
    build = new Build(this, smallKeys, smallValues);
    byNumber =
        keys.length == 1
            && !joining.nullSafe[0]
            && (keys[0].type.kind == Kind.INTEGER || keys[0].type.hasDate());
  }

  public RowStep smallSideEnd() {
    return build;
  }

  /** Says which of the job's broadcast tables the scan reads. */
  public void reads(int broadcast) {
    table = broadcast;
  }

  @Override
  void open(Task running) throws IOException {
    task = running;
    key = new Packer();
    known = new KeyTable();
    rows = new Packer();
    ends = new int[16];
    links = new int[16];
    try (TableReader reader = TableInput.openBroadcast(task.conf, table)) {
      small.open(task);
      small.read(reader);
      small.close();
    }
    filter = known.bloomFilter();
    next.open(running);
  }

  @Override
  void require() {
    if (joining.dropsMisses()) {
      if (byNumber) {
        long[] bloom = filter;
        keys[0].require(number -> KeyTable.mayHave(bloom, number));
      }
      next.require();
    }
  }

  private void add(Expr[] smallKeys, Expr[] values) throws IOException {
    task.tick();
    if (!joining.canMatch(smallKeys)) {
      return;
    }
    int before = known.size();
    int id =
        byNumber
            ? known.add(smallKeys[0].eval().raw, null)
            : known.add(KeyTable.word(key.clear().put(smallKeys)), key);
    if (id < before && joining.needsOneRow()) {
      return;
    }
    if (2 * count == links.length) {
      links = Arrays.copyOf(links, 4 * count);
    }
    if (2 * id == ends.length) {
      ends = Arrays.copyOf(ends, 4 * id);
    }
    links[2 * count] = rows.length;
    links[2 * count + 1] = -1;
    rows.put(values);
    if (id == before) {
      ends[2 * id] = count;
    } else {
      links[2 * ends[2 * id + 1] + 1] = count;
    }
    ends[2 * id + 1] = count++;
  }

  @Override
  void push() throws IOException {
    int id;
    if (byNumber) {
      Value number = keys[0].eval();
      id =
          !number.isNull && KeyTable.mayHave(filter, number.raw)
              ? known.find(number.raw, null)
              : -1;
    } else {
      long word = KeyTable.word(key.clear().put(keys));
      id = KeyTable.mayHave(filter, word) ? known.find(word, key) : -1;
    }
    if (id < 0) {
      joining.missed(next);
    } else {
      // Where no key has two rows, both are numbered alike.
      candidate = count == known.size() ? id : ends[2 * id];
      joining.join(this, next, task);
    }
  }

  @Override
  public boolean next() {
    if (candidate < 0) {
      return false;
    }
    Packer.read(rows.bytes, links[2 * candidate], joining.other);
    candidate = links[2 * candidate + 1];
    return true;
  }

  private static final class Build extends RowStep {
    private static final long serialVersionUID = 1L;

    private final BroadcastJoin join;
    private final Expr[] keys;
    private final Expr[] values;

    Build(BroadcastJoin join, Expr[] keys, Expr[] values) {
      this.join = join;
      this.keys = keys;
      this.values = values;
    }

    @Override
    void open(Task running) {}

    @Override
    void push() throws IOException {
      join.add(keys, values);
    }

    @Override
    void close() {}
  }
}
