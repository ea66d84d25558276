package dev.tarn.sql.engine;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import java.util.List;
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

  /** Runs once for each set of parameters, and gives the update counts. */
  default long[] executeBatch(StatementContext context, List<List<TypedValue>> batch) {
    long[] counts = new long[batch.size()];
    for (int i = 0; i < counts.length; i++) {
      try (Result result = execute(context.withParameters(batch.get(i)))) {
        counts[i] = Math.max(result.updateCount(), 0);
      } catch (TarnException e) {
        throw e.errorClass()
            .with(
                "%s (In entry %d of the batch; those before it took effect.)"
                    .formatted(e.detail(), i + 1),
                e);
      }
    }
    return counts;
  }
}
