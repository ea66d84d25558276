package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.FLOAT;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.sql.functions.FunctionError.ARITHMETIC_OVERFLOW;
import static dev.tarn.sql.functions.FunctionError.NUMERIC_VALUE_OUT_OF_RANGE;

import dev.tarn.model.errors.ErrorClass;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.operations.executor.ExecutorSql;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** {@code round}, {@code bround}, {@code floor} and {@code ceil}. */
final class Rounding {
  static final Routine.Group ROUTINES = new Routine.Group();

  /** No number has a digit further from the point than this. */
  private static final int FURTHEST = 400;

  private static final Routine EXACT =
      ROUTINES.add(
          "round_exact",
          List.of(STRING, INT, STRING),
          STRING,
          a ->
              new BigDecimal(a.text(0))
                  .setScale(a.integer(1), RoundingMode.valueOf(a.text(2)))
                  .toPlainString());
  private static final Routine REAL =
      ROUTINES.add(
          "round_real",
          List.of(DOUBLE, INT, STRING),
          DOUBLE,
          a ->
              Double.isFinite(a.real(0))
                  ? BigDecimal.valueOf(a.real(0))
                      .setScale(a.integer(1), RoundingMode.valueOf(a.text(2)))
                      .doubleValue()
                  : a.real(0));

  private Rounding() {}

  static void register(Registry table) {
    table.add("round", 1, 2, call -> round(call, call.numeric(0), RoundingMode.HALF_UP));
    table.add("bround", 1, 2, call -> round(call, call.numeric(0), RoundingMode.HALF_EVEN));
    table.add("floor", 1, 2, call -> towards(call, "floor", RoundingMode.FLOOR));
    table.add("ceil ceiling", 1, 2, call -> towards(call, "ceil", RoundingMode.CEILING));
  }

  private static Expr round(Call call, Expr value, RoundingMode mode) {
    if (call.size() > 1 && call.get(1).isNull()) {
      return round(call.with(Expr.of(value.type(), null)), Expr.of(value.type(), null), mode);
    }
    int scale = call.size() > 1 ? Math.max(-FURTHEST, Math.min(call.constantInt(1), FURTHEST)) : 0;
    if (value.type().isFloating()) {
      Expr[] arguments = {call.cast(value, DOUBLE), Expr.of(scale), Expr.of(mode.name())};
      // Passing through an integer drops the sign of a zero, as Spark does.
      String quick = "CAST(round($0 * 1e%1$d) AS BIGINT) / 1e%1$d".formatted(scale);
      Expr rounded =
          scale >= 0 && scale <= 15
              ? REAL.unless(NumericCasts.roundsSafely(scale), quick, arguments)
              : REAL.call(arguments);
      return call.cast(rounded, value.type());
    }
    DecimalType from = Decimals.holding(value.type());
    int kept = Math.max(0, Math.min(from.scale(), scale));
    DataType type =
        value.type().isIntegral()
            ? value.type()
            : Decimals.bounded(Math.max(Decimals.wholeDigits(from), -scale) + 1 + kept, kept);
    if (scale >= from.scale() || (scale >= 0 && mode == RoundingMode.HALF_UP)) {
      return call.cast(value, type);
    }
    Expr text = EXACT.call(call.cast(value, STRING), Expr.of(scale), Expr.of(mode.name()));
    ErrorClass overflow = type.isIntegral() ? ARITHMETIC_OVERFLOW : NUMERIC_VALUE_OUT_OF_RANGE;
    return Sql.of(
        type,
        "coalesce(TRY_CAST($0 AS %s), CASE WHEN $0 IS NOT NULL THEN %s END)"
            .formatted(
                ExecutorSql.type(type),
                Sql.raise(overflow, "The rounded value $0 does not fit in its type.")),
        text);
  }

  private static Expr towards(Call call, String function, RoundingMode mode) {
    Expr value = call.numeric(0);
    DataType type = value.type();
    if (call.size() > 1) {
      DecimalType exact =
          type == DOUBLE
              ? new DecimalType(30, 15)
              : type == FLOAT ? new DecimalType(14, 7) : Decimals.holding(type);
      return round(call, call.cast(value, exact), mode);
    }
    if (type instanceof DecimalType decimal) {
      return decimal.scale() == 0
          ? value
          : Sql.cast(
              Decimals.bounded(Decimals.wholeDigits(decimal) + 1, 0), function + "($0)", value);
    }
    if (type.isIntegral()) {
      return call.cast(value, LONG);
    }
    return Sql.cast(
        LONG,
        """
        coalesce(TRY_CAST(%s($0) AS BIGINT), CASE WHEN isnan($0) THEN 0
        WHEN $0 > 0 THEN 9223372036854775807 WHEN $0 < 0 THEN -9223372036854775807 - 1 END)"""
            .formatted(function),
        call.cast(value, DOUBLE));
  }
}
