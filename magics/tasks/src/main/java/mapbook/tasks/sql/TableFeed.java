package mapbook.tasks.sql;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import mapbook.tasks.sql.expr.Expr;
import mapbook.tasks.sql.expr.SqlType;
import mapbook.tasks.sql.expr.SqlType.Kind;
import mapbook.tasks.sql.expr.Value;
import mapbook.tasks.table.Fields;
import mapbook.tasks.table.Sieve;
import mapbook.tasks.table.TableReader;

/** The first step for the rows of a table. */
public final class TableFeed extends RowStep {
  private static final long serialVersionUID = 1L;

  private final List<Sieve> sieves = new ArrayList<>();

  @SuppressWarnings("NullAway.Init")
  private transient Fields row;

  public Expr column(int index, SqlType type) {
    return new Field(this, index, type);
  }

  /** Makes it the row that the columns give. */
  public void set(Fields current) {
    row = current;
  }

  void read(TableReader rows) throws IOException {
    sieves.clear();
    next.require();
    rows.sieveBy(sieves);
    row = rows.row();
    while (!task.satisfied && rows.next()) {
      next.push();
    }
  }

  private static final class Field extends Expr {
    private static final long serialVersionUID = 1L;

    private final TableFeed scan;
    private final int index;

    Field(TableFeed scan, int index, SqlType type) {
      super(type);
      this.scan = scan;
      this.index = index;
    }

    @Override
    public void require(LongPredicate passes) {
      if (type.kind != Kind.TEXT) {
        scan.sieves.add(new Sieve(index, passes));
      }
    }

    @Override
    public Value eval() {
      Fields row = scan.row;
      if (row.isNull(index)) {
        return out.setNull();
      }
      if (type.kind == Kind.TEXT) {
        return out.set(row.bytes(index), row.start(index), row.length(index));
      }
      return row.isWide(index)
          ? out.set(row.getDecimal(index).unscaledValue())
          : out.set(row.raw(index));
    }
  }
}
