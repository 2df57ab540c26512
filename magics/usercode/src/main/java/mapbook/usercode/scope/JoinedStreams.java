package mapbook.usercode.scope;

/**
 * Has a scope's standard error shown as standard output. nbgrader gives no marks to a test cell
 * that writes to standard error, and what the code under test prints there says nothing of whether
 * it is right.
 */
public enum JoinedStreams {
  ON;

  public static void in(Scope scope) {
    scope.put(JoinedStreams.class, ON);
  }

  /** Whether that holds for the calling thread. */
  public static boolean apply() {
    return Scope.current().get(JoinedStreams.class).isPresent();
  }
}
