package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BINARY;
import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.FLOAT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.sql.functions.FunctionError.ARITHMETIC_OVERFLOW;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.operations.executor.ExecutorSql;

/** Aggregates that count, add, pick and collect. */
final class Aggregates {
  private Aggregates() {}

  static void register(Registry table) {
    table.aggregate("count", 0, Registry.MANY, Aggregates::count);
    table.aggregate(
        "count_if",
        1,
        1,
        (call, over) ->
            over.of(LONG, "count", Sql.plain(BOOLEAN, "nullif($0, false)", call.as(0, BOOLEAN))));
    table.aggregate("sum", 1, 1, (call, over) -> sum(call, over, false));
    table.aggregate("try_sum", 1, 1, (call, over) -> sum(call, over, true));
    table.aggregate("avg mean", 1, 1, (call, over) -> average(call, over, false));
    table.aggregate("try_avg", 1, 1, (call, over) -> average(call, over, true));
    table.aggregate("min max", 1, 1, Aggregates::extreme);
    table.aggregate(
        "min_by max_by",
        2,
        2,
        (call, over) ->
            over.of(
                call.type(0),
                "arg_" + call.name().substring(0, 3) + "_null",
                call.get(0),
                Ordering.key(call.get(1))));
    table.aggregate("first first_value any_value", 1, 2, (call, over) -> pick("first", call, over));
    table.aggregate("last last_value", 1, 2, (call, over) -> pick("last", call, over));
    table.aggregate(
        "bool_and every", 1, 1, (call, over) -> over.of(BOOLEAN, "bool_and", call.as(0, BOOLEAN)));
    table.aggregate(
        "bool_or any some", 1, 1, (call, over) -> over.of(BOOLEAN, "bool_or", call.as(0, BOOLEAN)));
    table.aggregate(
        "bit_and bit_or bit_xor",
        1,
        1,
        (call, over) -> over.of(call.integral(0).type(), call.name(), call.integral(0)));
    table.aggregate("collect_list array_agg", 1, 1, (call, over) -> collect(call.get(0), over));
    table.aggregate("collect_set", 1, 1, (call, over) -> collect(call.get(0), over.distinctly()));
    table.aggregate("listagg string_agg", 1, 4, Aggregates::join);
    // An exact count is within every error bound that may be asked for.
    table.aggregate(
        "approx_count_distinct",
        1,
        2,
        (call, over) -> over.distinctly().of(LONG, "count", call.get(0)));
  }

  private static Expr count(Call call, Invocation over) {
    if (call.size() <= 1) {
      return new Expr(LONG, over.call("count", call.size() == 0 ? "*" : call.get(0).sql()));
    }
    Expr row =
        Sql.let(
            call.arguments(),
            values -> {
              Expr known =
                  new Expr(BOOLEAN, Sql.join(" IS NOT NULL AND ", values) + " IS NOT NULL");
              Expr tuple = Ordering.tuple(values);
              return Sql.plain(tuple.type(), "CASE WHEN $0 THEN $1 END", known, tuple);
            });
    return over.of(LONG, "count", row);
  }

  private static Expr sum(Call call, Invocation over, boolean lenient) {
    if (call.type(0).isInterval()) {
      Expr length = Times.length(call.get(0));
      return Times.interval(
          call.type(0), narrowed(over.of(LONG, "sum", length), length.type(), lenient));
    }
    Expr value = call.numeric(0);
    if (value.type().isFloating()) {
      return over.of(DOUBLE, "sum", call.cast(value, DOUBLE));
    }
    DataType type =
        value.type() instanceof DecimalType decimal
            ? Decimals.bounded(decimal.precision() + 10, decimal.scale())
            : LONG;
    Expr total = over.of(type, "sum", value);
    return value.type() == LONG ? narrowed(total, type, lenient) : Sql.cast(type, "$0", total);
  }

  private static Expr narrowed(Expr total, DataType type, boolean lenient) {
    String attempt = "TRY_CAST($0 AS " + ExecutorSql.type(type) + ")";
    return Sql.of(
        type,
        "coalesce(" + attempt + ", CASE WHEN $0 IS NOT NULL THEN " + overflow(lenient) + " END)",
        total);
  }

  private static String overflow(boolean lenient) {
    return lenient
        ? "NULL"
        : Sql.raise(ARITHMETIC_OVERFLOW, "Overflow in a sum. Use `try_sum` to get NULL instead.");
  }

  private static Expr average(Call call, Invocation over, boolean lenient) {
    if (call.type(0).isInterval()) {
      Expr count = over.of(LONG, "count", call.get(0));
      return call.invoke("try_divide", sum(call, over, lenient), count);
    }
    Expr value = call.numeric(0);
    if (!(value.type() instanceof DecimalType decimal)) {
      return over.of(DOUBLE, "avg", value.type() == FLOAT ? call.cast(value, DOUBLE) : value);
    }
    return Decimals.divide(
        over.of(new DecimalType(DecimalType.MAX_PRECISION, decimal.scale()), "sum", value),
        Decimals.of(over.of(LONG, "count", value)),
        Decimals.bounded(decimal.precision() + 4, decimal.scale() + 4),
        lenient);
  }

  private static Expr extreme(Call call, Invocation over) {
    Expr value = call.get(0);
    return value.type().isNested()
        ? over.of(value.type(), "arg_" + call.name(), value, Ordering.key(value))
        : over.of(value.type(), call.name(), value);
  }

  private static Expr pick(String end, Call call, Invocation over) {
    Expr value = call.get(0);
    boolean skipNulls = call.constantFlag(1, over.ignoreNulls());
    if (over.window() != null && over.filter() == null) {
      return new Expr(
          value.type(),
          over.call(end + "_value", value.sql() + (skipNulls ? " IGNORE NULLS" : "")));
    }
    if (skipNulls && end.equals("first")) {
      return over.of(value.type(), "any_value", value);
    }
    return (skipNulls ? over.where(value.sql() + " IS NOT NULL") : over)
        .of(value.type(), end, value);
  }

  private static Expr collect(Expr value, Invocation over) {
    ArrayType type = new ArrayType(value.type());
    return Sql.plain(
        type,
        "list_filter(coalesce($0, []), lambda e_: e_ IS NOT NULL)",
        over.of(type, "list", value));
  }

  /** Takes the value, perhaps a separator, and perhaps the key and direction of WITHIN GROUP. */
  private static Expr join(Call call, Invocation over) {
    if (call.type(0) == BINARY) {
      throw call.unsupported("BINARY values");
    }
    boolean separated = call.size() % 2 == 0 && !call.get(1).isNull();
    String arguments =
        call.as(0, STRING).sql() + ", " + ExecutorSql.string(separated ? call.constantText(1) : "");
    if (call.size() > 2) {
      Expr key =
          over.distinct()
              ? call.as(call.size() - 2, STRING)
              : Ordering.key(call.get(call.size() - 2));
      if (over.distinct() && call.type(0) != STRING) {
        throw call.unsupported("DISTINCT with an order, except on strings");
      }
      arguments +=
          " ORDER BY "
              + key.sql()
              + (call.constantFlag(call.size() - 1, false) ? " DESC NULLS LAST" : " NULLS FIRST");
    }
    return new Expr(STRING, over.call("string_agg", arguments));
  }
}
