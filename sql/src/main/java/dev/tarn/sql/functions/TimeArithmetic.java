package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.DATE;
import static dev.tarn.model.types.Primitive.DAY_TIME_INTERVAL;
import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.TIMESTAMP;
import static dev.tarn.model.types.Primitive.TIMESTAMP_NTZ;
import static dev.tarn.model.types.Primitive.VOID;
import static dev.tarn.model.types.Primitive.YEAR_MONTH_INTERVAL;
import static dev.tarn.sql.functions.FunctionError.INTERVAL_DIVIDED_BY_ZERO;

import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** The arithmetic operators on dates, timestamps and intervals. */
final class TimeArithmetic {
  private TimeArithmetic() {}

  static Expr apply(String operator, Call call, boolean lenient) {
    Expr left = call.get(0);
    Expr right = call.get(1);
    return switch (operator) {
      case "+" ->
          right.type().isDatetime() || (left.type().isInterval() && right.type() == STRING)
              ? add(call, right, left, "+", lenient)
              : add(call, left, right, "+", lenient);
      case "-" ->
          right.type().isDatetime() || (left.type().isDatetime() && right.type() == STRING)
              ? between(call)
              : add(call, left, right, "-", lenient);
      case "*" -> scale(right.type().isInterval() ? call.with(right, left) : call, "*", lenient);
      case "/" -> scale(call, "/", lenient);
      default -> throw call.operandMismatch();
    };
  }

  private static Expr add(Call call, Expr base, Expr amount, String sign, boolean lenient) {
    DataType type = base.type();
    UnaryOperator<Expr> signed = sign.equals("+") ? value -> value : Arithmetic::negate;
    if (type == VOID || amount.type() == VOID) {
      return Expr.folded(type == VOID ? amount.type() : type, null);
    }
    if (type.isInterval() && type == amount.type()) {
      return Times.interval(
          type, Arithmetic.compute(sign, Times.length(base), Times.length(amount), lenient));
    }
    if (type == DATE && amount.type().isIntegral() && amount.type() != LONG) {
      return Times.plusDays(base, signed.apply(call.cast(amount, INT)));
    }
    if (type.isDatetime() && amount.type() == YEAR_MONTH_INTERVAL) {
      return Times.plusMonths(base, signed.apply(Times.months(amount)), call.zone());
    }
    if (amount.type() != DAY_TIME_INTERVAL || !(type.isDatetime() || type == STRING)) {
      throw call.operandMismatch();
    }
    Expr micros = signed.apply(Times.micros(amount));
    // Spark keeps a DATE for INTERVAL n DAY; our intervals have no fields, so a literal decides.
    if (type == DATE
        && amount.isLiteral()
        && micros.value() instanceof Long length
        && length % Times.MICROS_PER_DAY == 0) {
      return Times.plusDays(base, Expr.of((int) (length / Times.MICROS_PER_DAY)));
    }
    Expr later =
        Times.plusMicros(
            type == TIMESTAMP_NTZ ? base : call.cast(base, TIMESTAMP), micros, call.zone());
    return type == STRING ? call.cast(later, STRING) : later;
  }

  /** As in Spark, the difference of two timestamps is that of their times on the clock. */
  private static Expr between(Call call) {
    DataType type = Coercion.common(call.type(0), call.type(1)).orElseThrow(call::operandMismatch);
    Expr end = call.cast(call.as(0, type), TIMESTAMP_NTZ);
    Expr start = call.cast(call.as(1, type), TIMESTAMP_NTZ);
    return Sql.plain(DAY_TIME_INTERVAL, "to_microseconds(epoch_us($0) - epoch_us($1))", end, start);
  }

  private static Expr scale(Call call, String operator, boolean lenient) {
    if (!call.type(0).isInterval()) {
      throw call.operandMismatch();
    }
    Expr length = Times.length(call.get(0));
    Expr factor = call.numeric(1);
    BinaryOperator<Expr> operation =
        (a, b) -> {
          Expr exact;
          if (b.type().isFloating()) {
            exact = Sql.plain(DOUBLE, "round(CAST($0 AS DOUBLE) " + operator + " $1)", a, b);
          } else if (operator.equals("/")) {
            exact =
                Decimals.divide(Decimals.of(a), Decimals.of(b), new DecimalType(38, 0), lenient);
          } else if (b.type().isIntegral()) {
            exact = Arithmetic.compute("*", call.cast(a, LONG), call.cast(b, LONG), lenient);
          } else {
            exact =
                call.cast(Decimals.apply("*", Decimals.of(a), b, lenient), new DecimalType(38, 0));
          }
          return NumericCasts.cast(exact, a.type(), lenient ? Casts.Mode.NULL : Casts.Mode.FAIL);
        };
    return Times.interval(
        call.type(0),
        operator.equals("*")
            ? operation.apply(length, factor)
            : Arithmetic.nonZero(
                length, factor, lenient ? null : INTERVAL_DIVIDED_BY_ZERO, operation));
  }
}
