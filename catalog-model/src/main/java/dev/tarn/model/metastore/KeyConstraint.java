package dev.tarn.model.metastore;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A primary or foreign key, which is recorded but not enforced. Columns go by physical name.
 *
 * @param references what a foreign key points to; null for a primary key
 * @param rely whether the planner may take the constraint as true
 */
public record KeyConstraint(
    String name, List<String> columns, @Nullable Reference references, boolean rely) {
  /** The parent table's id, and its columns in the order of the foreign key's. */
  public record Reference(UUID table, List<String> columns) {
    public Reference {
      columns = List.copyOf(columns);
    }
  }

  public KeyConstraint {
    columns = List.copyOf(columns);
  }
}
