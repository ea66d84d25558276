package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.BYTE;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.sql.functions.FunctionError.NUMERIC_VALUE_OUT_OF_RANGE;

import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Primitive;
import dev.tarn.operations.executor.ExecutorSql;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Exact decimal arithmetic in Spark's result types. The executor computes whatever stays within its
 * 38 digits on the way, and Java the rest.
 */
final class Decimals {
  static final Routine.Group ROUTINES = new Routine.Group();
  private static final int MAX = DecimalType.MAX_PRECISION;
  private static final int MIN_ADJUSTED_SCALE = 6;
  private static final Routine COMPUTE =
      ROUTINES.add(
          "decimal", List.of(STRING, STRING, STRING, INT, INT, BOOLEAN), STRING, Decimals::compute);

  private Decimals() {}

  /** The narrowest decimal type that holds every value of an exact numeric type. */
  static DecimalType holding(DataType type) {
    if (type instanceof DecimalType decimal) {
      return decimal;
    }
    return new DecimalType(
        switch ((Primitive) type) {
          case BYTE -> 3;
          case SHORT -> 5;
          case INT -> 10;
          default -> 20;
        },
        0);
  }

  /** An exact number as a decimal. An integer literal takes only the digits that it has. */
  static Expr of(Expr number) {
    if (number.type().isIntegral()
        && number.type() != BYTE
        && number.isLiteral()
        && !number.isNull()) {
      BigDecimal value = new BigDecimal(String.valueOf(number.value()));
      return Expr.of(new DecimalType(value.precision(), 0), value);
    }
    return NumericCasts.cast(number, holding(number.type()), Casts.Mode.FAIL);
  }

  static int wholeDigits(DecimalType type) {
    return type.precision() - type.scale();
  }

  static DecimalType bounded(int precision, int scale) {
    return new DecimalType(Math.min(precision, MAX), Math.min(scale, MAX));
  }

