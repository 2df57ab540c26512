package mapbook.tasks.grep;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import mapbook.tasks.grep.Term.Node;
import mapbook.tasks.grep.Term.Side;

/**
 * Tells whether a line of ASCII has a match, with one look-up for each byte, where Java's engine
 * would backtrack. Its deterministic states are made as the text calls for them.
 */
final class Automaton {
  static final int MATCH = -1;
  static final int NO_MATCH = -2;

  /** The regex must decide. */
  static final int UNDECIDED = -3;

  private static final int MOST_STATES = 1024;
  private static final int NOT_YET_KNOWN = 0;

  private final Node accepting = Node.fork();
  private final Node first;
  private final boolean anchored;
  private final List<State> states = new ArrayList<>();
  private final Map<List<Object>, Integer> rows = new HashMap<>();

  /** Bytes that the pattern cannot tell apart share a column, so the table stays in the cache. */
  private final int[] columns = new int[256];

  private final int width;

  /** For each state and column, where the next state's row starts, or a verdict. */
  private int[] table;

  private static final class State {
    final Set<Node> nodes;
    final Side left;

    State(Set<Node> nodes, Side left) {
      this.nodes = nodes;
      this.left = left;
    }
  }

  Automaton(Term pattern) {
    first = pattern.before(accepting);
    anchored =
        reach(Collections.emptySet(), Automaton::mayPassWithinLine).stream()
            .noneMatch(node -> node.takesCharacter || node.equals(accepting));
    Set<BitSet> sets =
        reach(Collections.emptySet(), node -> true).stream()
            .map(node -> node.characters)
            .collect(Collectors.toSet());
    Map<List<Object>, Integer> kinds = new HashMap<>();
    for (int b = 0; b < 0x80; b++) {
      List<Object> kind = new ArrayList<>(Collections.singleton(side(b)));
      for (BitSet set : sets) {
        kind.add(set.get(b));
      }
      // Column 0 is for all beyond ASCII.
      kinds.putIfAbsent(kind, kinds.size() + 1);
      columns[b] = kinds.getOrDefault(kind, 0);
    }
    width = kinds.size() + 1;
    table = new int[2 * width];
    row(Collections.emptySet(), Side.EDGE);
  }

  private static Side side(int b) {
    return Needles.LINE_ENDS.get(b)
        ? Side.EDGE
        : Character.isLetterOrDigit(b) || b == '_' ? Side.WORD : Side.OTHER;
  }

  private static boolean mayPassWithinLine(Node node) {
    return Arrays.stream(Side.values())
        .anyMatch(
            right ->
                node.condition.test(Side.WORD, right) || node.condition.test(Side.OTHER, right));
  }

  /** The verdict on the line that starts here, and runs up to a line end or NUL. */
  int verdict(byte[] bytes, int start) {
    int row = width;
    for (int at = start; ; at++) {
      int b = bytes[at] & 0xff;
      int next = table[row + columns[b]];
      if (next <= NOT_YET_KNOWN) {
        next = next == NOT_YET_KNOWN ? learn(row, b) : next;
        if (next < 0) {
          return next;
        }
      }
      row = next;
    }
  }

  private int learn(int row, int b) {
    int next = b < 0x80 ? step(states.get(row / width - 1), b) : UNDECIDED;
    table[row + columns[b]] = next;
    return next;
  }

  private int step(State state, int b) {
    Side right = side(b);
    Set<Node> reached = reach(state.nodes, node -> node.condition.test(state.left, right));
    if (reached.contains(accepting)) {
      return MATCH;
    }
    Set<Node> next = new HashSet<>();
    reached.stream().filter(node -> node.characters.get(b)).forEach(node -> next.addAll(node.next));
    return right == Side.EDGE || (anchored && next.isEmpty()) ? NO_MATCH : row(next, right);
  }

  /** The nodes that take no character to get to. A new match may start anywhere. */
  private Set<Node> reach(Set<Node> from, Predicate<Node> passes) {
    Set<Node> reached = new HashSet<>();
    Deque<Node> waiting = new ArrayDeque<>(from);
    waiting.add(first);
    while (!waiting.isEmpty()) {
      Node node = waiting.pop();
      if (reached.add(node) && passes.test(node)) {
        waiting.addAll(node.next);
      }
    }
    return reached;
  }

  private int row(Set<Node> nodes, Side left) {
    List<Object> key = Arrays.asList(nodes, left);
    if (states.size() < MOST_STATES && !rows.containsKey(key)) {
      states.add(new State(nodes, left));
      rows.put(key, states.size() * width);
      if (table.length == states.size() * width) {
        table = Arrays.copyOf(table, 2 * table.length);
      }
    }
    return rows.getOrDefault(key, UNDECIDED);
  }
}
