package dev.tarn.sql.functions;

import java.util.List;

/** A function that makes any number of rows from one, such as {@code explode}. */
@FunctionalInterface
public interface GeneratorFunction {
  /**
   * The output columns, each labelled with its default name. They must stand together in one select
   * list, where the executor unnests them side by side.
   */
  List<Expr> apply(List<Expr> arguments, CallContext context);
}
