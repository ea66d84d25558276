package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.BYTE;
import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.sql.functions.FunctionError.INVALID_PARAMETER_VALUE;

import dev.tarn.model.types.DataType;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions of real numbers, and operators on bits. */
final class MathFunctions {
  private static final List<DataType> REAL = List.of(DOUBLE);
  private static final List<DataType> REALS = List.of(DOUBLE, DOUBLE);
  private static final String NAN = "CAST('nan' AS DOUBLE)";

  private MathFunctions() {}

  static void register(Registry table) {
    bits(table);
    for (String name :
        List.of("exp", "cbrt", "atan", "sinh", "cosh", "tanh", "asinh", "degrees", "radians")) {
      table.sql(name, REAL, DOUBLE, name + "($0)");
    }
    for (String name : List.of("sin", "cos", "tan")) {
      within(table, name, "isfinite($0)", name + "($0)");
    }
    within(table, "cot", "isfinite($0)", "1 / tan($0)");
    within(table, "sec", "isfinite($0)", "1 / cos($0)");
    within(table, "csc", "isfinite($0)", "1 / sin($0)");
    within(table, "sqrt", "$0 >= 0", "sqrt($0)");
    within(table, "asin", "abs($0) <= 1", "asin($0)");
    within(table, "acos", "abs($0) <= 1", "acos($0)");
    within(table, "acosh", "$0 >= 1", "acosh($0)");
    within(table, "atanh", "abs($0) <= 1", "atanh($0)");
    for (String name : List.of("ln", "log2", "log10")) {
      table.sql(name, REAL, DOUBLE, "CASE WHEN $0 > 0 THEN " + name + "($0) END");
    }
    table.sql("log", REAL, DOUBLE, "CASE WHEN $0 > 0 THEN ln($0) END");
    table.sql("log", REALS, DOUBLE, "CASE WHEN $0 > 0 AND $1 > 0 THEN ln($1) / ln($0) END");
    table.java("log1p", REAL, DOUBLE, a -> a.real(0) <= -1 ? null : StrictMath.log1p(a.real(0)));
    table.java("expm1", REAL, DOUBLE, a -> StrictMath.expm1(a.real(0)));
    table.java("hypot", REALS, DOUBLE, a -> Math.hypot(a.real(0), a.real(1)));
    // Unlike C, Java gives NaN for 1 to a power that is not finite.
    table.sql(
        "pow power",
        REALS,
        DOUBLE,
        "CASE WHEN abs($0) = 1 AND NOT isfinite($1) THEN " + NAN + " ELSE pow($0, $1) END");
    table.sql(
        "atan2",
        REALS,
        DOUBLE,
        "atan2(CASE WHEN $0 = 0 THEN 0 ELSE $0 END, CASE WHEN $1 = 0 THEN 0 ELSE $1 END)");
    table.sql(
        "sign signum", REAL, DOUBLE, "CASE WHEN isnan($0) OR $0 = 0 THEN $0 ELSE sign($0) END");
    table.java("rint", REAL, DOUBLE, a -> Math.rint(a.real(0)));
    table.sql(
        "factorial", List.of(INT), LONG, "CASE WHEN $0 BETWEEN 0 AND 20 THEN factorial($0) END");
    table.java(
        "width_bucket",
        List.of(DOUBLE, DOUBLE, DOUBLE, LONG),
        LONG,
        a -> bucket(a.real(0), a.real(1), a.real(2), a.whole(3)));
    table.add("pi", 0, 0, call -> Expr.folded(DOUBLE, Math.PI));
    table.add("e", 0, 0, call -> Expr.folded(DOUBLE, Math.E));
    table.nondeterministic("rand random", 0, 1, call -> random(call, "random()"));
    table.nondeterministic(
        "randn",
        0,
        1,
        call -> random(call, "(sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random()))"));
  }

  /** A function that gives NaN outside its domain, where the executor may fail instead. */
  private static void within(Registry table, String name, String domain, String template) {
    table.sql(
        name,
        REAL,
        DOUBLE,
        "CASE WHEN %s THEN %s WHEN $0 IS NOT NULL THEN %s END".formatted(domain, template, NAN));
  }

  private static Expr random(Call call, String sql) {
    if (call.size() > 0) {
      throw call.unsupported(
          "a seed, as rows are read in parallel and in no fixed order; use `hash` of a key instead");
    }
    return new Expr(DOUBLE, sql);
  }

  private static @Nullable Long bucket(double value, double from, double to, long buckets) {
    if (buckets <= 0
        || buckets == Long.MAX_VALUE
        || Double.isNaN(value)
        || from == to
        || !Double.isFinite(from)
        || !Double.isFinite(to)) {
      return null;
    }
    if (from < to ? value < from : value > from) {
      return 0L;
    }
    boolean beyond = from < to ? value >= to : value <= to;
    return (beyond ? buckets : (long) ((double) buckets * (value - from) / (to - from))) + 1;
  }

  private static void bits(Registry table) {
    table.add("& |", 2, 2, call -> bitwise(call, "($0 " + call.name() + " $1)"));
    table.add("^", 2, 2, call -> bitwise(call, "xor($0, $1)"));
    table.add("~", 1, 1, call -> Sql.plain(call.integral(0).type(), "(~ $0)", call.integral(0)));
    table.add(
        "bit_count",
        1,
        1,
        call -> {
          Expr value = call.type(0) == BOOLEAN ? call.cast(call.get(0), INT) : call.integral(0);
          return Sql.cast(INT, "bit_count($0)", call.cast(value, LONG));
        });
    table.add(
        "bit_get getbit",
        2,
        2,
        call -> {
          String outside = Sql.raise(INVALID_PARAMETER_VALUE, "The value has no bit $1.");
          int size = NumericCasts.bits(call.integral(0).type());
          return Sql.cast(
              BYTE,
              "CASE WHEN $0 IS NULL THEN NULL WHEN $1 < 0 OR $1 >= "
                  + size
                  + " THEN "
                  + outside
                  + " ELSE ($0 >> $1) & 1 END",
              call.integral(0),
              call.as(1, INT));
        });
    table.add("shiftleft shiftright shiftrightunsigned", 2, 2, MathFunctions::shift);
  }

  private static Expr bitwise(Call call, String template) {
    List<Expr> operands = call.unified(call.arguments());
    DataType type = call.with(operands.get(0)).integral(0).type();
    return Sql.plain(type, template, operands.get(0), operands.get(1));
  }

  /** Java's shifts: the distance wraps, and bits fall off the end. */
  private static Expr shift(Call call) {
    DataType type = call.type(0) == LONG ? LONG : INT;
    int size = NumericCasts.bits(type);
    String distance = "($1 & " + (size - 1) + ")";
    String half = "CAST('" + BigInteger.ONE.shiftLeft(size - 1) + "' AS HUGEINT)";
    String mask = "(2 * " + half + " - 1)";
    String wrapped = "((%s + " + half + ") & " + mask + ") - " + half;
    String template =
        switch (call.name()) {
          case "shiftright" -> "$0 >> " + distance;
          case "shiftleft" -> wrapped.formatted("$0 * (CAST(1 AS HUGEINT) << " + distance + ")");
          default -> wrapped.formatted("(($0 & " + mask + ") >> " + distance + ")");
        };
    return Sql.cast(type, template, call.as(0, type), call.as(1, INT));
  }
}
