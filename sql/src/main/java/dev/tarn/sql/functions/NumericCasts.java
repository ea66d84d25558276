package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.BYTE;
import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.FLOAT;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.TIMESTAMP;
import static dev.tarn.sql.functions.FunctionError.CAST_INVALID_INPUT;
import static dev.tarn.sql.functions.FunctionError.CAST_OVERFLOW;
import static dev.tarn.sql.functions.FunctionError.CAST_OVERFLOW_IN_TABLE_INSERT;
import static dev.tarn.sql.functions.FunctionError.NUMERIC_VALUE_OUT_OF_RANGE;

import dev.tarn.model.errors.ErrorClass;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Primitive;
import dev.tarn.operations.executor.ExecutorSql;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/** Casts among numbers, and between numbers and booleans or timestamps. */
final class NumericCasts {
  static final Routine.Group ROUTINES = new Routine.Group();
  private static final Routine ROUND_TO_TEXT =
      ROUTINES.add(
          "double_to_decimal",
          List.of(DOUBLE, INT),
          STRING,
          a -> Double.isFinite(a.real(0)) ? round(a.real(0), a.integer(1)).toPlainString() : null);

  private NumericCasts() {}

  static Expr cast(Expr value, DataType to, Casts.Mode mode) {
    DataType from = value.type();
    if (from.equals(to)) {
      return value;
    }
    if (value.value() instanceof Number number && to.isNumeric()) {
      Optional<Object> converted = convert(number, to);
      if (converted.isPresent()) {
        return Expr.folded(to, converted.get());
      }
    }
    if (to == BOOLEAN) {
      return Sql.plain(to, "($0 <> 0)", value);
    }
    if (from == BOOLEAN) {
      return cast(Sql.cast(BYTE, "$0", value), to, mode);
    }
    if (to == TIMESTAMP) {
      return toTimestamp(value, mode);
    }
    if (from == TIMESTAMP) {
      Expr seconds =
          to.isIntegral()
              ? Times.floorDivide(Sql.plain(LONG, "epoch_us($0)", value), 1_000_000)
              : Sql.plain(DOUBLE, "(epoch_us($0) / 1e6)", value);
      return cast(seconds, to, mode);
    }
    if (to.isFloating()) {
      return toFloating(value, to);
    }
    return alwaysFits(from, to) ? Sql.cast(to, "$0", value) : narrow(value, to, mode);
  }

  /** Rounds the digits that a double prints as, half away from zero. */
  static BigDecimal round(double value, int scale) {
    return BigDecimal.valueOf(value).setScale(scale, RoundingMode.HALF_UP);
  }

  /** A condition under which rounding {@code $0} in binary gives what rounding its digits would. */
  static String roundsSafely(int scale) {
    String scaled = "$0 * 1e" + scale;
    return "abs(%1$s) < 1e11 AND abs(%1$s - round(%1$s)) < 0.499".formatted(scaled);
  }

  private static Optional<Object> convert(Number number, DataType to) {
    if (to.isFloating()) {
      return Optional.of(to == FLOAT ? (Object) number.floatValue() : number.doubleValue());
    }
    boolean floating = number instanceof Double || number instanceof Float;
    if (floating && !Double.isFinite(number.doubleValue())) {
      return Optional.empty();
    }
    if (to instanceof DecimalType type) {
      BigDecimal digits =
          floating ? BigDecimal.valueOf(number.doubleValue()) : new BigDecimal(number.toString());
      return Decimals.fit(digits, type).map(fitted -> fitted);
    }
    BigDecimal exact =
        floating ? new BigDecimal(number.doubleValue()) : new BigDecimal(number.toString());
    return integer(exact.toBigInteger(), to);
  }

  static Optional<Object> integer(BigInteger value, DataType type) {
    if (value.bitLength() >= bits(type)) {
      return Optional.empty();
    }
    return Optional.of(
        switch ((Primitive) type) {
          case BYTE -> (Object) value.byteValue();
          case SHORT -> (Object) value.shortValue();
          case INT -> (Object) value.intValue();
          default -> (Object) value.longValue();
        });
  }

  static int bits(DataType integral) {
    return switch ((Primitive) integral) {
      case BYTE -> Byte.SIZE;
      case SHORT -> Short.SIZE;
      case INT -> Integer.SIZE;
      default -> Long.SIZE;
    };
  }

