package dev.tarn.sql.engine;

import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.executor.Query;
import dev.tarn.sql.binding.Guarding;
import dev.tarn.sql.syntax.Relation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function that stands in FROM and takes constants. */
@FunctionalInterface
public interface TableFunction {
  Source open(Arguments arguments, StatementContext context);

  /** The names of named arguments are in lower case. */
  record Arguments(List<TypedValue> positional, Map<String, TypedValue> named) {}

  /** The rows; the last {@code hiddenColumns} are left out of {@code *}, as _metadata is. */
  record Source(Query query, int hiddenColumns, @Nullable Guarding guarding) implements Relation {
    public Source(Query query, int hiddenColumns) {
      this(query, hiddenColumns, null);
    }
  }
}
