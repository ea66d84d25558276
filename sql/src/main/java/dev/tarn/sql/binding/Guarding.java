package dev.tarn.sql.binding;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.guards.Guards;
import dev.tarn.operations.guards.Restrictions;
import dev.tarn.operations.tables.TableHandle;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The guards to put on a table's rows.
 *
 * @param table as EXPLAIN names it
 * @param storedPrefix for UPDATE, which must write back what a masked column really holds: it finds
 *     that in a hidden column, under a name that no statement can know
 */
public record Guarding(String table, Restrictions restrictions, @Nullable String storedPrefix) {
  /**
   * For the caller to read rows that have the columns of one version; null if nothing guards them.
   */
  public static @Nullable Guarding of(
      OperationContext context, TableHandle table, StructType schema) {
    Restrictions restrictions = Guards.of(context, table, schema);
    return restrictions.isEmpty() ? null : new Guarding(table.displayName(), restrictions, null);
  }

  public Guarding keepingStored() {
    return new Guarding(table, restrictions, "_tarn_" + UUID.randomUUID());
  }

  public boolean masks(int position) {
    return restrictions.masks().containsKey(position);
  }

  /** The hidden column with the stored value of a masked one. */
  public Optional<String> storedName(int position) {
    return Optional.ofNullable(masks(position) ? storedPrefix : null)
        .map(prefix -> prefix + position);
  }
}
