package mapbook.tasks.table;

import java.util.function.LongPredicate;

/**
 * A quick test of a column's {@link Fields#raw raw} value. A query drops each row that fails it or
 * is NULL there, and still tests the others itself.
 */
public final class Sieve {
  final int column;
  final LongPredicate passes;

  public Sieve(int column, LongPredicate passes) {
    this.column = column;
    this.passes = passes;
  }
}