  /** The value rounded to the type's scale, if it then fits. */
  static Optional<BigDecimal> fit(BigDecimal value, DecimalType type) {
    // Looking at the size first keeps an exponent such as 1e999999999 from being written out.
    long digits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || digits < -type.scale()) {
      return Optional.of(BigDecimal.ZERO.setScale(type.scale()));
    }
    return Optional.of(value)
        .filter(unused -> digits <= MAX)
        .map(small -> small.setScale(type.scale(), RoundingMode.HALF_UP))
        .filter(rounded -> rounded.precision() <= type.precision());
  }

  /** Applies one of {@code + - * / %} or {@code div}. A divisor must not be zero. */
  static Expr apply(String operator, Expr left, Expr right, boolean lenient) {
    DecimalType a = (DecimalType) left.type();
    DecimalType b = (DecimalType) right.type();
    int scale = Math.max(a.scale(), b.scale());
    int widest = Math.max(wholeDigits(a), wholeDigits(b));
    return switch (operator) {
      case "*" -> multiply(left, right, lenient);
      case "/" -> {
        int digits = Math.max(MIN_ADJUSTED_SCALE, a.scale() + b.precision() + 1);
        yield divide(left, right, adjusted(wholeDigits(a) + b.scale() + digits, digits), lenient);
      }
      case "div" -> inJava(operator, left, right, new DecimalType(MAX, 0), lenient);
      case "%" -> {
        DecimalType type = adjusted(Math.min(wholeDigits(a), wholeDigits(b)) + scale, scale);
        yield widest + scale <= MAX
            ? Sql.cast(type, "$0 % $1", left, right)
            : inJava(operator, left, right, type, lenient);
      }
      default -> {
        DecimalType type = adjusted(widest + scale + 1, scale);
        String template = ExecutorSql.cast("$0 " + operator + " $1", type);
        yield widest + scale + 1 <= MAX
            ? Sql.plain(type, template, left, right)
            : guarded(
                size(0) + " + " + size(1) + " < 1e" + (MAX - 1 - scale),
                template,
                left,
                right,
                (x, y) -> inJava(operator, x, y, type, lenient));
      }
    };
  }

  private static Expr multiply(Expr left, Expr right, boolean lenient) {
    DecimalType a = (DecimalType) left.type();
    DecimalType b = (DecimalType) right.type();
    int scale = a.scale() + b.scale();
    int precision = a.precision() + b.precision() + 1;
    DecimalType type = adjusted(precision, scale);
    if (scale >= MAX) {
      return inJava("*", left, right, type, lenient);
    }
    // The executor keeps the product of two 64-bit decimals in 64 bits, and fails if it overflows.
    String first = precision > 19 ? ExecutorSql.cast("$0", new DecimalType(MAX, a.scale())) : "$0";
    String template = ExecutorSql.cast(first + " * $1", type);
    if (precision <= MAX || (type.scale() == scale && !lenient)) {
      return Sql.plain(type, template, left, right);
    }
    return guarded(
        size(0) + " * " + size(1) + " < 1e" + (MAX - 1 - scale),
        template,
        left,
        right,
        (x, y) -> inJava("*", x, y, type, lenient));
  }

  /** The quotient in this type, rounded half up, which the executor's own division is not. */
  static Expr divide(Expr left, Expr right, DecimalType type, boolean lenient) {
    int leftScale = ((DecimalType) left.type()).scale();
    int rightScale = ((DecimalType) right.type()).scale();
    int shift = type.scale() - leftScale + rightScale;
    int leftRoom = MAX - 2 - leftScale - Math.max(leftScale, shift);
    int rightRoom = MAX - 2 - 2 * rightScale;
    if (shift < 0 || leftRoom < 1 || rightRoom < 1 || type.scale() == MAX) {
      return inJava("/", left, right, type, lenient);
    }
    // Twice the quotient, cut off; then one more away from zero, halved, rounds it.
    String doubled =
        "(%s * CAST('2%s' AS HUGEINT)) // %s"
            .formatted(unscaled(0, leftScale), "0".repeat(shift), unscaled(1, rightScale));
    String rounded = "(" + doubled + " + sign($0) * sign($1)) // 2";
    String template =
        ExecutorSql.cast(
            "CAST(%s AS DECIMAL(38,0)) * %s".formatted(rounded, power(-type.scale())), type);
    String small = size(0) + " < 1e" + leftRoom + " AND " + size(1) + " < 1e" + rightRoom;
    return guarded(small, template, left, right, (x, y) -> inJava("/", x, y, type, lenient));
  }

  private static String unscaled(int slot, int scale) {
    return "CAST(CAST($%d AS DECIMAL(38,%d)) * %s AS HUGEINT)".formatted(slot, scale, power(scale));
  }

  private static String power(int exponent) {
    DecimalType type = new DecimalType(Math.abs(exponent) + 1, Math.max(0, -exponent));
    return ExecutorSql.literal(type, BigDecimal.ONE.scaleByPowerOfTen(exponent));
  }

  private static String size(int slot) {
    return "abs(CAST($" + slot + " AS DOUBLE))";
  }

  private static Expr guarded(
      String condition, String template, Expr left, Expr right, BinaryOperator<Expr> otherwise) {
    return Sql.let(
        left,
        right,
        (a, b) -> {
          Expr slow = otherwise.apply(a, b);
          return Sql.plain(
              slow.type(),
              "CASE WHEN " + condition + " THEN " + template + " ELSE $2 END",
              a,
              b,
              slow);
        });
  }

  private static Expr inJava(
      String operator, Expr left, Expr right, DecimalType type, boolean lenient) {
    Expr text =
        COMPUTE.call(
            Sql.cast(STRING, "$0", left),
            Expr.of(operator),
            Sql.cast(STRING, "$0", right),
            Expr.of(type.precision()),
            Expr.of(type.scale()),
            Expr.of(BOOLEAN, lenient));
    return Sql.cast(type, "$0", text);
  }

  private static @Nullable Object compute(Routine.Values arguments) {
    BigDecimal left = new BigDecimal(arguments.text(0));
    BigDecimal right = new BigDecimal(arguments.text(2));
    DecimalType type = new DecimalType(arguments.integer(3), arguments.integer(4));
    BigDecimal exact =
        switch (arguments.text(1)) {
          case "+" -> left.add(right);
          case "-" -> left.subtract(right);
          case "*" -> left.multiply(right);
          case "/" -> left.divide(right, type.scale(), RoundingMode.HALF_UP);
          case "%" -> left.remainder(right);
          default -> left.divideToIntegralValue(right);
        };
    Optional<BigDecimal> fitted = fit(exact, type);
    if (fitted.isEmpty() && !arguments.flag(5)) {
      throw NUMERIC_VALUE_OUT_OF_RANGE.with(
          "The value %s does not fit in %s."
              .formatted(exact.toPlainString(), Coercion.display(type)));
    }
    return fitted.map(BigDecimal::toPlainString).orElse(null);
  }

  /** Past 38 digits the fraction gives way, down to six digits. */
  private static DecimalType adjusted(int precision, int scale) {
    if (precision <= MAX) {
      return new DecimalType(Math.max(precision, 1), scale);
    }
    return new DecimalType(
        MAX, Math.max(MAX - (precision - scale), Math.min(scale, MIN_ADJUSTED_SCALE)));
  }
}
