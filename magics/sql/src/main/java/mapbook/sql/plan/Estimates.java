package mapbook.sql.plan;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mapbook.sql.parse.TableNames;
import mapbook.sql.parse.Types;
import mapbook.sql.rewrite.Domain;
import mapbook.tasks.sql.TableFeed;
import mapbook.tasks.sql.expr.Expr;
import mapbook.tasks.table.Fields;
import mapbook.tasks.table.StoredTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinInfo;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Guesses how many rows and distinct values there are. A bad guess costs time, and never memory.
 */
final class Estimates {
  /** With fewer rows than this, no plan is slow enough to pay for a sample. */
  private static final int FEWEST_TO_SAMPLE = 2000;

  private final Samples samples;
  private final Map<RelNode, Double> rows = new HashMap<>();
  private final Map<Integer, Double> domains = new HashMap<>();

  Estimates(Samples samples) {
    this.samples = samples;
  }

  static TableNames.Named table(TableScan scan) {
    return scan.getTable().unwrapOrThrow(TableNames.Named.class);
  }

  void countedDomain(int number, double count) {
    domains.put(number, count);
    rows.clear();
  }

  Size size(RelNode rel, ImmutableBitSet columns) {
    return Size.of(
        rows(rel),
        columns.asList().stream()
            .map(i -> Types.of(rel.getRowType().getFieldList().get(i).getType())));
  }

  double rows(RelNode rel) {
    Double known = rows.get(rel);
    if (known == null) {
      known = Math.max(1, guess(rel));
      rows.put(rel, known);
    }
    return known;
  }

  private double guess(RelNode rel) {
    if (rel instanceof TableScan scan) {
      return (double) table(scan).table.rows();
    }
    if (rel instanceof Values values) {
      return values.tuples.size();
    }
    if (rel instanceof Domain domain) {
      return domains.getOrDefault(domain.number, 1000.0);
    }
    if (rel instanceof Filter filter) {
      return rows(filter.getInput()) * share(filter);
    }
    if (rel instanceof Union) {
      return rel.getInputs().stream().mapToDouble(this::rows).sum();
    }
    if (rel instanceof Aggregate aggregate) {
      return aggregate.getGroupSets().stream()
          .mapToDouble(keys -> groups(aggregate.getInput(), keys))
          .sum();
    }
    if (rel instanceof Sort sort) {
      return Math.min(rows(sort.getInput()), (double) Sorts.rows(sort.fetch, Long.MAX_VALUE));
    }
    if (rel instanceof Join join) {
      double left = rows(join.getLeft());
      if (!join.getJoinType().projectsRight()) {
        return left / 4;
      }
      JoinInfo keys = join.analyzeCondition();
      double right = rows(join.getRight());
      double pairs =
          left * right * matching(join.getLeft(), keys.leftKeys, join.getRight(), keys.rightKeys);
      return Math.max(
          pairs,
          Math.max(
              join.getJoinType().generatesNullsOnRight() ? left : 0,
              join.getJoinType().generatesNullsOnLeft() ? right : 0));
    }
    return rows(rel.getInput(0));
  }

  double groups(RelNode rel, ImmutableBitSet keys) {
    double all = rows(rel);
    return all < FEWEST_TO_SAMPLE
        ? (keys.isEmpty() ? 1 : all)
        : Math.min(
            all,
            keys.asList().stream()
                .mapToDouble(key -> distinct(rel, key))
                .reduce(1, (a, b) -> a * b));
  }

  /** The share of all pairs that agree in the keys, if the side with fewer values has them all. */
  double matching(RelNode left, List<Integer> leftKeys, RelNode right, List<Integer> rightKeys) {
    double values = 1;
    double most = 1;
    for (int i = 0; i < leftKeys.size(); i++) {
      values *= Math.min(distinct(left, leftKeys.get(i)), distinct(right, rightKeys.get(i)));
      most =
          Math.max(
              most,
              Math.min(unfiltered(left, leftKeys.get(i)), unfiltered(right, rightKeys.get(i))));
    }
    return 1 / Math.max(1, Math.min(values, most));
  }

  private record Origin(RelNode rel, int column) {}

  /** Follows a column down for as long as it is passed on unchanged. */
  private static Origin origin(RelNode rel, int column) {
    if (rel instanceof Project project
        && project.getProjects().get(column) instanceof RexInputRef ref) {
      return origin(project.getInput(), ref.getIndex());
    }
    if (rel instanceof Aggregate aggregate && column < aggregate.getGroupCount()) {
      return origin(aggregate.getInput(), aggregate.getGroupSet().nth(column));
    }
    if (rel instanceof BiRel || rel instanceof Filter || rel instanceof Sort) {
      int width = rel.getInput(0).getRowType().getFieldCount();
      if (column < width) {
        return origin(rel.getInput(0), column);
      }
      if (rel instanceof Join) {
        return origin(rel.getInput(1), column - width);
      }
    }
    return new Origin(rel, column);
  }

  private double unfiltered(RelNode rel, int column) {
    return origin(rel, column).rel() instanceof Domain
        ? Double.MAX_VALUE
        : rows(origin(rel, column).rel());
  }

  /** Before any filter. A domain's values are some of the other side's, so they set no bound. */
  private double distinct(RelNode rel, int column) {
    Origin origin = origin(rel, column);
    double all = unfiltered(rel, column);
    if (origin.rel() instanceof Project project
        && project.getProjects().get(origin.column()) instanceof RexCall call
        && call.op.getName().matches("year|month|day|hour|date_part")) {
      return Math.min(all, 30);
    }
    if (!(origin.rel() instanceof TableScan scan) || all < FEWEST_TO_SAMPLE) {
      return all;
    }
    List<Fields> sample = samples.first(table(scan).table, ImmutableBitSet.of(origin.column()));
    Set<@Nullable Object> seen = new HashSet<>();
    sample.subList(0, sample.size() / 2).forEach(row -> seen.add(row.get(0)));
    int early = seen.size();
    sample.subList(sample.size() / 2, sample.size()).forEach(row -> seen.add(row.get(0)));
    // New values go on turning up at the rate of the sample's second half, unless that rate falls.
    int late = seen.size() - early;
    return late < 0.7 * early
        ? seen.size() + 3.0 * late
        : Math.max(1, all * seen.size() / Math.max(1, sample.size()));
  }

  private double share(Filter filter) {
    if (!(filter.getInput() instanceof TableScan input) || rows(input) < FEWEST_TO_SAMPLE) {
      return 0.25;
    }
    TableFeed scan = new TableFeed();
    StoredTable table = table(input).table;
    ImmutableBitSet used = RelOptUtil.InputFinder.bits(filter.getCondition());
    Expr condition =
        new Compiler(Planner.columns(scan, table.schema(), used)).compile(filter.getCondition());
    List<Fields> sample = samples.first(table, used);
    return (2.0
            + (double) sample.stream().filter(row -> Planner.mayPass(scan, condition, row)).count())
        / (2 + sample.size());
  }
}
