package dev.tarn.sql.pruning;

import dev.tarn.model.predicates.OrderKeeping;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A function that reads a date or time off the wall clock, changes it in order, and gives a date, a
 * time or a year. Where clocks change, the wall clock does not keep the order of instants, so each
 * bound takes the least or the greatest offset that the zone has near it.
 *
 * @param zone null for any zone on earth
 */
record WallClockStep(UnaryOperator<LocalDateTime> change, DataType result, @Nullable ZoneId zone)
    implements OrderKeeping {
  private static final Duration NEAR = Duration.ofDays(3);

  /** Covers the difference between this JVM's zone rules and the executor's. */
  private static final int SLACK_SECONDS = 2 * 3600;

  @Override
  public @Nullable Object lowerBound(Object min) {
    return bound(min, -1);
  }

  @Override
  public @Nullable Object upperBound(Object max) {
    return bound(max, 1);
  }

  @Override
  public OrderKeeping inAnyZone() {
    return new WallClockStep(change, result, null);
  }

  private @Nullable Object bound(Object value, int direction) {
    try {
      LocalDateTime local;
      if (value instanceof Instant instant) {
        local = LocalDateTime.ofInstant(instant, offset(instant, direction));
      } else {
        local = value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value;
      }
      LocalDateTime changed = change.apply(local);
      if (result == Primitive.TIMESTAMP) {
        return changed.toInstant(offset(changed.toInstant(ZoneOffset.UTC), -direction));
      }
      return result == Primitive.DATE
          ? changed.toLocalDate()
          : result == Primitive.TIMESTAMP_NTZ ? changed : (Object) changed.getYear();
    } catch (DateTimeException | ArithmeticException outOfRange) {
      return null;
    }
  }

  private ZoneOffset offset(Instant near, int direction) {
    if (zone == null) {
      return direction < 0 ? ZoneOffset.MIN : ZoneOffset.MAX;
    }
    if (zone.normalized() instanceof ZoneOffset fixed) {
      return fixed;
    }
    int before = zone.getRules().getOffset(near.minus(NEAR)).getTotalSeconds();
    int after = zone.getRules().getOffset(near.plus(NEAR)).getTotalSeconds();
    return ZoneOffset.ofTotalSeconds(
        direction < 0
            ? Math.min(before, after) - SLACK_SECONDS
            : Math.max(before, after) + SLACK_SECONDS);
  }
}
