package dev.tarn.operations.guards;

import dev.tarn.model.metastore.Entry;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The row filter and the column masks that one reader is under, on one version of a table.
 *
 * @param masks by the position of the masked column, which is also each one's first argument
 */
public record Restrictions(@Nullable Call filter, Map<Integer, Call> masks) {
  public static final Restrictions NONE = new Restrictions(null, Map.of());

  public record Call(Entry function, List<Argument> arguments) {}

  /** Either the position of a column, or the SQL of a literal. */
  public record Argument(int position, @Nullable String constant) {}

  public boolean isEmpty() {
    return filter == null && masks.isEmpty();
  }

  /** As EXPLAIN and errors put it. */
  public String summary() {
    if (masks.isEmpty()) {
      return "a row filter";
    }
    return filter == null ? "a column mask" : "a row filter and a column mask";
  }
}
