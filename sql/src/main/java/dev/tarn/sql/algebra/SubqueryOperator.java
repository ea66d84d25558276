package dev.tarn.sql.algebra;

import dev.tarn.model.types.DataType;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/**
 * A subquery as a function of the outer values that it uses. Those are its last operands, after the
 * left side of an IN, so every rule that moves an expression keeps the correlation right.
 */
public final class SubqueryOperator extends TypedOperator {
  /** How the subquery's rows are used. The lateral ones stand only in an {@link Expand}. */
  public enum Use {
    SCALAR,
    EXISTS,
    IN,
    LATERAL,
    OUTER_LATERAL
  }

  private final int id;
  private final Use use;
  private final RelNode plan;
  private final List<VariableOperator> variables;

  public SubqueryOperator(
      int id, DataType type, Use use, RelNode plan, List<VariableOperator> variables) {
    super(id, type);
    this.id = id;
    this.use = use;
    this.plan = plan;
    this.variables = List.copyOf(variables);
  }

  public Use use() {
    return use;
  }

  public RelNode plan() {
    return plan;
  }

  public List<VariableOperator> variables() {
    return variables;
  }

  public SubqueryOperator withPlan(RelNode equivalent) {
    return new SubqueryOperator(id, type(), use, equivalent, variables);
  }

  @Override
  public boolean isDeterministic() {
    return Plans.isDeterministic(plan);
  }
}
