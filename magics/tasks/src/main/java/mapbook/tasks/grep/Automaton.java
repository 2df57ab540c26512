package mapbook.tasks.grep;

import static mapbook.tasks.grep.Alphabet.WIDTH;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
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
 * Tells whether a line has a match, with one look-up for each byte, where Java's engine would
 * backtrack. Its deterministic states are made as the text calls for them.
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

  private final int shortest;
  private final Alphabet alphabet;

  /** For each state and column, where the next state's row starts, or a verdict. */
  private int[] table = new int[2 * WIDTH];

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
    shortest = pattern.shortest;
    alphabet =
        new Alphabet(
            reach(Collections.emptySet(), node -> true).stream()
                .map(node -> node.characters)
                .collect(Collectors.toSet()));
    row(Collections.emptySet(), Side.EDGE);
  }

  private static boolean mayPassWithinLine(Node node) {
    return Arrays.stream(Side.values())
        .anyMatch(
            right ->
                node.condition.test(Side.WORD, right) || node.condition.test(Side.OTHER, right));
  }

  /** The verdict on a line, which a line end or NUL follows. */
  int verdict(byte[] bytes, int start, int end) {
    if (end - start < shortest) {
      return NO_MATCH;
    }
    int row = WIDTH;
    int key = 0;
    for (int at = start; ; at++) {
      key = Alphabet.key(key, bytes[at]);
      int next = table[row + alphabet.column(key)];
      if (next <= NOT_YET_KNOWN) {
        next = next == NOT_YET_KNOWN ? learn(row, alphabet.learn(key, bytes, at)) : next;
        if (next < 0) {
          return next;
        }
      }
      row = next;
    }
  }

  private int learn(int row, int column) {
    if (table[row + column] == NOT_YET_KNOWN) {
      // A step may replace the table, so it comes first.
      int next = step(states.get(row / WIDTH - 1), alphabet.example(column));
      table[row + column] = next;
    }
    return table[row + column];
  }

  private int step(State state, int c) {
    Side right = alphabet.side(c);
    Set<Node> reached = reach(state.nodes, node -> node.condition.test(state.left, right));
    if (reached.contains(accepting)) {
      return MATCH;
    }
    Set<Node> next = new HashSet<>();
    reached.stream()
        .filter(node -> node.characters.test(c))
        .forEach(node -> next.addAll(node.next));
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
      int row = states.size() * WIDTH;
      rows.put(key, row);
      if (table.length == row) {
        table = Arrays.copyOf(table, 2 * table.length);
      }
      table[row + Alphabet.UNFINISHED] = row;
      table[row + Alphabet.LEFT_TO_REGEX] = UNDECIDED;
    }
    return rows.getOrDefault(key, UNDECIDED);
  }
}
