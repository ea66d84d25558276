package dev.tarn.sql.algebra;

import dev.tarn.sql.functions.Expr;
import java.util.List;
import java.util.function.Function;

/** A use of one of Spark's functions. */
public final class ScalarOperator extends TypedOperator {
  private final Signature signature;
  private final Function<List<Expr>, String> template;
  private final boolean deterministic;

  public ScalarOperator(
      int id, Signature signature, Function<List<Expr>, String> template, boolean deterministic) {
    super(id, signature.type());
    this.signature = signature;
    this.template = template;
    this.deterministic = deterministic;
  }

  public Signature signature() {
    return signature;
  }

  public String write(List<String> operands) {
    return template.apply(signature.with(operands));
  }

  @Override
  public boolean isDeterministic() {
    return deterministic;
  }
}
