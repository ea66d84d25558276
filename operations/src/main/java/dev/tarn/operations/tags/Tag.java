package dev.tarn.operations.tags;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A tag on an object, or on one of its columns.
 *
 * @param value empty for a key alone
 * @param column the id of a tracked column
 * @param columnName what that column was called then, for the audit log
 */
public record Tag(String key, String value, @Nullable UUID column, @Nullable String columnName) {}
