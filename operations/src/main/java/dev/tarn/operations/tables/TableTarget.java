package dev.tarn.operations.tables;

import dev.tarn.model.names.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * Where a table is to be created. With only a name it is managed; with only a location it stays out
 * of the catalog.
 *
 * @param location a URL or path as the user wrote it
 */
public record TableTarget(@Nullable ObjectName name, @Nullable String location) {
  public static TableTarget managed(ObjectName name) {
    return new TableTarget(name, null);
  }
}
