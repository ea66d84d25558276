package dev.tarn.sql.joins;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Two values that a join needs to be equal, each over the fields of its own side. */
record KeyPair(RexNode left, RexNode right, RexNode condition) {
  static List<KeyPair> of(LogicalJoin join) {
    int width = join.getLeft().getRowType().getFieldCount();
    List<KeyPair> pairs = new ArrayList<>();
    for (RexNode condition : RelOptUtil.conjunctions(join.getCondition())) {
      for (int first = 0;
          first < 2 && condition.isA(SqlKind.EQUALS) && RexUtil.isDeterministic(condition);
          first++) {
        RexNode left = ((RexCall) condition).getOperands().get(first);
        RexNode right = ((RexCall) condition).getOperands().get(1 - first);
        if (side(join, left) == 0 && side(join, right) == 1) {
          pairs.add(new KeyPair(left, RexUtil.shift(right, -width), condition));
        }
      }
    }
    return pairs;
  }

  /** The one input whose fields the value uses, or -1. */
  static int side(LogicalJoin join, RexNode value) {
    int width = join.getLeft().getRowType().getFieldCount();
    ImmutableBitSet used = RelOptUtil.InputFinder.bits(value);
    return used.isEmpty() ? -1 : used.length() <= width ? 0 : used.nextSetBit(0) >= width ? 1 : -1;
  }

  RexNode on(int side) {
    return side == 0 ? left : right;
  }
}
