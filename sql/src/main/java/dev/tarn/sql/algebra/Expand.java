package dev.tarn.sql.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/** Joins each input row with the rows that a generator or a lateral subquery makes from it. */
public final class Expand extends org.apache.calcite.rel.SingleRel {
  private final List<RexNode> sources;

  /** {@code sources} is one lateral subquery, or a generator's call for each new column. */
  public Expand(RelNode input, List<RexNode> sources, RelDataType rowType) {
    super(input.getCluster(), input.getCluster().traitSet(), input);
    this.sources = List.copyOf(sources);
    this.rowType = rowType;
  }

  public List<RexNode> sources() {
    return sources;
  }

  @Override
  public RelNode accept(RexShuttle shuttle) {
    return new Expand(input, shuttle.apply(sources), getRowType());
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Expand(inputs.get(0), sources, getRowType());
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("sources", sources);
  }
}
