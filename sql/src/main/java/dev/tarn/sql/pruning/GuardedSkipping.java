package dev.tarn.sql.pruning;

import dev.tarn.sql.algebra.Algebra;
import dev.tarn.sql.algebra.Barrier;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Scan;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * Lets a reader's conditions skip the files of a table behind a {@link Barrier}. They meet only
 * statistics there, and never a row.
 */
public record GuardedSkipping(FileSkipping skipping) {
  public RelNode apply(RelNode node) {
    return node instanceof LogicalFilter filter && Barrier.of(filter.getInput()).isPresent()
        ? pruned(node, RelOptUtil.conjunctions(filter.getCondition()))
        : node;
  }

  /** Follows the conditions, which are on the node's fields, to the scans that those come from. */
  private RelNode pruned(RelNode node, List<RexNode> conditions) {
    if (conditions.isEmpty()) {
      return node;
    }
    Barrier barrier = Barrier.of(node).orElse(null);
    if (node instanceof Scan scan) {
      return skipping.apply(Algebra.filter(scan, conditions)).getInput(0);
    } else if (barrier != null) {
      return below(node, 0, on(conditions, field -> !barrier.masked().contains(field)));
    } else if (node instanceof LogicalFilter) {
      return below(node, 0, conditions);
    } else if (node instanceof Project project) {
      List<RexNode> onCopies =
          on(conditions, field -> project.getProjects().get(field) instanceof RexInputRef);
      return below(node, 0, RelOptUtil.pushPastProject(onCopies, project));
    } else if (node instanceof Join join && join.getJoinType() == JoinRelType.INNER) {
      int width = join.getLeft().getRowType().getFieldCount();
      RelNode leftPruned = below(node, 0, on(conditions, field -> field < width));
      return below(leftPruned, 1, RexUtil.shift(on(conditions, field -> field >= width), -width));
    }
    return node;
  }

  private RelNode below(RelNode node, int input, List<RexNode> conditions) {
    return Plans.withInput(node, input, pruned(node.getInput(input), conditions));
  }

  private static List<RexNode> on(List<RexNode> conditions, IntPredicate fields) {
    return conditions.stream()
        .filter(
            condition ->
                RelOptUtil.InputFinder.bits(condition).asList().stream().allMatch(fields::test))
        .toList();
  }
}
