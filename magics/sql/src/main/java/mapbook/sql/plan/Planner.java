package mapbook.sql.plan;

import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import mapbook.sql.parse.InvalidQuery;
import mapbook.sql.parse.TableNames;
import mapbook.sql.parse.Types;
import mapbook.sql.rewrite.Domain;
import mapbook.sql.rewrite.SubqueryJoin;
import mapbook.tasks.sql.Joining;
import mapbook.tasks.sql.Steps;
import mapbook.tasks.sql.TableFeed;
import mapbook.tasks.sql.expr.Casts;
import mapbook.tasks.sql.expr.Expr;
import mapbook.tasks.sql.expr.QueryFailure;
import mapbook.tasks.sql.expr.Slot;
import mapbook.tasks.sql.expr.SqlType;
import mapbook.tasks.table.Fields;
import mapbook.tasks.table.Schema;
import mapbook.tasks.table.StoredTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Cuts a relational expression into jobs. It works from the top, asking each input for only the
 * columns in use, and packs steps into one job until the rows must be shuffled a second time.
 */
public final class Planner {
  private static final StoredTable NO_FILES =
      new StoredTable(new Schema(List.of(), List.of()), List.of(), 0);

  final Stages stages;
  final Samples samples;
  final Estimates estimates;
  private final Set<RelNode> ordered = new HashSet<>();
  private final Map<RelNode, Integer> uses = new HashMap<>();
  private final Map<RelNode, Stages.Written> shared = new HashMap<>();
  private final Map<Integer, Stages.Written> domains = new HashMap<>();

  private Planner(StageRunner jobs, Limits limits, Samples samples) {
    stages = new Stages(jobs, limits);
    this.samples = samples;
    estimates = new Estimates(samples);
  }

  /** Hands the stages to the jobs as it goes, and returns them all. The last has the result. */
  public static List<Stage> plan(
      RelNode rel, List<String> names, StageRunner jobs, Limits limits, Samples samples) {
    Planner planner = new Planner(jobs, limits, samples);
    planner.countUses(rel);
    Pipeline pipeline = planner.plan(rel, all(rel));
    List<Column> columns =
        pipeline.columns.values().stream()
            .map(column -> column.type().isInterval() ? column.as(SqlType.TEXT) : column)
            .toList();
    planner.stages.end(pipeline, columns, names, true);
    return planner.stages.all();
  }

  private static ImmutableBitSet all(RelNode rel) {
    return ImmutableBitSet.range(rel.getRowType().getFieldCount());
  }

  /** Finds what a WITH has named and is used twice, if it is dear or may differ from run to run. */
  private void countUses(RelNode rel) {
    boolean shareable =
        rel instanceof Aggregate
            || rel instanceof Sort
            || (rel instanceof Filter filter && !RexUtil.isDeterministic(filter.getCondition()))
            || (rel instanceof Project project
                && (project.containsOver()
                    || !project.getProjects().stream().allMatch(RexUtil::isDeterministic)));
    if (!shareable || uses.merge(rel, 1, Integer::sum) == 1) {
      rel.getInputs().forEach(this::countUses);
    }
  }

  /** A pipeline that has just these columns. */
  Pipeline plan(RelNode rel, ImmutableBitSet needed) {
    if (rel instanceof Domain domain) {
      return stages.read(
          domain(domain.number), needed.asList(), stages.size(domain(domain.number).stage()));
    }
    if (uses.getOrDefault(rel, 0) < 2) {
      return fresh(rel, needed).keep(needed);
    }
    Stages.Written written = shared.get(rel);
    if (written == null) {
      written = stages.write(fresh(rel, all(rel)));
      shared.put(rel, written);
    }
    return stages.read(written, needed.asList(), stages.size(written.stage()));
  }

  private Stages.Written domain(int number) {
    return Objects.requireNonNull(domains.get(number));
  }

  private Pipeline fresh(RelNode rel, ImmutableBitSet needed) {
    if (rel instanceof TableScan scan) {
      return scan(scan, needed, List.of());
    }
    if (rel instanceof Filter filter) {
      return filter(filter, needed);
    }
    if (rel instanceof Project project) {
      return project(project, needed);
    }
    if (rel instanceof Aggregate aggregate) {
      return Groupings.plan(aggregate, needed, this);
    }
    if (rel instanceof Sort sort) {
      return Sorts.plan(sort, needed, this);
    }
    if (rel instanceof Join join) {
      return JoinOrder.reorders(join) && !ordered.contains(join)
          ? plan(JoinOrder.of(join, estimates, ordered), needed)
          : join(join, needed);
    }
    if (rel instanceof SubqueryJoin join) {
      return subquery(join, needed);
    }
    if (rel instanceof Values values) {
      return literals(rel, needed, values.tuples);
    }
    if (rel instanceof Union union) {
      return union(union, needed);
    }
    throw InvalidQuery.unsupported(
        rel.getRelTypeName().replace("Logical", "").toUpperCase(Locale.ROOT), "");
  }

