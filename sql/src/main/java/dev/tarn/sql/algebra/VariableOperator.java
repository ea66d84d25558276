package dev.tarn.sql.algebra;

import dev.tarn.model.types.DataType;

/** A value that something around the expression supplies: an outer query, or a lambda. */
public final class VariableOperator extends TypedOperator {
  private final boolean ofLambda;

  public VariableOperator(int id, DataType type, boolean ofLambda) {
    super(id, type);
    this.ofLambda = ofLambda;
  }

  /** If so, its name is also its SQL. */
  public boolean isOfLambda() {
    return ofLambda;
  }
}
