package dev.tarn.sql.planner;

import dev.tarn.sql.algebra.Algebra;
import dev.tarn.sql.algebra.Expand;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Scan;
import dev.tarn.sql.algebra.SubqueryOperator;
import dev.tarn.sql.algebra.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;
import org.apache.calcite.util.ImmutableBitSet;

/** Has Calcite's planner move each condition as near to its table as it may go. */
final class FilterPushdown {
  private static final RelBuilderFactory VERBATIM =
      RelBuilder.proto(
          org.apache.calcite.plan.Contexts.of(
              RelBuilder.Config.DEFAULT.withSimplify(false).withBloat(-1)));

  private static final HepProgram PROGRAM =
      HepProgram.builder()
          .addRuleCollection(
              List.of(
                  verbatim(CoreRules.FILTER_INTO_JOIN),
                  verbatim(CoreRules.JOIN_CONDITION_PUSH),
                  verbatim(CoreRules.FILTER_AGGREGATE_TRANSPOSE),
                  verbatim(CoreRules.FILTER_SET_OP_TRANSPOSE),
                  new PastRowwiseNode()))
          .build();

  private FilterPushdown() {}

  static RelNode apply(RelNode plan) {
    if (Plans.nodes(plan).noneMatch(Scan.class::isInstance)) {
      return plan;
    }
    HepPlanner planner = new HepPlanner(PROGRAM, null, true, null, RelOptCostImpl.FACTORY);
    planner.setRoot(Plans.rewrite(plan, FilterPushdown::separateVolatile));
    return planner.findBestExp();
  }

  /** Puts conditions such as rand() < 0.1 where no rule moves them, above the others. */
  private static RelNode separateVolatile(RelNode node) {
    if (!(node instanceof Filter filter)) {
      return node;
    }
    RexNode factored =
        RexUtil.pullFactors(node.getCluster().getRexBuilder(), filter.getCondition());
    if (RexUtil.isDeterministic(filter.getCondition())) {
      return Algebra.filter(filter.getInput(), RelOptUtil.conjunctions(factored));
    }
    Map<Boolean, List<RexNode>> parts =
        RelOptUtil.conjunctions(filter.getCondition()).stream()
            .collect(Collectors.partitioningBy(RexUtil::isDeterministic));
    RelNode below = Algebra.filter(filter.getInput(), parts.getOrDefault(true, List.of()));
    Template.Text fence = new Template.Text("Each row", true, sql -> sql.get(0));
    return Algebra.filter(
        new Template(node.getCluster(), below.getRowType(), fence, List.of(below)),
        parts.getOrDefault(false, List.of()));
  }

  private static RelOptRule verbatim(RelRule<?> rule) {
    return rule.config.withRelBuilderFactory(VERBATIM).toRule();
  }

  /** Moves conditions below a projection, a plain sort or an expansion, and merges filters. */
  @SuppressWarnings("deprecation") // The other way to declare a rule needs generated classes.
  private static final class PastRowwiseNode extends RelOptRule {
    PastRowwiseNode() {
      super(operand(Filter.class, operand(org.apache.calcite.rel.SingleRel.class, any())));
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
      Filter filter = call.rel(0);
      RelNode node = call.rel(1);
      List<RexNode> conditions = RelOptUtil.conjunctions(filter.getCondition());
      if (node instanceof Filter lower) {
        if (RexUtil.isDeterministic(lower.getCondition())
            && RexUtil.isDeterministic(filter.getCondition())) {
          conditions.addAll(0, RelOptUtil.conjunctions(lower.getCondition()));
          call.transformTo(Algebra.filter(lower.getInput(), conditions));
        }
        return;
      }
      Map<Boolean, List<RexNode>> parts =
          conditions.stream()
              .collect(Collectors.partitioningBy(condition -> passes(condition, node)));
      List<RexNode> moved = parts.getOrDefault(true, List.of());
      if (!moved.isEmpty()) {
        List<RexNode> below =
            node instanceof Project project ? RelOptUtil.pushPastProject(moved, project) : moved;
        RelNode rebuilt = Plans.withInput(node, 0, Algebra.filter(node.getInput(0), below));
        call.transformTo(Algebra.filter(rebuilt, parts.getOrDefault(false, List.of())));
      }
    }

    private static boolean passes(RexNode condition, RelNode node) {
      ImmutableBitSet used = RelOptUtil.InputFinder.bits(condition);
      if (node instanceof Expand) {
        return used.length() <= node.getInput(0).getRowType().getFieldCount();
      }
      if (node instanceof LogicalSort sort) {
        return sort.fetch == null && sort.offset == null;
      }
      if (!(node instanceof Project project)) {
        return false;
      }
      List<RexNode> values = used.asList().stream().map(project.getProjects()::get).toList();
      List<RexOver> windows = new ArrayList<>();
      project.accept(
          new RexShuttle() {
            @Override
            public RexNode visitOver(RexOver over) {
              windows.add(over);
              return over;
            }
          });
      // A window sees the same rows only if whole partitions are dropped.
      return values.stream()
              .allMatch(
                  value ->
                      RexUtil.isDeterministic(value)
                          && !RexOver.containsOver(value)
                          && isSmall(value))
          && windows.stream().allMatch(over -> over.getWindow().partitionKeys.containsAll(values));
    }

    /** Whether a value is cheap enough to compute twice. */
    private static boolean isSmall(RexNode value) {
      return value.nodeCount() <= 20
          && !(value instanceof RexCall call
              && (call.getOperator() instanceof SubqueryOperator
                  || !call.getOperands().stream().allMatch(PastRowwiseNode::isSmall)));
    }
  }
}
