package dev.tarn.model.predicates;

import dev.tarn.model.names.ColumnPath;

/** What is known about the rows of one file. */
@FunctionalInterface
public interface Statistics {
  /** The range of a column, or {@link ColumnRange#UNKNOWN}. */
  ColumnRange range(ColumnPath column);
}
