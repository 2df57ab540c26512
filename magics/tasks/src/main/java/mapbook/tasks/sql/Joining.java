package mapbook.tasks.sql;

import java.io.IOException;
import java.io.Serializable;
import mapbook.tasks.sql.expr.Expr;
import mapbook.tasks.sql.expr.Slot;
import mapbook.tasks.sql.expr.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * What a join does with one row and its candidates from the other side, wherever those are kept.
 */
public final class Joining implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Which rows come out. MARK gives each row once, and tells whether it had a match. */
  public enum Type {
    INNER,
    LEFT,
    FULL,
    SEMI,
    ANTI,
    MARK
  }

  /** The rows of the other side that have the same key. */
  interface Candidates {
    /** Loads the next one. */
    boolean next() throws IOException;

    default void matched() {}
  }

  public final Slot mark = new Slot(SqlType.BOOLEAN);
  final Type type;
  final Slot[] other;

  /** For each key, whether NULL matches NULL. */
  final boolean[] nullSafe;

  private final @Nullable Expr condition;

  public Joining(Type type, Slot[] other, boolean[] nullSafe, @Nullable Expr condition) {
    this.type = type;
    this.other = other;
    this.nullSafe = nullSafe;
    this.condition = condition;
  }

  boolean canMatch(Expr[] keys) {
    for (int i = 0; i < keys.length; i++) {
      if (!nullSafe[i] && keys[i].eval().isNull) {
        return false;
      }
    }
    return true;
  }

  /** Whether one row of the other side tells as much as all with its key. */
  boolean needsOneRow() {
    return condition == null && type.compareTo(Type.SEMI) >= 0;
  }

  void join(Candidates candidates, RowStep next, Task task) throws IOException {
    boolean pairs = type.compareTo(Type.SEMI) < 0;
    boolean found = false;
    while ((pairs || !found) && !task.satisfied && candidates.next()) {
      task.tick();
      if (condition == null || condition.eval().isTrue()) {
        found = true;
        if (pairs) {
          candidates.matched();
          next.push();
        }
      }
    }
    if (!found) {
      missed(next);
    } else if (type == Type.SEMI || type == Type.MARK) {
      mark.eval().set(true);
      next.push();
    }
  }

  boolean dropsMisses() {
    return type == Type.INNER || type == Type.SEMI;
  }

  void missed(RowStep next) throws IOException {
    if (!dropsMisses()) {
      Slot.setNull(other);
      mark.eval().set(false);
      next.push();
    }
  }
}
