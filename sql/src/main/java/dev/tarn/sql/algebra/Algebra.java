package dev.tarn.sql.algebra;

import dev.tarn.operations.executor.ExecutorSql;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Builds Calcite's nodes as they are asked for, with none of its builder's rewriting. */
public final class Algebra {
  private Algebra() {}

  /** A row whose fields are named by position. */
  public static RelDataType row(List<RelDataType> types) {
    return CalciteTypes.FACTORY.createStructType(
        types, IntStream.range(0, types.size()).mapToObj(ExecutorSql::column).toList());
  }

  public static RelNode project(RelNode input, List<? extends RexNode> values) {
    return LogicalProject.create(
        input, List.of(), values, row(values.stream().map(RexNode::getType).toList()), Set.of());
  }

  /** The rows that meet all the conditions; the input itself if there are none. */
  public static RelNode filter(RelNode input, List<RexNode> conditions) {
    return conditions.isEmpty()
        ? input
        : LogicalFilter.create(
            input, RexUtil.composeConjunction(input.getCluster().getRexBuilder(), conditions));
  }

  public static RelNode join(RelNode left, RelNode right, RexNode condition, JoinRelType type) {
    return LogicalJoin.create(left, right, List.of(), condition, Set.of(), type);
  }
}