  /** The columns of a scan that reads only these. */
  static SortedMap<Integer, Column> columns(TableFeed scan, Schema schema, ImmutableBitSet read) {
    SortedMap<Integer, Column> columns = new TreeMap<>();
    read.forEach(
        index ->
            columns.put(
                index,
                new Column(
                    scan.column(columns.size(), SqlType.of(schema.type(index))),
                    schema.name(index))));
    return columns;
  }

  /** False only if the row surely fails the condition. */
  static boolean mayPass(TableFeed scan, Expr condition, Fields row) {
    scan.set(row);
    try {
      return condition.eval().isTrue();
    } catch (QueryFailure | ArithmeticException | DateTimeException leftToTheJob) {
      return true;
    }
  }

  /** A condition on the columns that folders give leaves out whole files. */
  private Pipeline scan(TableScan rel, ImmutableBitSet needed, List<RexNode> conditions) {
    TableNames.Named named = Estimates.table(rel);
    StoredTable table = named.table;
    for (RexNode term : conditions) {
      if (RexUtil.isDeterministic(term)
          && RelOptUtil.InputFinder.bits(term).asList().stream()
              .allMatch(named.table::isPartition)) {
        TableFeed folders = new TableFeed();
        Expr condition = new Compiler(columns(folders, table.schema(), all(rel))).compile(term);
        table = table.where(row -> mayPass(folders, condition, row));
      }
    }
    int files = table.files().size();
    String some =
        files < named.table.files().size()
            ? " (" + files + " of " + named.table.files().size() + " files)"
            : "";
    TableFeed scan = new TableFeed();
    // Only a mapper counts the rows that a lenient table skips.
    Pipeline pipeline =
        new Pipeline(
            new Stage.Read(
                new Relation.Stored(named.name + some, named.source + some, table),
                needed.asList()),
            scan,
            new Size(
                (double) table.rows(),
                table.options().isLenient() ? Double.POSITIVE_INFINITY : (double) table.bytes()));
    pipeline.columns = columns(scan, table.schema(), needed);
    return pipeline;
  }

  private Pipeline filter(Filter rel, ImmutableBitSet needed) {
    ImmutableBitSet used = needed.union(RelOptUtil.InputFinder.bits(rel.getCondition()));
    Pipeline pipeline =
        rel.getInput() instanceof TableScan scan
            ? scan(scan, used, RelOptUtil.conjunctions(rel.getCondition()))
            : plan(rel.getInput(), used);
    pipeline.filter(pipeline.compiler().column(rel.getCondition()));
    pipeline.rows = Math.min(pipeline.rows, estimates.rows(rel));
    return pipeline;
  }

  private Pipeline project(Project rel, ImmutableBitSet needed) {
    List<RexNode> values =
        new ArrayList<>(needed.asList().stream().map(rel.getProjects()::get).toList());
    Pipeline pipeline =
        Windows.plan(
            plan(rel.getInput(), RelOptUtil.InputFinder.bits(values, null)), values, stages);
    SortedMap<Integer, Column> columns = new TreeMap<>();
    List<Column> computed = new ArrayList<>();
    for (int index : needed) {
      RexNode value = values.get(columns.size());
      Column column = pipeline.compiler().column(value);
      String name = rel.getRowType().getFieldNames().get(index);
      if (value instanceof RexCall
          && !column.isConstant()
          && pipeline.columns.values().stream()
              .noneMatch(known -> known.value() == column.value())) {
        computed.add(column);
        columns.put(index, new Column(column.value(), Column.named(name, column.label())));
        if (!name.contains("$")) {
          pipeline.say("work out " + name + " = " + column.label());
        }
      } else {
        columns.put(
            index,
            column.label().matches("[^(]*") && !column.isConstant()
                ? column
                : new Column(column.value(), Column.named(name, column.label())));
      }
    }
    Slot[] slots = Slot.like(Column.values(computed));
    if (slots.length > 0) {
      pipeline.add(Steps.assign(slots, Column.values(computed)));
    }
    pipeline.columns = Stages.moved(columns, computed, slots);
    return pipeline;
  }

  private Joins.Side side(RelNode rel, int first) {
    return new Joins.Side(
        first,
        rel.getRowType().getFieldCount(),
        columns -> plan(rel, columns),
        columns -> estimates.size(rel, columns));
  }

