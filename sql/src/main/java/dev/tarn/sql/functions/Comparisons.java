package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.sql.functions.FunctionError.DATATYPE_MISMATCH__DATA_DIFF_TYPES;

import dev.tarn.model.types.DataType;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Comparisons, logic and tests for NULL. */
final class Comparisons {
  private Comparisons() {}

  static void register(Registry table) {
    table.add("= ==", 2, 2, call -> compare(call, "=", value -> value));
    table.add(
        "<=> equal_null", 2, 2, call -> compare(call, "IS NOT DISTINCT FROM", value -> value));
    table.add("< <= > >=", 2, 2, call -> compare(call, call.name(), Ordering::key));
    table.add("and or", 1, Registry.MANY, Comparisons::connect);
    table.add("not", 1, 1, call -> Sql.plain(BOOLEAN, "(NOT $0)", call.as(0, BOOLEAN)));
    table.add("isnull", 1, 1, call -> Sql.plain(BOOLEAN, "($0 IS NULL)", call.get(0)));
    table.add("isnotnull", 1, 1, call -> Sql.plain(BOOLEAN, "($0 IS NOT NULL)", call.get(0)));
    table.add("in", 2, Registry.MANY, Comparisons::in);
  }

  private static Expr compare(Call call, String operator, UnaryOperator<Expr> key) {
    DataType type =
        Coercion.forComparison(call.type(0), call.type(1)).orElseThrow(call::operandMismatch);
    return Sql.plain(
        BOOLEAN,
        "($0 " + operator + " $1)",
        key.apply(call.cast(call.get(0), type)),
        key.apply(call.cast(call.get(1), type)));
  }

  private static Expr connect(Call call) {
    List<Expr> conditions =
        IntStream.range(0, call.size()).mapToObj(i -> call.as(i, BOOLEAN)).toList();
    return new Expr(
        BOOLEAN, "(" + Sql.join(call.name().equals("and") ? " AND " : " OR ", conditions) + ")");
  }

  private static Expr in(Call call) {
    DataType common = call.type(0);
    for (Expr item : call.arguments()) {
      Optional<DataType> wider = Coercion.forComparison(common, item.type());
      if (wider.isEmpty()) {
        throw DATATYPE_MISMATCH__DATA_DIFF_TYPES.with(
            "IN cannot compare %s with %s."
                .formatted(Coercion.display(common), Coercion.display(item.type())));
      }
      common = wider.get();
    }
    DataType type = common;
    List<Expr> values = call.arguments().stream().map(value -> call.cast(value, type)).toList();
    return new Expr(
        BOOLEAN,
        "(" + values.get(0).sql() + " IN (" + Sql.list(values.subList(1, values.size())) + "))");
  }
}
