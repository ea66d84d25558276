package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.VOID;
import static dev.tarn.sql.functions.FunctionError.DIVIDE_BY_ZERO;
import static dev.tarn.sql.functions.FunctionError.REMAINDER_BY_ZERO;

import dev.tarn.model.errors.ErrorClass;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.operations.executor.ExecutorSql;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators, and their {@code try_} forms, which give NULL instead of failing. */
final class Arithmetic {
  private Arithmetic() {}

  static void register(Registry table) {
    Map.of(
            "+",
            "try_add",
            "-",
            "try_subtract",
            "*",
            "try_multiply",
            "/",
            "try_divide",
            "%",
            "try_mod")
        .forEach(
            (operator, lenient) -> {
              table.add(operator, 2, 2, call -> binary(operator, call, false));
              table.add(lenient, 2, 2, call -> binary(operator, call, true));
            });
    table.add("mod", 2, 2, call -> binary("%", call, false));
    table.add("div", 2, 2, Arithmetic::integralDivide);
    table.add("pmod", 2, 2, Arithmetic::positiveRemainder);
    table.add("positive", 1, 1, call -> signed(call, value -> value));
    table.add("negative", 1, 1, call -> signed(call, Arithmetic::negate));
    table.add(
        "abs", 1, 1, call -> signed(call, value -> Sql.plain(value.type(), "abs($0)", value)));
  }

  private static Expr signed(Call call, UnaryOperator<Expr> operation) {
    if (!call.type(0).isInterval()) {
      return operation.apply(call.numeric(0));
    }
    Expr result = Times.interval(call.type(0), operation.apply(Times.length(call.get(0))));
    return call.get(0).isLiteral() && result.constant() != null
        ? Expr.of(result.constant())
        : result;
  }

  static Expr negate(Expr number) {
    DataType type = number.type();
    Object value = number.value();
    if (value instanceof BigDecimal decimal) {
      return Expr.folded(type, decimal.negate());
    }
    if (value instanceof Double real) {
      return Expr.folded(type, -real);
    }
    return Optional.ofNullable(type.isIntegral() ? value : null)
        .flatMap(whole -> NumericCasts.integer(new BigInteger(whole.toString()).negate(), type))
        .map(negated -> Expr.folded(type, negated))
        // The executor would widen the negation of the least integer, if it is a constant.
        .orElseGet(
            () -> Sql.cast(type, type.isIntegral() ? "CAST(0 AS TINYINT) - $0" : "- $0", number));
  }

  private static Expr binary(String operator, Call call, boolean lenient) {
    if (call.arguments().stream().map(Expr::type).anyMatch(t -> t.isDatetime() || t.isInterval())) {
      return TimeArithmetic.apply(operator, call, lenient);
    }
    List<Expr> operands = operands(call);
    if (operator.equals("/") && !(operands.get(0).type() instanceof DecimalType)) {
      operands = operands.stream().map(operand -> call.cast(operand, DOUBLE)).toList();
    }
    BinaryOperator<Expr> operation = (a, b) -> compute(operator, a, b, lenient);
    return switch (operator) {
      case "/" ->
          nonZero(operands.get(0), operands.get(1), lenient ? null : DIVIDE_BY_ZERO, operation);
      case "%" ->
          nonZero(operands.get(0), operands.get(1), lenient ? null : REMAINDER_BY_ZERO, operation);
      default -> operation.apply(operands.get(0), operands.get(1));
    };
  }

  /** Both operands in their common type, or each as a decimal of its own size. */
  private static List<Expr> operands(Call call) {
    DataType type =
        Coercion.common(call.type(0), call.type(1))
            .map(common -> common == VOID ? DOUBLE : common)
            .filter(DataType::isNumeric)
            .orElseThrow(call::operandMismatch);
    return call.arguments().stream()
        .map(
            operand ->
                type instanceof DecimalType && operand.type() != VOID
                    ? Decimals.of(operand)
                    : call.cast(operand, type))
        .toList();
  }

