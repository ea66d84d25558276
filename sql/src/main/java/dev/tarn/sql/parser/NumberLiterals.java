package dev.tarn.sql.parser;

import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.TypedValue;
import java.math.BigDecimal;
import java.util.Locale;

/** Gives a number the type that its spelling has in Spark. */
final class NumberLiterals {
  private NumberLiterals() {}

  static TypedValue read(Token token, boolean negative) {
    String text = (negative ? "-" : "") + token.text().toUpperCase(Locale.ROOT);
    try {
      return typed(text);
    } catch (ArithmeticException | NumberFormatException e) {
      throw SyntaxError.INVALID_NUMERIC_LITERAL_RANGE.with(
          "The number " + text + token.position().suffix() + " does not fit its type.", e);
    }
  }

  private static TypedValue typed(String text) {
    String digits = text.replaceFirst("(BD|[LSYFD])$", "");
    return switch (text.substring(digits.length())) {
      case "Y" -> new TypedValue(Primitive.BYTE, Byte.parseByte(digits));
      case "S" -> new TypedValue(Primitive.SHORT, Short.parseShort(digits));
      case "L" -> new TypedValue(Primitive.LONG, Long.parseLong(digits));
      case "F" -> finite(Primitive.FLOAT, Float.parseFloat(digits));
      case "D" -> finite(Primitive.DOUBLE, Double.parseDouble(digits));
      case "BD" -> decimal(new BigDecimal(digits));
      default -> unsuffixed(digits);
    };
  }

  private static TypedValue unsuffixed(String digits) {
    if (digits.contains("E")) {
      return finite(Primitive.DOUBLE, Double.parseDouble(digits));
    }
    if (digits.length() > 1000) {
      throw new NumberFormatException();
    }
    BigDecimal number = new BigDecimal(digits);
    int bits = digits.contains(".") ? Long.SIZE : number.unscaledValue().bitLength();
    if (bits < Integer.SIZE) {
      return TypedValue.of(number.intValue());
    }
    return bits < Long.SIZE ? new TypedValue(Primitive.LONG, number.longValue()) : decimal(number);
  }

  private static TypedValue finite(Primitive type, Number value) {
    if (Double.isInfinite(value.doubleValue())) {
      throw new NumberFormatException();
    }
    return new TypedValue(type, value);
  }

  private static TypedValue decimal(BigDecimal number) {
    int scale = Math.max(number.scale(), 0);
    long precision = Math.max((long) number.precision() - number.scale() + scale, scale);
    if (precision > DecimalType.MAX_PRECISION) {
      throw new NumberFormatException();
    }
    return new TypedValue(new DecimalType((int) precision, scale), number.setScale(scale));
  }
}
