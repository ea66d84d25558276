package dev.tarn.sql.functions;

import dev.tarn.model.types.DataType;
import java.util.List;

/** A function or operator: checks and coerces its arguments as Spark does, and writes its SQL. */
@FunctionalInterface
public interface ScalarFunction {
  /** Called once to learn the type, with placeholders for SQL, and again to write the query. */
  Expr apply(List<Expr> arguments, CallContext context);

  default boolean isDeterministic() {
    return true;
  }

  /** The types of the variables of the lambda that follows these arguments. */
  default List<DataType> lambdaParameters(List<Expr> earlier, int variables) {
    return List.of();
  }
}
