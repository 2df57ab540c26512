package mapbook.tasks.sql;

import java.io.IOException;
import mapbook.tasks.sql.expr.Expr;
import mapbook.tasks.sql.expr.Slot;
import mapbook.tasks.sql.expr.SqlType.Kind;
import mapbook.tasks.sql.expr.Value;
import mapbook.tasks.table.Fields;
import mapbook.tasks.table.Schema;
import org.apache.hadoop.io.NullWritable;

/** The steps that hold on to no rows. */
public final class Steps {
  private Steps() {}

  public static RowStep filter(Expr condition) {
    return new Keep(condition);
  }

  /** Works out the values once, however often they are used. */
  public static RowStep assign(Slot[] slots, Expr[] values) {
    return repeat(slots, new Expr[][] {values});
  }

  /** Passes on each row once for each list of values, as ROLLUP needs. */
  public static RowStep repeat(Slot[] slots, Expr[][] values) {
    return new Repeat(slots, values);
  }

  /** Gives rows of constants, after an input that has none. */
  public static RowStep values(Slot[] slots, Expr[][] rows) {
    return new ConstantRows(slots, rows);
  }

  /** Numbers rows in the order of the input, so that ties are always broken in the same way. */
  public static RowStep number(Slot position) {
    return new Numbering(position);
  }

  public static RowStep limit(long offset, long count) {
    return new Limit(offset, count);
  }

  /** The end: writes the rows to the job's output. */
  public static RowStep write(Schema schema, Expr[] columns) {
    return new Write(schema, columns);
  }

  private static final class Keep extends RowStep {
    private static final long serialVersionUID = 1L;

    private final Expr condition;

    Keep(Expr condition) {
      this.condition = condition;
    }

    @Override
    void require() {
      condition.require();
      next.require();
    }

    @Override
    void push() throws IOException {
      if (condition.eval().isTrue()) {
        next.push();
      }
    }
  }

  private static class Repeat extends RowStep {
    private static final long serialVersionUID = 1L;

    private final Slot[] slots;
    private final Expr[][] values;

    Repeat(Slot[] slots, Expr[][] values) {
      this.slots = slots;
      this.values = values;
    }

    @Override
    void push() throws IOException {
      for (Expr[] row : values) {
        for (int i = 0; i < slots.length; i++) {
          slots[i].eval().share(row[i].eval());
        }
        next.push();
      }
    }
  }

  private static final class ConstantRows extends Repeat {
    private static final long serialVersionUID = 1L;

    ConstantRows(Slot[] slots, Expr[][] rows) {
      super(slots, rows);
    }

    @Override
    void close() throws IOException {
      push();
      next.close();
    }
  }

  private static final class Numbering extends RowStep {
    private static final long serialVersionUID = 1L;

    private final Slot position;
    private long rows;

    Numbering(Slot position) {
      this.position = position;
    }

    @Override
    void push() throws IOException {
      position.eval().set(((long) task.number << 40) + rows++);
      next.push();
    }
  }

  private static final class Limit extends RowStep {
    private static final long serialVersionUID = 1L;

    private final long offset;
    private final long count;
    private long rows;

    Limit(long offset, long count) {
      this.offset = offset;
      this.count = count;
    }

    @Override
    void push() throws IOException {
      long place = rows++ - offset;
      if (place >= 0 && place < count) {
        next.push();
      }
      task.satisfied |= place + 1 >= count;
    }

    @Override
    void close() throws IOException {
      // The steps after this one may have work left.
      task.satisfied = false;
      next.close();
    }
  }

  private static final class Write extends RowStep {
    private static final long serialVersionUID = 1L;

    private final Schema schema;
    private final Expr[] columns;

    @SuppressWarnings("NullAway.Init")
    private transient Fields row;

    Write(Schema schema, Expr[] columns) {
      this.schema = schema;
      this.columns = columns;
    }

    @Override
    void open(Task running) {
      task = running;
      row = new Fields(schema);
    }

    @Override
    void push() throws IOException {
      for (int i = 0; i < columns.length; i++) {
        Value value = columns[i].eval();
        if (value.isNull) {
          row.setNull(i);
        } else if (columns[i].type.kind == Kind.TEXT) {
          row.setText(i, value.bytes, value.start, value.length);
        } else if (value.isWide) {
          row.setDecimal(i, value.decimal(columns[i].type.scale));
        } else {
          row.setRaw(i, value.raw);
        }
      }
      task.write(NullWritable.get(), row);
    }

    @Override
    void close() {}
  }
}
