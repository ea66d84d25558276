package dev.tarn.storage.statistics;

import dev.tarn.model.types.Primitive;
import dev.tarn.storage.schema.LogValues;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Turns a recorded minimum or maximum into a bound that surely holds, allowing for what writers
 * cut, round or leave out.
 *
 * @param ours whether {@link StatisticsWriter} wrote the statistics
 */
record SafeBounds(StoredColumn column, boolean ours) {
  private static final int DIGITS_OF_A_DOUBLE = 15;
  private static final Duration REST_OF_MILLISECOND = Duration.of(999, ChronoUnit.MICROS);

  /** A bound, null if unknown; it is exact if some row holds that very value. */
  record Bound(@Nullable Object value, boolean exact) {
    static final Bound UNKNOWN = new Bound(null, false);
  }

  Bound lower(@Nullable String text) {
    Object value = parse(text);
    if (value instanceof String string) {
      boolean whole = string.length() < StringBounds.PREFIX;
      return new Bound(whole ? string : StringBounds.below(string), ours && whole);
    }
    return value == null ? Bound.UNKNOWN : widen(value, -1);
  }

  Bound upper(@Nullable String text) {
    Object value = parse(text);
    // Maxima taken from Parquet footers leave out NaN, which is above every number.
    if (value == null || (column.type().isFloating() && !ours)) {
      return Bound.UNKNOWN;
    }
    if (value instanceof String string) {
      if (ours) {
        return new Bound(string, string.length() < StringBounds.PREFIX);
      }
      return new Bound(StringBounds.aboveForeignMaximum(string), false);
    }
    if (!ours && value instanceof Instant instant) {
      return new Bound(instant.plus(REST_OF_MILLISECOND), false);
    }
    if (!ours && value instanceof LocalDateTime local) {
      return new Bound(local.plus(REST_OF_MILLISECOND), false);
    }
    return widen(value, 1);
  }

  private Bound widen(Object value, int direction) {
    if (column.type().isFloating() && Double.isNaN(((Number) value).doubleValue())) {
      return Bound.UNKNOWN;
    }
    if (value instanceof Double number && column.wasFloat()) {
      // The text may be the shortest form of a FLOAT, which as a DOUBLE is another number.
      return new Bound(number + direction * (double) Math.ulp(number.floatValue()), false);
    }
    if (value instanceof BigDecimal decimal && !ours && decimal.precision() > DIGITS_OF_A_DOUBLE) {
      // Some writers pass decimals through a double.
      BigDecimal error =
          decimal
              .abs()
              .movePointLeft(DIGITS_OF_A_DOUBLE)
              .setScale(decimal.scale(), RoundingMode.UP);
      return new Bound(direction < 0 ? decimal.subtract(error) : decimal.add(error), false);
    }
    if (!ours && value instanceof Instant instant && instant.isBefore(Instant.EPOCH)) {
      // Cutting towards zero moves a time before 1970 forward.
      return new Bound(instant.minus(REST_OF_MILLISECOND), false);
    }
    if (!ours && value instanceof LocalDateTime local && local.getYear() < 1970) {
      return new Bound(local.minus(REST_OF_MILLISECOND), false);
    }
    boolean keptWhole = column.type().isIntegral() || column.type() == Primitive.DATE;
    return new Bound(value, ours || keptWhole);
  }

  private @Nullable Object parse(@Nullable String text) {
    if (text == null || column.type() == Primitive.BINARY) {
      return null;
    }
    try {
      Object value = LogValues.parse(text, column.type());
      boolean overflowsFloat =
          column.wasFloat()
              && value instanceof Double number
              && !Float.isFinite(number.floatValue());
      return overflowsFloat ? null : value;
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException unreadable) {
      return null;
    }
  }
}
