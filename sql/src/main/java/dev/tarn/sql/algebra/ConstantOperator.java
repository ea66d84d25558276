package dev.tarn.sql.algebra;

import dev.tarn.sql.functions.Expr;

/** A literal, or an expression of only literals. Calcite never looks inside, so never folds it. */
public final class ConstantOperator extends TypedOperator {
  private final Expr value;

  public ConstantOperator(int id, Expr value) {
    super(id, value.type());
    this.value = value;
  }

  public Expr value() {
    return value;
  }
}
