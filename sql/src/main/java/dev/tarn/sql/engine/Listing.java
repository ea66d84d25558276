package dev.tarn.sql.engine;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.Rows;
import dev.tarn.sql.syntax.Relation;
import java.util.Optional;

/** A statement that only reports, as DESCRIBE and SHOW do. It may also stand as a subquery. */
public interface Listing extends Statement, Relation {
  Rows rows(StatementContext context);

  @Override
  default boolean isReadOnly() {
    return true;
  }

  @Override
  default Result execute(StatementContext context) {
    return Result.of(rows(context));
  }

  @Override
  default Optional<StructType> columns(StatementContext context) {
    try (Rows rows = rows(context)) {
      return Optional.of(rows.columns());
    }
  }
}
