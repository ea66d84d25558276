package dev.tarn.sql.engine;

import dev.tarn.model.types.StructType;
import java.util.Optional;

/** A parsed statement. It is immutable, and may run many times. */
@FunctionalInterface
public interface Statement {
  Result execute(StatementContext context);

  /** Whether it leaves all stored data and definitions as they are. */
  default boolean isReadOnly() {
    return false;
  }

  /** The result's columns, if they can be known without changing anything. */
  default Optional<StructType> columns(StatementContext context) {
    return Optional.empty();
  }

  /** What EXPLAIN shows, without running the statement; empty if it has no plan. */
  default Optional<String> explain(StatementContext context) {
    return Optional.empty();
  }
}
