package dev.tarn.model.predicates;

import org.jspecify.annotations.Nullable;

/** A function that carries bounds on its input to bounds on its result, and only NULL to NULL. */
@FunctionalInterface
public interface OrderKeeping {
  /** A value at or below the result for every input from {@code min} up; null if unknown. */
  @Nullable Object lowerBound(Object min);

  /** A value at or above the result for every input up to {@code max}; null if unknown. */
  default @Nullable Object upperBound(Object max) {
    return lowerBound(max);
  }

  /** The same function as a writer in an unknown time zone would have computed it. */
  default OrderKeeping inAnyZone() {
    return this;
  }
}
