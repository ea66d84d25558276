package dev.tarn.policies.keys;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.predicates.Statistics;
import dev.tarn.model.predicates.Truth;
import java.util.Set;

/**
 * A scan that had a filter, ready to be replayed.
 *
 * @param columns those that the filter names; queries with the same columns are of one shape
 * @param summarised whether statistics answered for the files in which every row matches
 * @param weight the share that it read of the bytes that its filter left, after indexes, joins and
 *     limits
 * @param version the version of the table that it read
 */
public record PastQuery(
    Predicate filter, Set<ColumnPath> columns, boolean summarised, double weight, long version) {
  /** How many times, from 0 to 1, it reads a file with these statistics. */
  public double reads(Statistics file) {
    Truth truth = filter.judge(file);
    return truth.mayBeTrue() && !(summarised && truth.equals(Truth.TRUE)) ? weight : 0;
  }
}
