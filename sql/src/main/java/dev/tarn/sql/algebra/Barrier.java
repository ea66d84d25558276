package dev.tarn.sql.algebra;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.Execution;
import dev.tarn.operations.executor.Query;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;

/**
 * The SQL of a {@link Template} between a table's guards, or a view, and their reader. No
 * expression crosses it, and EXPLAIN shows nothing below it.
 *
 * @param masked the positions of the fields whose values are not the stored ones
 */
public record Barrier(Execution execution, StructType columns, Set<Integer> masked)
    implements Function<List<String>, String> {
  public static Optional<Barrier> of(RelNode node) {
    return node instanceof Template template && template.text().sql() instanceof Barrier barrier
        ? Optional.of(barrier)
        : Optional.empty();
  }

  @Override
  public String apply(List<String> inputs) {
    return execution.shield(new Query(inputs.get(0), columns)).sql();
  }
}
