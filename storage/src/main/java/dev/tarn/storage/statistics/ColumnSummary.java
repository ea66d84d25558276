package dev.tarn.storage.statistics;

import org.jspecify.annotations.Nullable;

/**
 * What a writer saw of one column in a new file, with values in the Java class of the column's
 * type.
 *
 * @param min the least value; null if unknown or if every row is NULL
 * @param max the greatest value, which is NaN if any is; null if unknown or if every row is NULL
 */
public record ColumnSummary(@Nullable Object min, @Nullable Object max, long nullCount) {}
