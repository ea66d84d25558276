package dev.tarn.sql.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** Rows that no rule looks into, with their executor SQL written around that of the inputs. */
public final class Template extends AbstractRelNode {
  /**
   * @param label what EXPLAIN shows
   * @param standsAlone false if the SQL names a common table expression defined around it
   */
  public record Text(String label, boolean standsAlone, Function<List<String>, String> sql) {}

  public static final String VALUES = "Values";
  public static final String ONE_ROW = "One row";

  /** The label of a join that the executor must do before those above it. */
  public static final String JOINED_FIRST = "Joined first, by the statistics of ANALYZE";

  /** The labels of leaves whose rows are written out in the statement. */
  public static final Set<String> CONSTANT_ROWS = Set.of(VALUES, ONE_ROW);

  private final Text text;
  private final List<RelNode> inputs;

  public Template(RelOptCluster cluster, RelDataType rowType, Text text, List<RelNode> inputs) {
    super(cluster, cluster.traitSet());
    this.rowType = rowType;
    this.text = text;
    this.inputs = new ArrayList<>(inputs);
  }

  public static Template leaf(
      RelOptCluster cluster, RelDataType rowType, String label, String sql) {
    return new Template(cluster, rowType, new Text(label, true, none -> sql), List.of());
  }

  public Text text() {
    return text;
  }

  @Override
  public List<RelNode> getInputs() {
    return inputs;
  }

  @Override
  public void replaceInput(int position, RelNode input) {
    inputs.set(position, input);
    recomputeDigest();
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> newInputs) {
    return new Template(getCluster(), getRowType(), text, newInputs);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    inputs.forEach(input -> writer.input("input", input));
    return writer.item("text", text);
  }
}
