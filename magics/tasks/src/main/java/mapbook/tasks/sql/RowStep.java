package mapbook.tasks.sql;

import java.io.IOException;
import java.io.Serializable;

/**
 * One thing that a task does to each row. A row is no object: it is what the expressions and slots
 * of the earlier steps give at that moment.
 */
@SuppressWarnings("NullAway.Init") // The planner links the steps, and a task opens them.
public abstract class RowStep implements Serializable {
  private static final long serialVersionUID = 1L;

  RowStep next;
  transient Task task;

  /** Sets the step that gets this one's rows, and returns it. */
  public final RowStep then(RowStep following) {
    next = following;
    return following;
  }

  void open(Task running) throws IOException {
    task = running;
    next.open(running);
  }

  /** Has the scan before this open step sieve out rows that would be dropped without a trace. */
  void require() {}

  /** Takes the current row. */
  void push() throws IOException {
    next.push();
  }

  /** No more rows will come. */
  void close() throws IOException {
    next.close();
  }
}
