package dev.tarn.model.predicates;

import dev.tarn.model.types.ValueOrder;
import java.util.Collections;

/** Judges predicates against one file's statistics. */
record Judge(Statistics statistics) {
  Truth judge(Predicate predicate) {
    if (predicate instanceof Predicate.Compare compare) {
      return compare(compare.term().range(statistics), compare.comparison(), compare.value());
    }
    if (predicate instanceof Predicate.And and) {
      Truth truth = Truth.TRUE;
      for (Predicate part : and.parts()) {
        truth = truth.and(judge(part));
      }
      return truth;
    }
    if (predicate instanceof Predicate.Or or) {
      Truth truth = Truth.FALSE;
      for (Predicate part : or.parts()) {
        truth = truth.or(judge(part));
      }
      return truth;
    }
    if (predicate instanceof Predicate.Not not) {
      return judge(not.negated()).not();
    }
    if (predicate instanceof Predicate.IsNull isNull) {
      ColumnRange range = isNull.term().range(statistics);
      return new Truth(range.mayHaveNulls(), range.mayHaveValues(), false);
    }
    if (predicate instanceof Predicate.In in) {
      ColumnRange range = in.term().range(statistics);
      Object min = range.min();
      // Only the first value from the minimum up can decide.
      int found = min == null ? 0 : Collections.binarySearch(in.values(), min, ValueOrder::compare);
      int first = found < 0 ? -found - 1 : found;
      return first < in.values().size()
          ? compare(range, Predicate.Comparison.EQUAL, in.values().get(first))
          : over(range, false, true);
    }
    if (predicate instanceof Predicate.StartsWith startsWith) {
      return startsWith(startsWith.term().range(statistics), startsWith.prefix());
    }
    return ((Predicate.Constant) predicate).truth;
  }

  private static Truth compare(ColumnRange range, Predicate.Comparison comparison, Object value) {
    Object min = range.min();
    Object max = range.max();
    int low = min == null ? -1 : ValueOrder.compare(min, value);
    int high = max == null ? 1 : ValueOrder.compare(max, value);
    return switch (comparison) {
      case EQUAL -> over(range, low <= 0 && high >= 0, low != 0 || high != 0);
      case LESS -> over(range, low < 0, high >= 0);
      case LESS_OR_EQUAL -> over(range, low <= 0, high > 0);
      case GREATER -> over(range, high > 0, low <= 0);
      case GREATER_OR_EQUAL -> over(range, high >= 0, low < 0);
    };
  }

  private static Truth startsWith(ColumnRange range, String prefix) {
    String min = (String) range.min();
    String max = (String) range.max();
    boolean minMatches = min != null && min.startsWith(prefix);
    boolean allAbove = min != null && !minMatches && ValueOrder.compare(min, prefix) > 0;
    boolean allBelow = max != null && ValueOrder.compare(max, prefix) < 0;
    boolean allMatch = minMatches && max != null && max.startsWith(prefix);
    return over(range, !allAbove && !allBelow, !allMatch);
  }

  private static Truth over(ColumnRange range, boolean mayBeTrue, boolean mayBeFalse) {
    return new Truth(
        range.mayHaveValues() && mayBeTrue,
        range.mayHaveValues() && mayBeFalse,
        range.mayHaveNulls());
  }
}