  private static boolean alwaysFits(DataType from, DataType to) {
    if (to instanceof DecimalType target && !from.isFloating()) {
      DecimalType source = Decimals.holding(from);
      int carry = source.scale() > target.scale() ? 1 : 0;
      return Decimals.wholeDigits(source) + carry <= Decimals.wholeDigits(target);
    }
    return from.isIntegral() && bits(from) < bits(to);
  }

  private static Expr toFloating(Expr value, DataType to) {
    if (value.type() == DOUBLE) {
      return Sql.cast(to, "coalesce(TRY_CAST($0 AS FLOAT), $0 * CAST('inf' AS DOUBLE))", value);
    }
    int exactDigits = to == FLOAT ? 7 : 15;
    if (!(value.type() instanceof DecimalType from) || from.precision() <= exactDigits) {
      return Sql.cast(to, "$0", value);
    }
    // With more digits the executor rounds twice; its parser rounds once.
    String parsed = ExecutorSql.cast("CAST($0 AS VARCHAR)", to);
    if (from.scale() >= exactDigits) {
      return Sql.plain(to, parsed, value);
    }
    String direct = ExecutorSql.cast("$0", to);
    return Sql.of(
        to,
        "CASE WHEN abs(%s) < 1e%d THEN %s ELSE %s END"
            .formatted(direct, exactDigits - from.scale(), direct, parsed),
        value);
  }

  private static Expr narrow(Expr value, DataType to, Casts.Mode mode) {
    return Sql.let(
        value,
        bound -> {
          Expr attempt = attempt(bound, to);
          if (mode == Casts.Mode.NULL) {
            return attempt;
          }
          boolean decimal = to instanceof DecimalType;
          ErrorClass overflow = decimal ? NUMERIC_VALUE_OUT_OF_RANGE : CAST_OVERFLOW;
          String failure =
              Sql.raise(
                  mode == Casts.Mode.FAIL_INSERT ? CAST_OVERFLOW_IN_TABLE_INSERT : overflow,
                  "The value $0 of the type %s does not fit in %s."
                      .formatted(Coercion.display(bound.type()), Coercion.display(to)));
          // NaN and the infinities become a NULL decimal.
          String known = decimal && bound.type().isFloating() ? "isfinite($0)" : "$0 IS NOT NULL";
          String template = "coalesce($1, CASE WHEN " + known + " THEN " + failure + " END)";
          return Sql.plain(to, template, bound, attempt);
        });
  }

  private static Expr attempt(Expr value, DataType to) {
    String asTarget = " AS " + ExecutorSql.type(to) + ")";
    if (!(to instanceof DecimalType decimal)) {
      String whole = value.type().isIntegral() ? "$0" : "trunc($0)";
      return Sql.plain(to, "TRY_CAST(" + whole + asTarget, value);
    }
    if (!value.type().isFloating()) {
      return Sql.plain(to, "TRY_CAST($0" + asTarget, value);
    }
    Expr real = Sql.cast(DOUBLE, "$0", value);
    Expr exact =
        Sql.plain(to, "TRY_CAST($0" + asTarget, ROUND_TO_TEXT.call(real, Expr.of(decimal.scale())));
    if (decimal.scale() > 11) {
      return exact;
    }
    String safe = roundsSafely(decimal.scale());
    return Sql.plain(
        to, "CASE WHEN " + safe + " THEN TRY_CAST($0" + asTarget + " ELSE $1 END", real, exact);
  }

  private static Expr toTimestamp(Expr seconds, Casts.Mode mode) {
    String micros =
        seconds.type().isFloating()
            ? "TRY_CAST(trunc(CAST($0 AS DOUBLE) * 1e6) AS BIGINT)"
            : "try(CAST(trunc($0 * CAST(1000000 AS DECIMAL(38,0))) AS BIGINT))";
    String failure =
        mode == Casts.Mode.NULL
            ? "NULL"
            : Sql.raise(CAST_INVALID_INPUT, "The value $0 cannot be cast to \"TIMESTAMP\".");
    return Sql.of(
        TIMESTAMP,
        "make_timestamptz(coalesce(%s, CASE WHEN $0 IS NOT NULL THEN %s END))"
            .formatted(micros, failure),
        seconds);
  }
}
