package mapbook.tasks.sql.expr;

import java.io.Serializable;
import java.util.function.LongPredicate;

/**
 * An expression over the row that is passing through a task. A job's expressions travel in its
 * configuration, so each task has a copy of its own.
 */
public abstract class Expr implements Serializable {
  private static final long serialVersionUID = 1L;

  public final SqlType type;
  protected final Value out = new Value();

  protected Expr(SqlType type) {
    this.type = type;
  }

  /** The value for the current row, which the caller must not change. */
  public abstract Value eval();

  /** Hears that a row is dropped unless this condition is true, so that its scan may sieve. */
  public void require() {}

  /** Hears that a row is dropped unless this value is there, and passes in its raw form. */
  public void require(LongPredicate passes) {}
}
