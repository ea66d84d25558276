package dev.tarn.model.types;

import dev.tarn.model.errors.GeneralError;

/** Values are {@link java.math.BigDecimal} of this scale. */
public record DecimalType(int precision, int scale) implements DataType {
  public static final int MAX_PRECISION = 38;

  public DecimalType {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "DECIMAL(%d,%d) needs a precision from 1 to 38 and a scale from 0 to the precision."
              .formatted(precision, scale));
    }
  }

  @Override
  public String toString() {
    return "decimal(" + precision + "," + scale + ")";
  }
}
