package dev.tarn.sql.pruning;

import dev.tarn.model.predicates.OrderKeeping;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** A cast between numbers. Bounds round outwards, so they hold however the executor rounds. */
record NumericCast(DataType result) implements OrderKeeping {
  /** Steps that cover the executor's error in turning a decimal into a binary fraction. */
  private static final int SLACK_STEPS = 4;

  @Override
  public @Nullable Object lowerBound(Object min) {
    return bound((Number) min, RoundingMode.FLOOR);
  }

  @Override
  public @Nullable Object upperBound(Object max) {
    return bound((Number) max, RoundingMode.CEILING);
  }

  private @Nullable Object bound(Number value, RoundingMode outwards) {
    int slack =
        value instanceof BigDecimal
            ? (outwards == RoundingMode.FLOOR ? -SLACK_STEPS : SLACK_STEPS)
            : 0;
    if (result == Primitive.DOUBLE) {
      return slack == 0
          ? value.doubleValue()
          : value.doubleValue() + slack * Math.ulp(value.doubleValue());
    }
    if (result == Primitive.FLOAT) {
      return slack == 0
          ? value.floatValue()
          : value.floatValue() + slack * Math.ulp(value.floatValue());
    }
    boolean binary = value instanceof Double || value instanceof Float;
    // A binary fraction becomes a decimal by its shortest digits, which may lie outside the bound.
    if (binary && (result instanceof DecimalType || !Double.isFinite(value.doubleValue()))) {
      return null;
    }
    BigDecimal exact =
        value instanceof BigDecimal decimal
            ? decimal
            : binary ? new BigDecimal(value.doubleValue()) : BigDecimal.valueOf(value.longValue());
    if (result instanceof DecimalType decimal) {
      return exact.setScale(decimal.scale(), outwards);
    }
    try {
      BigDecimal whole = exact.setScale(0, outwards);
      return switch ((Primitive) result) {
        case BYTE -> whole.byteValueExact();
        case SHORT -> whole.shortValueExact();
        case INT -> whole.intValueExact();
        default -> whole.longValueExact();
      };
    } catch (ArithmeticException outOfRange) {
      return null;
    }
  }
}
