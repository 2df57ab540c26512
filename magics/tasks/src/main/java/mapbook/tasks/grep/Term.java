package mapbook.tasks.grep;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;

/** A part of a pattern as a recipe for a nondeterministic automaton. */
final class Term {
  static final int UNBOUNDED = -1;

  private static final int MOST_NODES = 2000;

  /** What no automaton can do. It counts as too large, as does then all that holds it. */
  static final Term IRREGULAR = new Term(MOST_NODES + 1, 0, next -> next);

  /** The fewest characters in a match. */
  final int shortest;

  private final int nodes;
  private final UnaryOperator<Node> before;

  /** What lies on one side of a place in a line. */
  enum Side {
    EDGE,
    WORD,
    OTHER
  }

  /** Leads on over one of its characters, or without any where its condition holds. */
  static final class Node {
    /** In the order in which Java's engine tries them. */
    final List<Node> next = new ArrayList<>();

    final boolean takesCharacter;
    final IntPredicate characters;
    final BiPredicate<Side, Side> condition;

    Node(IntPredicate characters) {
      takesCharacter = true;
      this.characters = characters;
      condition = (left, right) -> false;
    }

    Node(BiPredicate<Side, Side> condition) {
      takesCharacter = false;
      characters = c -> false;
      this.condition = condition;
    }

    static Node fork() {
      return new Node((left, right) -> true);
    }

    Node to(Node target) {
      next.add(target);
      return this;
    }

    Node toEither(Node more, Node exit, boolean lazy) {
      return lazy ? to(exit).to(more) : to(more).to(exit);
    }
  }

  private Term(long nodes, long shortest, UnaryOperator<Node> before) {
    this.nodes = (int) Math.min(nodes, MOST_NODES + 1);
    this.shortest = (int) Math.min(shortest, MOST_NODES);
    this.before = before;
  }

  static Term character(IntPredicate members) {
    return new Term(1, 1, next -> new Node(members).to(next));
  }

  static Term place(BiPredicate<Side, Side> condition) {
    return new Term(1, 0, next -> new Node(condition).to(next));
  }

  static Term sequence(List<Term> parts) {
    return new Term(
        1 + parts.stream().mapToLong(part -> part.nodes).sum(),
        parts.stream().mapToLong(part -> part.shortest).sum(),
        next -> {
          Node first = next;
          for (int i = parts.size() - 1; i >= 0; i--) {
            first = parts.get(i).before(first);
          }
          return first;
        });
  }

  Term or(Term other) {
    return new Term(
        1L + nodes + other.nodes,
        Math.min(shortest, other.shortest),
        next -> Node.fork().to(before(next)).to(other.before(next)));
  }

  Term repeated(int least, int most, boolean lazy) {
    return new Term(
        (nodes + 1L) * (Math.max(least, most) + 1L),
        (long) shortest * least,
        next -> {
          Node first = next;
          if (most == UNBOUNDED) {
            first = Node.fork();
            first.toEither(before(first), next, lazy);
          }
          for (int optional = least; optional < most; optional++) {
            first = Node.fork().toEither(before(first), next, lazy);
          }
          for (int copy = 0; copy < least; copy++) {
            first = before(first);
          }
          return first;
        });
  }

  boolean canBeBuilt() {
    return nodes <= MOST_NODES;
  }

  /** Builds its nodes in front of another, and gives the first. */
  Node before(Node next) {
    return before.apply(next);
  }
}
