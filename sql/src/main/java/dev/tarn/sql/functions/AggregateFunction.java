package dev.tarn.sql.functions;

import java.util.List;

/** An aggregate or window function. */
@FunctionalInterface
public interface AggregateFunction {
  Expr apply(List<Expr> arguments, Invocation invocation, CallContext context);

  /** Whether it is valid only with OVER, as {@code rank} and {@code lag} are. */
  default boolean needsWindow() {
    return false;
  }
}
