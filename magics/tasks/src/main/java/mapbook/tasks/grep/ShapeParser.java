package mapbook.tasks.grep;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import mapbook.tasks.grep.Term.Side;

/**
 * Works out the shape of a valid pattern. Any syntax that it does not know makes the whole shape
 * unknown, which costs speed and never a match.
 */
final class ShapeParser {
  private static final int MOST_COPIES = 8;

  private static final Pattern QUANTIFIER =
      Pattern.compile("(?:([?*+])|\\{(\\d{1,9})(,\\d{0,9})?})([?+]?)");
  private static final Pattern GROUP = Pattern.compile("\\((?:\\?:|\\?<[a-zA-Z]\\w*>|(?!\\?))");
  private static final Pattern ATOMIC_GROUP = Pattern.compile("\\(\\?>");
  private static final Pattern LOOK_AROUND = Pattern.compile("\\(\\?<?[=!]");
  private static final Pattern ANCHOR = Pattern.compile("[$^]|\\\\[bBAzZ](?!\\{)");
  private static final Pattern SET =
      Pattern.compile("\\.|\\\\[dDsSwWhHvV]|\\\\[pP](?:\\{[^}]*}|[A-Z])");
  private static final Pattern CODE =
      Pattern.compile("\\\\(?:x(\\p{XDigit}{2})|u(?![dD])(\\p{XDigit}{4}))");
  private static final Pattern LITERAL =
      Pattern.compile("\\\\[\\p{Punct} ]|[^\\\\(\\[{?*+]", Pattern.DOTALL);

  private final String source;
  private final boolean ignoreCase;
  private final Matcher token;
  private int at;
  private boolean understood = true;

  private ShapeParser(String source, boolean ignoreCase) {
    this.source = source;
    this.ignoreCase = ignoreCase;
    token = LITERAL.matcher(source);
  }

  static Shape parse(String source, boolean fixed, boolean ignoreCase) {
    if (fixed) {
      List<Shape> parts = new ArrayList<>();
      source.codePoints().forEach(c -> parts.add(Characters.literal(c, ignoreCase)));
      return Shape.sequence(parts)
          .with(Term.sequence(parts.stream().map(part -> part.term).collect(Collectors.toList())));
    }
    if (source.startsWith("(?i)")) {
      return parse(source.substring(4), false, true);
    }
    if (source.contains("\\Q")) {
      return Shape.UNKNOWN;
    }
    ShapeParser parser = new ShapeParser(source, ignoreCase);
    Shape shape = parser.alternatives();
    return parser.understood && parser.at == source.length() ? shape : Shape.UNKNOWN;
  }

  private Shape alternatives() {
    Shape shape = sequence();
    while (source.startsWith("|", at)) {
      at++;
      shape = shape.or(sequence());
    }
    return shape;
  }

  private Shape sequence() {
    List<Shape> parts = new ArrayList<>();
    List<Term> terms = new ArrayList<>();
    while (understood && at < source.length() && "|)".indexOf(source.charAt(at)) < 0) {
      Shape atom = atom();
      if (understood && take(QUANTIFIER)) {
        terms.add(repeat(token.group(4).equals("+") ? atom.inexact() : atom, parts));
      } else {
        parts.add(atom);
        terms.add(atom.term);
      }
    }
    return Shape.sequence(parts).with(Term.sequence(terms));
  }

  private Term repeat(Shape atom, List<Shape> parts) {
    String symbol = token.group(1);
    boolean lazy = token.group(4).equals("?");
    if ("?".equals(symbol)) {
      parts.add(atom.or(Shape.of(Needles.EMPTY_STRING, true)));
      return atom.term.repeated(0, 1, lazy);
    }
    int least = symbol == null ? Integer.parseInt(token.group(2)) : symbol.equals("+") ? 1 : 0;
    String limit = symbol == null ? token.group(3) : ",";
    int most =
        limit == null
            ? least
            : limit.equals(",") ? Term.UNBOUNDED : Integer.parseInt(limit.substring(1));
    // Java's engine does not try every way to repeat a group, so only the regex can decide.
    boolean group = source.charAt(token.start() - 1) == ')';
    List<Shape> copies =
        Collections.nCopies(Math.min(least, MOST_COPIES), group ? atom.inexact() : atom);
    parts.addAll(copies);
    if (most != least || least > MOST_COPIES) {
      // The repetition both starts and ends with the copies, and no needle spans the gap.
      parts.add(Shape.UNKNOWN);
      parts.addAll(copies);
    }
    // It also ends a repetition at the first empty round.
    return atom.starts.mayBeEmpty() ? Term.IRREGULAR : atom.term.repeated(least, most, lazy);
  }

  private static Term anchor(char name) {
    switch (name) {
      case '^':
      case 'A':
        return Term.place((left, right) -> left == Side.EDGE);
      case 'b':
      case 'B':
        return Term.place(
            (left, right) -> ((left == Side.WORD) != (right == Side.WORD)) == (name == 'b'));
      default:
        return Term.place((left, right) -> right == Side.EDGE);
    }
  }

  private Shape atom() {
    if (take(GROUP)) {
      return restOfGroup();
    } else if (take(ATOMIC_GROUP)) {
      return restOfGroup().inexact();
    } else if (take(LOOK_AROUND)) {
      boolean positive = token.group().endsWith("=");
      Shape inner = restOfGroup();
      return positive ? inner.lookedFor() : Shape.ASSERTION;
    } else if (take(ANCHOR)) {
      boolean last = token.group().equals("$") && at == source.length();
      return (last ? Shape.LAST_ANCHOR : Shape.ASSERTION).with(anchor(source.charAt(at - 1)));
    } else if (take(SET)) {
      return Characters.set(token.group(), ignoreCase);
    } else if (take(CODE)) {
      return Characters.literal(Integer.parseInt(token.group().substring(2), 16), ignoreCase);
    } else if (take(LITERAL)) {
      return Characters.literal(source.codePointBefore(at), ignoreCase);
    } else if (source.startsWith("\\t", at)) {
      at += 2;
      return Characters.literal('\t', false);
    } else if (source.charAt(at) == '[') {
      return characterClass();
    }
    understood = false;
    return Shape.UNKNOWN;
  }

  private Shape restOfGroup() {
    Shape shape = alternatives();
    understood &= source.startsWith(")", at);
    at = Math.min(source.length(), at + 1);
    return shape;
  }

  /** A class ends at the first bracket with which Java's own parser is content. */
  private Shape characterClass() {
    for (int end = source.indexOf(']', at); end >= 0; end = source.indexOf(']', end + 1)) {
      try {
        Shape shape = Characters.set(source.substring(at, end + 1), ignoreCase);
        at = end + 1;
        return shape;
      } catch (PatternSyntaxException unclosed) {
        // This bracket is escaped, or closes an inner class.
      }
    }
    understood = false;
    return Shape.UNKNOWN;
  }

  private boolean take(Pattern kind) {
    boolean found = token.usePattern(kind).region(at, source.length()).lookingAt();
    at = found ? token.end() : at;
    return found;
  }
}
