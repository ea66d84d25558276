package dev.tarn.sql.writing;

import dev.tarn.sql.algebra.Algebra;
import dev.tarn.sql.algebra.CalciteTypes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;

/**
 * Computes a window's keys in a projection below it. The executor takes any expression that can
 * raise an error as volatile, and refuses to partition by one.
 */
final class WindowKeys extends RexShuttle {
  private final List<RexNode> below;

  private WindowKeys(RelNode input) {
    below =
        new ArrayList<>(input.getCluster().getRexBuilder().identityProjects(input.getRowType()));
  }

  static LogicalProject computedBelow(LogicalProject project) {
    WindowKeys keys = new WindowKeys(project.getInput());
    List<RexNode> values = keys.apply(project.getProjects());
    return values.equals(project.getProjects())
        ? project
        : (LogicalProject) Algebra.project(Algebra.project(project.getInput(), keys.below), values);
  }

  @Override
  public RexWindow visitWindow(RexWindow window) {
    return new RexBuilder(CalciteTypes.FACTORY)
        .makeWindow(
            window.partitionKeys.stream().map(this::field).toList(),
            com.google.common.collect.ImmutableList.copyOf(
                window.orderKeys.stream()
                    .map(key -> new RexFieldCollation(field(key.getKey()), key.getValue()))
                    .toList()),
            window.getLowerBound(),
            window.getUpperBound(),
            window.isRows());
  }

  private RexNode field(RexNode key) {
    if (!below.contains(key)) {
      below.add(key);
    }
    return new RexInputRef(below.indexOf(key), key.getType());
  }
}
