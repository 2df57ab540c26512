package mapbook.sql.rewrite;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import mapbook.sql.parse.Parsed;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * From a query as it was written to one without subqueries, whose filters are as early as can be.
 */
public final class Optimizer {
  private Optimizer() {}

  public static RelNode optimize(Parsed query) {
    RelNode rel = plainer(Subqueries.remove(Correlations.normalize(query.rel())));
    List<RelRule.Config> rules =
        new ArrayList<>(
            List.of(CoreRules.INTERSECT_TO_DISTINCT.config, CoreRules.MINUS_TO_DISTINCT.config));
    if (!query.isRandom()) {
      rules.addAll(
          List.of(
              CoreRules.FILTER_MERGE.config,
              CoreRules.FILTER_INTO_JOIN.config,
              CoreRules.JOIN_CONDITION_PUSH.config,
              CoreRules.FILTER_PROJECT_TRANSPOSE.config,
              CoreRules.FILTER_SET_OP_TRANSPOSE.config,
              CoreRules.FILTER_AGGREGATE_TRANSPOSE.config.withOperandSupplier(
                  filter ->
                      filter
                          .operand(Filter.class)
                          .predicate(Optimizer::mayKeepRows)
                          .oneInput(
                              groups ->
                                  groups
                                      .operand(Aggregate.class)
                                      .predicate(
                                          aggregate ->
                                              Aggregate.isSimple(aggregate)
                                                  && aggregate.getGroupCount() > 0)
                                      .anyInputs()))));
    }
    HepPlanner planner =
        new HepPlanner(
            HepProgram.builder()
                .addRuleCollection(
                    rules.stream()
                        .map(rule -> rule.withRelBuilderFactory(Parsed.BUILDERS).toRule())
                        .toList())
                .build());
    planner.setRoot(rel);
    return planner.findBestExp();
  }

  /** Any other filter would replace a grouping's input, and with it its aggregates' constants. */
  private static boolean mayKeepRows(Filter filter) {
    return RelOptUtil.conjunctions(filter.getCondition()).stream()
        .noneMatch(RexNode::isAlwaysFalse);
  }

  /** Prepares what Calcite's rules would pass over. */
  private static RelNode plainer(RelNode original) {
    RelNode rel = Correlations.withInputs(original, Optimizer::plainer);
    RelBuilder b = Parsed.BUILDERS.create(rel.getCluster(), null);
    if (rel instanceof Filter filter) {
      return LogicalFilter.create(
          filter.getInput(),
          withImplied(b.getRexBuilder(), filter.getCondition(), filter.getInput()));
    }
    if (!(rel instanceof SetOp set) || rel instanceof Union || !set.all) {
      return rel;
    }
    // Numbering the copies of each row makes INTERSECT ALL and EXCEPT ALL the usual kind.
    List<RelNode> numbered =
        rel.getInputs().stream()
            .map(
                input ->
                    b.push(input)
                        .projectPlus(
                            b.aggregateCall(SqlStdOperatorTable.ROW_NUMBER)
                                .over()
                                .partitionBy(b.fields())
                                .toRex())
                        .build())
            .toList();
    return b.push(set.copy(set.getTraitSet(), numbered, false))
        .project(b.fields().subList(0, Decorrelation.count(rel)), rel.getRowType().getFieldNames())
        .build();
  }

  /**
   * From (a and x) or (b and y) over a join follows a or b, which one table can apply by itself.
   */
  private static RexNode withImplied(RexBuilder rex, RexNode condition, RelNode input) {
    if (!(input instanceof Join) || !RexUtil.isDeterministic(condition)) {
      return condition;
    }
    List<RexNode> terms = RelOptUtil.conjunctions(RexUtil.pullFactors(rex, condition));
    for (RexNode term : List.copyOf(terms)) {
      for (ImmutableBitSet table :
          term.getKind() == SqlKind.OR ? tables(input, 0) : List.<ImmutableBitSet>of()) {
        List<RexNode> own =
            RelOptUtil.disjunctions(term).stream()
                .map(
                    branch ->
                        RexUtil.composeConjunction(
                            rex,
                            RelOptUtil.conjunctions(branch).stream()
                                .filter(part -> table.contains(RelOptUtil.InputFinder.bits(part)))
                                .toList()))
                .toList();
        if (own.stream().noneMatch(RexNode::isAlwaysTrue)
            && !table.contains(RelOptUtil.InputFinder.bits(term))) {
          terms.add(RexUtil.composeDisjunction(rex, own));
        }
      }
    }
    return RexUtil.composeConjunction(rex, terms);
  }

  private static List<ImmutableBitSet> tables(RelNode rel, int first) {
    return rel instanceof Join join && join.getJoinType().projectsRight()
        ? Stream.concat(
                tables(join.getLeft(), first).stream(),
                tables(join.getRight(), first + Decorrelation.count(join.getLeft())).stream())
            .toList()
        : List.of(ImmutableBitSet.range(first, first + Decorrelation.count(rel)));
  }
}
