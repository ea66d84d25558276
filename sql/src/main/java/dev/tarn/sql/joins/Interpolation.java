package dev.tarn.sql.joins;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Distances between whole numbers, days and times. They steer estimates, never answers. */
final class Interpolation {
  private Interpolation() {}

  /** The share of the values from low to high that are at most the cut, if it can be told. */
  static OptionalDouble shareUpTo(@Nullable Object low, Object cut, @Nullable Object high) {
    if (low == null || high == null || !isMeasurable(cut)) {
      return OptionalDouble.empty();
    }
    // A file whose values all lie beyond the cut may still reach below it with its NULLs.
    double below = steps(low, cut);
    return OptionalDouble.of(below < 0 ? 0 : Math.min(1, (below + 1) / (steps(low, high) + 1)));
  }

  /** The value at a share of the way from low to high, for the types that have distances. */
  static Optional<Object> between(Object low, Object high, double share) {
    if (!isMeasurable(low)) {
      return Optional.empty();
    }
    long steps = (long) (steps(low, high) * share);
    if (low instanceof Temporal time) {
      return Optional.of(time.plus(steps, unit(time)));
    }
    long value = ((Number) low).longValue() + steps;
    return Optional.of(low instanceof Integer ? (Object) (int) value : (Object) value);
  }

  private static boolean isMeasurable(Object value) {
    return value instanceof Integer || value instanceof Long || value instanceof Temporal;
  }

  private static double steps(Object from, Object to) {
    return from instanceof Temporal time
        ? (double) unit(time).between(time, (Temporal) to)
        : ((Number) to).doubleValue() - ((Number) from).doubleValue();
  }

  private static ChronoUnit unit(Temporal time) {
    return time instanceof LocalDate ? ChronoUnit.DAYS : ChronoUnit.SECONDS;
  }
}
