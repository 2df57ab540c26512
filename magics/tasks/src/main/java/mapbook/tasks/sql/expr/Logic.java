package mapbook.tasks.sql.expr;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import mapbook.tasks.sql.expr.SqlType.Kind;
import mapbook.tasks.text.Bytes;

/** Comparisons, conditions and choices, with SQL's rules for NULL. */
public final class Logic {
  public static final int LESS = 1;
  public static final int EQUAL = 2;
  public static final int GREATER = 4;

  private Logic() {}

  /** True where the order of the two is among the accepted, such as {@code LESS | EQUAL}. */
  public static Expr compare(Expr left, int accepted, Expr right) {
    SqlType type = left.type.common(right.type);
    if (left instanceof Constant && !(right instanceof Constant)) {
      return compare(right, mirrored(accepted), left);
    }
    if (left.type.kind == Kind.DATE && isMidnight(right)) {
      // A date plus an interval is a timestamp, and each row's date would be cast to one.
      return compare(left, accepted, Casts.explicit(right, left.type, 0, false));
    }
    return Constant.fold(
        new Compare(Casts.implicit(left, type), accepted, Casts.implicit(right, type)),
        left,
        right);
  }

  private static int mirrored(int accepted) {
    return (accepted & LESS) << 2 | (accepted & EQUAL) | (accepted & GREATER) >> 2;
  }

  private static boolean isMidnight(Expr time) {
    return time instanceof Constant
        && time.type.kind == Kind.TIMESTAMP
        && time.eval().raw % TimeFunctions.DAY == 0;
  }

  /** IS NOT DISTINCT FROM. */
  public static Expr same(Expr left, Expr right) {
    return coalesce(
        Arrays.asList(
            compare(left, EQUAL, right), and(Arrays.asList(isNull(left), isNull(right)))));
  }

  public static Expr and(List<Expr> terms) {
    return terms.size() == 1 ? terms.get(0) : new Junction(0, terms);
  }

  public static Expr or(List<Expr> terms) {
    return new Junction(1, terms);
  }

  public static Expr not(Expr term) {
    return FunctionCall.of(SqlType.BOOLEAN, (in, out) -> out.set(in[0].raw == 0), term);
  }

  public static Expr isNull(Expr value) {
    return Constant.fold(new IsNull(value), value);
  }

  public static Expr isTrue(Expr term) {
    return coalesce(Arrays.asList(term, Constant.of(false)));
  }

  /** Whether a value is one of these constants, none of which is NULL. */
  public static Expr in(Expr value, List<Expr> constants) {
    SqlType type = value.type.common(SqlType.common(constants));
    List<Value> listed = new ArrayList<>();
    constants.forEach(constant -> listed.add(Casts.implicit(constant, type).eval()));
    listed.sort(type::compare);
    Value[] sorted = listed.toArray(new Value[0]);
    return FunctionCall.of(
        SqlType.BOOLEAN,
        (in, out) -> out.set(Arrays.binarySearch(sorted, in[0], type::compare) >= 0),
        Casts.implicit(value, type));
  }

  /** CASE: the result of the first true condition, or else the last result. */
  public static Expr choose(List<Expr> conditions, List<Expr> results) {
    SqlType type = SqlType.common(results);
    return new Choice(type, conditions.toArray(new Expr[0]), Casts.all(results, type));
  }

  /** The value where the condition is true, and NULL elsewhere. */
  public static Expr when(Expr condition, Expr value) {
    return choose(
        Collections.singletonList(condition), Arrays.asList(value, Constant.ofNull(value.type)));
  }

  /** The value of a subquery that gave so many rows. */
  public static Expr only(Expr value, Expr rows) {
    Expr single =
        FunctionCall.of(
            SqlType.BOOLEAN,
            (in, out) -> {
              if (in[0].raw > 1) {
                throw new QueryFailure(
                    "A subquery that stands for one value gave "
                        + in[0].raw
                        + " rows. Give it an aggregate such as max, or ORDER BY and LIMIT 1, or use IN.");
              }
              out.set(true);
            },
            rows);
    return when(single, value);
  }

