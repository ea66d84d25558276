package dev.tarn.sql.pruning;

import dev.tarn.sql.algebra.Algebra;
import dev.tarn.sql.algebra.Barrier;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Scan;
import java.util.*;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Lets a reader's conditions skip the files of a table behind a {@link Barrier}. They meet only
 * statistics there, and never a row.
 */
public record GuardedSkipping(FileSkipping skipping) {
  public RelNode apply(RelNode node) {
    if (!(node instanceof LogicalFilter filter)) {
      return node;
    }
    Barrier barrier = Barrier.of(filter.getInput()).orElse(null);
    if (barrier == null) {
      return node;
    }
    ImmutableBitSet masked = ImmutableBitSet.of(barrier.masked());
    List<RexNode> onStored =
        RelOptUtil.conjunctions(filter.getCondition()).stream()
            .filter(condition -> !RelOptUtil.InputFinder.bits(condition).intersects(masked))
            .toList();
    return onStored.isEmpty() ? node : pruned(node, onStored);
  }

  private RelNode pruned(RelNode node, List<RexNode> conditions) {
    if (node instanceof Scan scan) {
      return skipping.apply(Algebra.filter(scan, conditions)).getInput(0);
    }
    return node.getInputs().isEmpty()
        ? node
        : Plans.withInput(node, 0, pruned(node.getInput(0), conditions));
  }
}
