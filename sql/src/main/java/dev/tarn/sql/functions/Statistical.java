package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.sql.functions.FunctionError.DATATYPE_MISMATCH__VALUE_OUT_OF_RANGE;
import static dev.tarn.sql.functions.FunctionError.DIVIDE_BY_ZERO;

import dev.tarn.model.types.ArrayType;
import java.util.List;
import java.util.Map;

/** Aggregates of spread, correlation and rank. */
final class Statistical {
  private Statistical() {}

  static void register(Registry table) {
    Map.of(
            "stddev std stddev_samp",
            "stddev_samp",
            "stddev_pop",
            "stddev_pop",
            "variance var_samp",
            "var_samp",
            "var_pop",
            "var_pop")
        .forEach(
            (names, function) ->
                table.aggregate(
                    names, 1, 1, (call, over) -> over.of(DOUBLE, function, call.as(0, DOUBLE))));
    table.aggregate(
        "covar_pop covar_samp regr_avgx regr_avgy regr_sxx regr_sxy regr_syy",
        2,
        2,
        (call, over) -> pairs(call, over, call.name()));
    table.aggregate(
        "regr_count", 2, 2, (call, over) -> Sql.cast(LONG, "$0", pairs(call, over, "regr_count")));
    table.aggregate(
        "regr_slope regr_intercept",
        2,
        2,
        (call, over) ->
            Sql.plain(
                DOUBLE,
                "CASE WHEN $0 <> 0 THEN $1 END",
                pairs(call, over, "regr_sxx"),
                pairs(call, over, call.name())));
    // Where a column does not vary, Spark's answers are the standard's with the columns swapped.
    table.aggregate(
        "regr_r2",
        2,
        2,
        (call, over) ->
            Sql.plain(
                DOUBLE,
                "CASE WHEN $0 = 0 THEN NULL WHEN $1 = 0 THEN 1 ELSE $2 END",
                pairs(call, over, "regr_syy"),
                pairs(call, over, "regr_sxx"),
                pairs(call, over, "regr_r2")));
    table.aggregate(
        "corr",
        2,
        2,
        (call, over) ->
            Sql.plain(
                DOUBLE,
                "CASE WHEN $0 < 2 THEN NULL WHEN $1 * $2 = 0 THEN "
                    + Sql.raise(DIVIDE_BY_ZERO, "`corr` of a column that does not vary.")
                    + " ELSE $3 END",
                pairs(call, over, "regr_count"),
                pairs(call, over, "regr_sxx"),
                pairs(call, over, "regr_syy"),
                pairs(call, over, "corr")));
    table.aggregate("skewness", 1, 1, (call, over) -> moment(call, over, "$0 / pow($1, 1.5)", 3));
    table.aggregate("kurtosis", 1, 1, (call, over) -> moment(call, over, "$0 / ($1 * $1) - 3", 4));

    table.aggregate(
        "median",
        1,
        1,
        (call, over) -> over.of(DOUBLE, "quantile_cont", real(call, 0), Expr.of(DOUBLE, 0.5)));
    table.aggregate(
        "percentile",
        2,
        2,
        (call, over) -> quantile("quantile_cont", real(call, 0), call, 1, over));
    // The exact answer is within every accuracy that may be asked for.
    table.aggregate(
        "approx_percentile percentile_approx",
        2,
        3,
        (call, over) ->
            quantile(
                "quantile_disc",
                call.type(0).isDatetime() ? call.get(0) : call.numeric(0),
                call,
                1,
                over));
    table.aggregate("percentile_cont percentile_disc", 3, 3, Statistical::withinGroup);
    table.aggregate("mode", 1, 1, (call, over) -> over.of(call.type(0), "mode", call.get(0)));
  }

  private static Expr real(Call call, int position) {
    return call.cast(call.numeric(position), DOUBLE);
  }

  private static Expr pairs(Call call, Invocation over, String function) {
    return over.of(DOUBLE, function, call.as(0, DOUBLE), call.as(1, DOUBLE));
  }

  /** From the values themselves: the executor's sums of powers lose digits far from zero. */
  private static Expr moment(Call call, Invocation over, String formula, int power) {
    Expr value = call.as(0, DOUBLE);
    return Sql.let(
        List.of(over.of(new ArrayType(DOUBLE), "list", value), over.of(DOUBLE, "avg", value)),
        a -> {
          String central = "list_avg(list_transform($0, lambda e_: pow(e_ - $1, %d)))";
          Expr[] bound = a.toArray(Expr[]::new);
          return Sql.of(
              DOUBLE,
              "CASE WHEN $1 <> 0 THEN " + formula + " END",
              Sql.plain(DOUBLE, central.formatted(power), bound),
              Sql.plain(DOUBLE, central.formatted(2), bound));
        });
  }

  private static Expr withinGroup(Call call, Invocation over) {
    String function = call.name().replace("percentile", "quantile");
    Expr value = real(call, 1);
    if (!call.constantFlag(2, false)) {
      return quantile(function, value, call, 0, over);
    }
    Expr mirrored = quantile(function, Arithmetic.negate(value), call, 0, over);
    return mirrored.type() == DOUBLE
        ? Arithmetic.negate(mirrored)
        : Sql.transform(mirrored, Arithmetic::negate);
  }

  private static Expr quantile(
      String function, Expr value, Call call, int position, Invocation over) {
    boolean many = call.type(position) instanceof ArrayType;
    List<Expr> given =
        many
            ? ((List<?>) call.constant(position, call.type(position)))
                .stream().map(item -> Expr.of(call.element(position), item)).toList()
            : List.of(call.get(position));
    List<Expr> fractions = given.stream().map(item -> call.with(item).as(0, DOUBLE)).toList();
    for (Expr fraction : fractions) {
      double share = (Double) call.with(fraction).constant(0, DOUBLE);
      if (!(share >= 0 && share <= 1)) {
        throw DATATYPE_MISMATCH__VALUE_OUT_OF_RANGE.with(
            "A percentage of `" + call.name() + "` must be from 0 to 1, but is " + share + ".");
      }
    }
    return many
        ? over.of(
            new ArrayType(value.type()), function, value, ArrayFunctions.array(DOUBLE, fractions))
        : over.of(value.type(), function, value, fractions.get(0));
  }
}
