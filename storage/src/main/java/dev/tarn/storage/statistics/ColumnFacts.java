package dev.tarn.storage.statistics;

import dev.tarn.model.predicates.ColumnRange;

/**
 * One column of one file, as written: deleted rows are not taken into account.
 *
 * @param nullCount negative if unknown
 */
record ColumnFacts(ColumnRange range, boolean minIsExact, boolean maxIsExact, long nullCount) {
  static final ColumnFacts UNKNOWN = new ColumnFacts(ColumnRange.UNKNOWN, false, false, -1);
}
