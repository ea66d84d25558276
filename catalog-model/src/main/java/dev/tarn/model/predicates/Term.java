package dev.tarn.model.predicates;

import dev.tarn.model.names.ColumnPath;
import java.util.ArrayList;
import java.util.List;

/** A column, seen through functions that keep its order, innermost first. */
public record Term(ColumnPath column, List<OrderKeeping> steps) {
  public static Term of(ColumnPath column) {
    return new Term(column, List.of());
  }

  public Term then(OrderKeeping step) {
    List<OrderKeeping> longer = new ArrayList<>(steps);
    longer.add(step);
    return new Term(column, List.copyOf(longer));
  }

  public Term withSteps(List<OrderKeeping> others) {
    return new Term(column, others);
  }

  public ColumnRange range(Statistics statistics) {
    ColumnRange range = statistics.range(column);
    for (OrderKeeping step : steps) {
      Object min = range.min();
      Object max = range.max();
      range =
          new ColumnRange(
              min == null ? null : step.lowerBound(min),
              max == null ? null : step.upperBound(max),
              range.mayHaveNulls(),
              range.mayHaveValues());
    }
    return range;
  }
}
