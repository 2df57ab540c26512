package mapbook.tasks.grep;

import static mapbook.tasks.grep.Alphabet.WIDTH;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import mapbook.tasks.grep.Term.Node;
import mapbook.tasks.grep.Term.Side;

/**
 * Matches with one look-up for each byte, where Java's engine would backtrack. Its deterministic
 * states are made as the text calls for them.
 */
final class Automaton {
  static final int MATCH = -1;
  static final int NO_MATCH = -2;

  /** The regex must decide. */
  static final int UNDECIDED = -3;

  static final int NOT_YET_KNOWN = 0;

  /** An event: all matches that are still possible start with this character, or later. */
  static final byte STARTS = 1;

  /** An event: the best match so far ends before this character. */
  static final byte ENDS = 2;

  private static final int MOST_STATES = 1024;

  final int shortest;
  final Alphabet alphabet;

  /** The row in which a line begins. */
  final int lineStart;

  /** For each state and column, where the next state's row starts, or a verdict. */
  int[] table = new int[2 * WIDTH];

  /** What happens at each step of the table, if matches are located. */
  byte[] events = new byte[2 * WIDTH];

  private final Node accepting = Node.fork();
  private final Node first;
  private final boolean locates;
  private final boolean anchored;
  private final List<State> states = new ArrayList<>();
  private final Map<List<Object>, Integer> rows = new HashMap<>();
  private final Map<Side, Integer> initial = new EnumMap<>(Side.class);
  private int stepsLearnt;
  private long bytesRead;

  private static final class State {
    /** Where the attempts at a match stand, in the order in which Java would prefer them. */
    final List<Node> nodes;

    /** How many of them began at the last start. */
    final int eldest;

    final boolean matched;
    final Side left;

    State(List<Node> nodes, int eldest, boolean matched, Side left) {
      this.nodes = nodes;
      this.eldest = eldest;
      this.matched = matched;
      this.left = left;
    }
  }

  /**
   * @param locates whether it goes on to the end of the match that Java would find
   */
  Automaton(Term pattern, boolean locates) {
    this.locates = locates;
    first = pattern.before(accepting);
    anchored =
        reach(first, Automaton::mayPassWithinLine, new HashSet<>()).stream()
            .noneMatch(node -> node.takesCharacter || node.equals(accepting));
    shortest = pattern.shortest;
    alphabet =
        new Alphabet(
            reach(first, node -> true, new HashSet<>()).stream()
                .map(node -> node.characters)
                .collect(Collectors.toSet()));
    for (Side left : Side.values()) {
      initial.put(left, row(new State(Collections.emptyList(), 0, false, left)));
    }
    lineStart = Objects.requireNonNull(initial.get(Side.EDGE));
  }

  /** The row in which a search begins at the place where this row stands. */
  int afresh(int row) {
    return Objects.requireNonNull(initial.get(state(row).left));
  }

  private static boolean mayPassWithinLine(Node node) {
    return Arrays.stream(Side.values())
        .anyMatch(
            right ->
                node.condition.test(Side.WORD, right) || node.condition.test(Side.OTHER, right));
  }

  /** The verdict on a line, which a line end or NUL follows. */
  int verdict(byte[] bytes, int start) {
    int row = lineStart;
    int key = 0;
    for (int at = start; ; at++) {
      key = Alphabet.key(key, bytes[at]);
      int next = table[row + alphabet.column(key)];
      if (next <= NOT_YET_KNOWN) {
        if (next == NOT_YET_KNOWN) {
          next = learn(row, alphabet.learn(key, bytes, at));
          stepsLearnt += bytes[at] < 0 ? 0 : 1;
        }
        if (next < 0) {
          bytesRead += at - start;
          return next;
        }
      }
      row = next;
    }
  }

  int learn(int row, int column) {
    if (table[row + column] == NOT_YET_KNOWN) {
      // A step may replace the table, so it comes first.
      int next = step(row, column);
      table[row + column] = next;
    }
    return table[row + column];
  }

  /** Where an ASCII character leads, as far as that has been learnt. */
  int knownStep(int row, int ascii) {
    return table[row + alphabet.column(ascii)];
  }

  /** Grows whenever a verdict has learnt where an ASCII character leads. */
  int stepsLearnt() {
    return stepsLearnt;
  }

  int rowsEnd() {
    return (states.size() + 1) * WIDTH;
  }

  /** For all verdicts so far. */
  long bytesRead() {
    return bytesRead;
  }

  private State state(int row) {
    return states.get(row / WIDTH - 1);
  }

  private int step(int row, int column) {
    State state = state(row);
    int c = alphabet.example(column);
    Side right = alphabet.side(c);
    Set<Node> seen = new HashSet<>();
    Set<Node> next = new LinkedHashSet<>();
    int eldest = 0;
    int old = state.nodes.size();
    for (int i = 0; i < old + (state.matched ? 0 : 1); i++) {
      boolean anew = i == old && next.isEmpty();
      events[row + column] = anew ? STARTS : 0;
      Node from = i < old ? state.nodes.get(i) : first;
      for (Node node : reach(from, each -> each.condition.test(state.left, right), seen)) {
        if (node.equals(accepting)) {
          events[row + column] = ENDS;
          return !locates
              ? MATCH
              : i < state.eldest ? goOn(next, next.size(), true, right) : UNDECIDED;
        }
        if (node.characters.test(c)) {
          next.addAll(node.next);
        }
      }
      eldest = anew || i < state.eldest ? next.size() : eldest;
    }
    return goOn(next, eldest, state.matched, right);
  }

  private int goOn(Set<Node> nodes, int eldest, boolean matched, Side left) {
    if (left == Side.EDGE || (nodes.isEmpty() && (matched || anchored))) {
      return matched ? MATCH : NO_MATCH;
    }
    return row(new State(new ArrayList<>(nodes), eldest, matched, left));
  }

  /** The nodes not yet seen that take no character to get to, in Java's order. */
  private static List<Node> reach(Node from, Predicate<Node> passes, Set<Node> seen) {
    List<Node> reached = new ArrayList<>();
    Deque<Node> waiting = new ArrayDeque<>(Collections.singleton(from));
    while (!waiting.isEmpty()) {
      Node node = waiting.pop();
      if (seen.add(node)) {
        reached.add(node);
        for (int i = passes.test(node) ? node.next.size() : 0; i > 0; i--) {
          waiting.push(node.next.get(i - 1));
        }
      }
    }
    return reached;
  }

  private int row(State state) {
    List<Object> key =
        locates
            ? Arrays.asList(state.nodes, state.left, state.eldest, state.matched)
            : Arrays.asList(new HashSet<>(state.nodes), state.left);
    if (states.size() < MOST_STATES && !rows.containsKey(key)) {
      states.add(state);
      int row = states.size() * WIDTH;
      rows.put(key, row);
      if (table.length == row) {
        table = Arrays.copyOf(table, 2 * row);
        events = Arrays.copyOf(events, 2 * row);
      }
      table[row + Alphabet.UNFINISHED] = row;
      table[row + Alphabet.LEFT_TO_REGEX] = UNDECIDED;
    }
    return rows.getOrDefault(key, UNDECIDED);
  }
}
