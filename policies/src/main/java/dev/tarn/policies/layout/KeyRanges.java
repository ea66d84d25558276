package dev.tarn.policies.layout;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.types.ValueOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares the ranges that files' statistics give for a key. */
final class KeyRanges {
  private KeyRanges() {}

  /**
   * For each key, about what share of the table lies in the range that {@code part} covers. A week
   * of new rows is already narrow in time, so its cuts are better spent on the other keys.
   */
  static List<Double> shares(List<LayoutFile> part, List<LayoutFile> table, List<ColumnPath> keys) {
    return keys.stream().map(key -> share(enclosing(part, key), table, key)).toList();
  }

  private static double share(ColumnRange covered, List<LayoutFile> table, ColumnPath key) {
    double inside = 1;
    double all = 1;
    for (LayoutFile file : table) {
      all += file.liveRows();
      if (overlap(covered, file.statistics().range(key))) {
        inside += file.liveRows();
      }
    }
    return inside / all;
  }

  static ColumnRange enclosing(List<LayoutFile> files, ColumnPath key) {
    return files.stream()
        .map(file -> file.statistics().range(key))
        .reduce(KeyRanges::union)
        .orElse(ColumnRange.UNKNOWN);
  }

  private static ColumnRange union(ColumnRange one, ColumnRange other) {
    boolean nulls = one.mayHaveNulls() || other.mayHaveNulls();
    if (!one.mayHaveValues() || !other.mayHaveValues()) {
      ColumnRange valued = one.mayHaveValues() ? one : other;
      return new ColumnRange(valued.min(), valued.max(), nulls, valued.mayHaveValues());
    }
    return new ColumnRange(
        outer(one.min(), other.min(), -1), outer(one.max(), other.max(), 1), nulls, true);
  }

  private static @Nullable Object outer(@Nullable Object one, @Nullable Object other, int sign) {
    if (one == null || other == null) {
      return null;
    }
    return Integer.signum(ValueOrder.compare(one, other)) == sign ? one : other;
  }

  static boolean overlap(ColumnRange one, ColumnRange other) {
    return (one.mayHaveNulls()
            && other.mayHaveNulls()
            && !(one.mayHaveValues() && other.mayHaveValues()))
        || (one.mayHaveValues()
            && other.mayHaveValues()
            && !precedes(one, other)
            && !precedes(other, one));
  }

  static boolean precedes(ColumnRange below, ColumnRange above) {
    Object max = below.max();
    Object min = above.min();
    return max != null && min != null && ValueOrder.compare(max, min) < 0;
  }

  static boolean isOneValue(ColumnRange range) {
    Object min = range.min();
    Object max = range.max();
    return !range.mayHaveValues()
        || (!range.mayHaveNulls()
            && min != null
            && max != null
            && ValueOrder.compare(min, max) == 0);
  }
}