  public static Expr coalesce(List<Expr> values) {
    return pick(values, 0);
  }

  /** Of the values that are not NULL, the greatest (1), the least (-1) or the first (0). */
  static Expr pick(List<Expr> values, int sign) {
    SqlType type = SqlType.common(values);
    Expr[] all = Casts.all(values, type);
    return Constant.fold(new Pick(type, all, sign), all);
  }

  private static final class Compare extends Expr {
    private static final long serialVersionUID = 1L;

    private final Expr left;
    private final int accepted;
    private final Expr right;

    Compare(Expr left, int accepted, Expr right) {
      super(SqlType.BOOLEAN);
      this.left = left;
      this.accepted = accepted;
      this.right = right;
    }

    @Override
    public Value eval() {
      Value a = left.eval();
      Value b = right.eval();
      if (a.isNull || b.isNull) {
        return out.setNull();
      }
      if (left.type.kind == Kind.TEXT && (accepted == EQUAL || accepted == (LESS | GREATER))) {
        boolean equal =
            a.length == b.length && Bytes.equal(a.bytes, a.start, b.bytes, b.start, a.length);
        return out.set(equal == (accepted == EQUAL));
      }
      return out.set((accepted >> (Integer.signum(left.type.compare(a, b)) + 1)) & 1);
    }

    @Override
    public void require() {
      if (!(right instanceof Constant) || right.eval().isWide) {
        return;
      }
      // Rounding to doubles keeps the order, but for ties. Those pass, and so does NaN.
      boolean real = right.type.kind == Kind.DOUBLE;
      double limit = real ? right.eval().real() : right.eval().raw;
      double least = (accepted & LESS) == 0 ? limit : Double.NEGATIVE_INFINITY;
      double most = (accepted & GREATER) == 0 ? limit : Double.POSITIVE_INFINITY;
      left.require(
          raw -> {
            double value = real ? Double.longBitsToDouble(raw) : raw;
            return !(value < least || value > most);
          });
    }
  }

  private static final class Junction extends Expr {
    private static final long serialVersionUID = 1L;

    private final long decisive;
    private final Expr[] terms;

    Junction(long decisive, List<Expr> terms) {
      super(SqlType.BOOLEAN);
      this.decisive = decisive;
      this.terms = terms.toArray(new Expr[0]);
    }

    @Override
    public Value eval() {
      boolean unknown = false;
      for (Expr term : terms) {
        Value value = term.eval();
        if (value.isNull) {
          unknown = true;
        } else if (value.raw == decisive) {
          return value;
        }
      }
      return unknown ? out.setNull() : out.set(1 - decisive);
    }

    @Override
    public void require() {
      if (decisive == 0) {
        Arrays.stream(terms).forEach(Expr::require);
      }
    }
  }

  private static final class IsNull extends Expr {
    private static final long serialVersionUID = 1L;

    private final Expr value;

    IsNull(Expr value) {
      super(SqlType.BOOLEAN);
      this.value = value;
    }

    @Override
    public Value eval() {
      return out.set(value.eval().isNull);
    }
  }

  private static final class Choice extends Expr {
    private static final long serialVersionUID = 1L;

    private final Expr[] conditions;
    private final Expr[] results;

    Choice(SqlType type, Expr[] conditions, Expr[] results) {
      super(type);
      this.conditions = conditions;
      this.results = results;
    }

    @Override
    public Value eval() {
      int i = 0;
      while (i < conditions.length && !conditions[i].eval().isTrue()) {
        i++;
      }
      return results[i].eval();
    }
  }

  private static final class Pick extends Expr {
    private static final long serialVersionUID = 1L;

    private final Expr[] values;
    private final int sign;

    Pick(SqlType type, Expr[] values, int sign) {
      super(type);
      this.values = values;
      this.sign = sign;
    }

    @Override
    public Value eval() {
      Value best = out;
      for (int i = 0; i < values.length && (best.isNull || sign != 0); i++) {
        Value value = values[i].eval();
        if (!value.isNull && (best.isNull || Integer.signum(type.compare(value, best)) == sign)) {
          best = value;
        }
      }
      return best;
    }
  }
}
