package dev.tarn.operations.tables;

import dev.tarn.model.names.ObjectName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A primary or foreign key as people write and read it: by logical names.
 *
 * @param name null to have one made
 * @param parent null for a primary key
 */
public record KeySpec(
    @Nullable String name, List<String> columns, @Nullable Parent parent, boolean rely) {
  /** What a foreign key refers to. With no columns, it is the table's primary key. */
  public record Parent(ObjectName table, List<String> columns) {}

  public boolean isPrimary() {
    return parent == null;
  }
}