  private Pipeline join(Join rel, ImmutableBitSet needed) {
    Joins.Side left = side(rel.getLeft(), 0);
    Joins.Side right = side(rel.getRight(), left.width());
    ImmutableBitSet used = needed.union(RelOptUtil.InputFinder.bits(rel.getCondition()));
    JoinRelType type = rel.getJoinType();
    boolean swap =
        type == JoinRelType.RIGHT
            || ((type == JoinRelType.INNER || type == JoinRelType.FULL)
                && left.size(used).memory() < right.size(used).memory());
    return new Joins(
            stages,
            type == JoinRelType.RIGHT ? Joining.Type.LEFT : Joining.Type.valueOf(type.name()),
            swap ? right : left,
            swap ? left : right,
            rel.getCondition(),
            rel.getCluster().getRexBuilder())
        .plan(needed, estimates.rows(rel));
  }

  /**
   * The outer rows are worked out once: for the values that the subquery needs, and for the join.
   */
  private Pipeline subquery(SubqueryJoin rel, ImmutableBitSet needed) {
    Joins.Side left = side(rel.getLeft(), 0);
    if (!rel.domain.isEmpty()) {
      Stages.Written outer =
          stages.write(left.plan(needed.union(RelOptUtil.InputFinder.bits(rel.condition))));
      Size size = stages.size(outer.stage());
      Stages.Written values =
          stages.write(
              Groupings.distinct(
                  stages.read(outer, rel.domain, size), rel.getLeft(), rel.domain, stages));
      domains.put(rel.number, values);
      estimates.countedDomain(rel.number, stages.size(values.stage()).rows());
      left =
          new Joins.Side(
              0,
              left.width(),
              columns -> stages.read(outer, columns.asList(), size),
              columns -> size);
    }
    return new Joins(
            stages,
            rel.type,
            left,
            side(rel.getRight(), left.width()),
            rel.condition,
            rel.getCluster().getRexBuilder())
        .plan(needed, estimates.rows(rel));
  }

  private Pipeline literals(
      RelNode rel, ImmutableBitSet needed, List<? extends List<? extends RexNode>> rows) {
    Pipeline pipeline =
        new Pipeline(
            new Stage.Read(
                new Relation.Stored("the query's values", "this cell", NO_FILES), List.of()),
            new TableFeed(),
            new Size(rows.size(), 0));
    Slot[] slots = slots(rel, needed);
    List<Integer> indexes = needed.asList();
    pipeline.add(
        Steps.values(
            slots,
            rows.stream()
                .map(
                    row ->
                        IntStream.range(0, slots.length)
                            .mapToObj(
                                i ->
                                    Casts.implicit(
                                        new Compiler(Map.of()).compile(row.get(indexes.get(i))),
                                        slots[i].type))
                            .toArray(Expr[]::new))
                .toArray(Expr[][]::new)));
    return named(pipeline, rel, needed, slots);
  }

  private static Slot[] slots(RelNode rel, ImmutableBitSet needed) {
    return needed.asList().stream()
        .map(index -> new Slot(Types.of(rel.getRowType().getFieldList().get(index).getType())))
        .toArray(Slot[]::new);
  }

  private static Pipeline named(
      Pipeline pipeline, RelNode rel, ImmutableBitSet needed, Slot[] slots) {
    SortedMap<Integer, Column> columns = new TreeMap<>();
    needed.forEach(
        index ->
            columns.put(
                index,
                new Column(
                    slots[columns.size()],
                    Column.named(
                        rel.getRowType().getFieldNames().get(index), "column " + (index + 1)))));
    pipeline.columns = columns;
    return pipeline;
  }

  private Pipeline union(Union rel, ImmutableBitSet needed) {
    if (!rel.all) {
      return plan(
          LogicalAggregate.create(
              rel.copy(rel.getTraitSet(), rel.getInputs(), true),
              List.of(),
              all(rel),
              null,
              List.of()),
          needed);
    }
    // Calcite makes such a union of VALUES that hold more than literals.
    if (rel.getInputs().stream()
        .allMatch(
            input ->
                input instanceof Project row
                    && !row.containsOver()
                    && row.getInput() instanceof Values one
                    && one.tuples.size() == 1
                    && RelOptUtil.InputFinder.bits(row.getProjects(), null).isEmpty())) {
      return literals(
          rel, needed, rel.getInputs().stream().map(row -> ((Project) row).getProjects()).toList());
    }
    Slot[] slots = slots(rel, needed);
    List<Pipeline> parts =
        rel.getInputs().stream().map(input -> stages.inMappers(plan(input, needed))).toList();
    for (Pipeline part : parts) {
      List<Column> columns = part.columns(needed);
      part.add(
          Steps.assign(
              slots,
              IntStream.range(0, slots.length)
                  .mapToObj(i -> columns.get(i).as(slots[i].type).value())
                  .toArray(Expr[]::new)));
    }
    parts.subList(1, parts.size()).forEach(parts.get(0)::merge);
    parts.get(0).topic("union");
    return named(parts.get(0), rel, needed, slots);
  }
}
