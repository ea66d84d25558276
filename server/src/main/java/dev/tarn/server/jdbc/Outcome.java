package dev.tarn.server.jdbc;

import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.executor.Rows;
import dev.tarn.sql.engine.Prepared;
import dev.tarn.sql.engine.Result;
import java.util.List;
import java.util.OptionalLong;

/**
 * What a statement gave.
 *
 * @param rows without columns, if it has none
 * @param updateCount empty for a query or a report
 * @param changed whether it may have changed a table or the catalog
 */
record Outcome(Rows rows, OptionalLong updateCount, boolean changed, List<String> warnings) {
  static Outcome of(Prepared statement, List<TypedValue> parameters, Cancellation cancellation) {
    Result result = statement.execute(parameters, cancellation);
    Rows rows = result.rows();
    return new Outcome(
        rows != null ? rows : Rows.of(StructType.of(), List.of()),
        result.updateCount() < 0 ? OptionalLong.empty() : OptionalLong.of(result.updateCount()),
        !statement.isReadOnly(),
        result.warnings());
  }
}
