package dev.tarn.sql.pruning;

import dev.tarn.operations.archive.GuardedArchive;
import dev.tarn.sql.algebra.Algebra;
import dev.tarn.sql.algebra.Barrier;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Scan;
import dev.tarn.storage.actions.DataFile;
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
        ? below(node, 0, RelOptUtil.conjunctions(filter.getCondition()), false)
        : node;
  }

  /**
   * Follows the conditions, which are on the node's fields, to the scans that those come from.
   *
   * @param hiding whether something above the node keeps some of its rows from the reader
   */
  private RelNode pruned(RelNode node, List<RexNode> conditions, boolean hiding) {
    if (conditions.isEmpty()) {
      return node;
    }
    Barrier barrier = Barrier.of(node).orElse(null);
    if (node instanceof Scan scan) {
      Scan skipped = (Scan) skipping.apply(Algebra.filter(scan, conditions)).getInput(0);
      return hiding ? withArchived(scan, skipped) : skipped;
    } else if (barrier != null) {
      return below(node, 0, on(conditions, field -> !barrier.masked().contains(field)), hiding);
    } else if (node instanceof LogicalFilter) {
      return below(node, 0, conditions, true);
    } else if (node instanceof Project project && !project.containsOver()) {
      List<RexNode> onCopies =
          on(conditions, field -> project.getProjects().get(field) instanceof RexInputRef);
      return below(node, 0, RelOptUtil.pushPastProject(onCopies, project), hiding);
    } else if (node instanceof Join join && join.getJoinType() == JoinRelType.INNER) {
      int width = join.getLeft().getRowType().getFieldCount();
      RelNode leftPruned = below(node, 0, on(conditions, field -> field < width), true);
      return below(
          leftPruned, 1, RexUtil.shift(on(conditions, field -> field >= width), -width), true);
    }
    return node;
  }

  private Scan withArchived(Scan whole, Scan skipped) {
    if (whole.files().stream().noneMatch(DataFile::isArchived)) {
      return skipped;
    }
    return whole
        .keeping(
            "the reader's conditions",
            GuardedArchive.needed(
                skipping.operation(),
                whole.table().handle(),
                whole.snapshot(),
                skipped.filter().predicate(),
                skipped.files()))
        .withFilter(skipped.filter());
  }

  private RelNode below(RelNode node, int input, List<RexNode> conditions, boolean hiding) {
    return Plans.withInput(node, input, pruned(node.getInput(input), conditions, hiding));
  }

  private static List<RexNode> on(List<RexNode> conditions, IntPredicate fields) {
    return conditions.stream()
        .filter(
            condition ->
                RelOptUtil.InputFinder.bits(condition).asList().stream().allMatch(fields::test))
        .toList();
  }
}