  static Expr compute(String operator, Expr left, Expr right, boolean lenient) {
    DataType type = left.type();
    if (type instanceof DecimalType) {
      return Decimals.apply(operator, left, right, lenient);
    }
    if (!type.isIntegral()) {
      return Sql.plain(type, "($0 " + operator + " $1)", left, right);
    }
    if (left.value() instanceof Number a
        && right.value() instanceof Number b
        && "+-*".contains(operator)) {
      BigInteger x = BigInteger.valueOf(a.longValue());
      BigInteger y = BigInteger.valueOf(b.longValue());
      BigInteger exact =
          operator.equals("*") ? x.multiply(y) : x.add(operator.equals("+") ? y : y.negate());
      Optional<Object> value = NumericCasts.integer(exact, type);
      if (value.isPresent()) {
        return Expr.folded(type, value.get());
      }
    }
    if (operator.equals("%")) {
      // The executor overflows on the least integer modulo -1; modulo 1 is the same.
      boolean plain = right.value() instanceof Number divisor && divisor.longValue() != -1;
      return plain
          ? Sql.plain(type, "($0 % $1)", left, right)
          : Sql.cast(type, "$0 % CASE WHEN $1 = -1 THEN 1 ELSE $1 END", left, right);
    }
    return lenient
        ? Sql.plain(
            type,
            "TRY_CAST(CAST($0 AS HUGEINT) " + operator + " $1 AS " + ExecutorSql.type(type) + ")",
            left,
            right)
        : Sql.plain(type, "($0 " + operator + " $1)", left, right);
  }

  /** Applies a division. A zero divisor raises the error, or gives NULL if there is none. */
  static Expr nonZero(
      Expr left, Expr right, @Nullable ErrorClass error, BinaryOperator<Expr> division) {
    if (right.value() instanceof Number divisor && divisor.doubleValue() != 0) {
      return division.apply(left, right);
    }
    if (error == null) {
      return division.apply(left, Sql.of(right.type(), "CASE WHEN $0 <> 0 THEN $0 END", right));
    }
    String failure =
        Sql.raise(error, "Division by zero. Use `try_divide` or `try_mod` to get NULL instead.");
    return Sql.let(
        left,
        right,
        (a, b) -> {
          Expr result = division.apply(a, b);
          return Sql.plain(
              result.type(),
              "CASE WHEN $1 = 0 AND $0 IS NOT NULL THEN " + failure + " ELSE $2 END",
              a,
              b,
              result);
        });
  }

  private static Expr integralDivide(Call call) {
    List<Expr> operands =
        call.type(0).isInterval() && call.type(0) == call.type(1)
            ? call.arguments().stream().map(Times::length).toList()
            : operands(call);
    if (operands.get(0).type().isFloating()) {
      throw call.operandMismatch();
    }
    return nonZero(
        operands.get(0),
        operands.get(1),
        DIVIDE_BY_ZERO,
        (a, b) ->
            a.type() instanceof DecimalType
                ? call.cast(Decimals.apply("div", a, b, false), LONG)
                : Sql.plain(LONG, "($0 // $1)", call.cast(a, LONG), call.cast(b, LONG)));
  }

  private static Expr positiveRemainder(Call call) {
    List<Expr> operands = operands(call);
    return Sql.let(
        operands.get(0),
        operands.get(1),
        (left, right) ->
            nonZero(
                left,
                right,
                REMAINDER_BY_ZERO,
                (a, b) ->
                    Sql.let(
                        compute("%", a, b, false),
                        rest -> {
                          Expr wrapped = compute("%", compute("+", rest, b, false), b, false);
                          return Sql.plain(
                              rest.type(),
                              "CASE WHEN $0 < 0 THEN $1 ELSE $0 END",
                              rest,
                              call.cast(wrapped, rest.type()));
                        })));
  }
}
