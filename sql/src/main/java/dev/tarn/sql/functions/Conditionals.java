package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.FLOAT;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.VOID;
import static dev.tarn.sql.functions.FunctionError.DATATYPE_MISMATCH__DATA_DIFF_TYPES;
import static dev.tarn.sql.functions.FunctionError.USER_RAISED_EXCEPTION;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Functions that choose among their arguments. */
final class Conditionals {
  private Conditionals() {}

  static void register(Registry table) {
    table.add("case", 2, Registry.MANY, Conditionals::choose);
    table.add("if iff", 3, 3, Conditionals::choose);
    table.add("coalesce", 1, Registry.MANY, Conditionals::coalesce);
    table.add("nvl ifnull", 2, 2, Conditionals::coalesce);
    table.add(
        "nvl2", 3, 3, c -> choose(c.with(c.invoke("isnotnull", c.get(0)), c.get(1), c.get(2))));
    table.add("nullif", 2, 2, call -> nullIf(call, call.get(1)));
    table.add("nullifzero", 1, 1, call -> nullIf(call, Expr.of(0)));
    table.add("zeroifnull", 1, 1, call -> coalesce(call.with(call.get(0), Expr.of(0))));
    table.add("greatest least", 2, Registry.MANY, Conditionals::extreme);
    table.sql("isnan", List.of(DOUBLE), BOOLEAN, "coalesce(isnan($0), false)");
    table.sql("nanvl", List.of(DOUBLE, DOUBLE), DOUBLE, "CASE WHEN isnan($0) THEN $1 ELSE $0 END");
    table.sql("nanvl", List.of(FLOAT, FLOAT), FLOAT, "CASE WHEN isnan($0) THEN $1 ELSE $0 END");
    table.sql("raise_error", List.of(STRING), VOID, Sql.raise(USER_RAISED_EXCEPTION, "$0"));
    table.add(
        "assert_true",
        1,
        2,
        call ->
            Sql.cast(
                VOID,
                "CASE WHEN $0 THEN NULL ELSE " + Sql.raise(USER_RAISED_EXCEPTION, "$1") + " END",
                call.as(0, BOOLEAN),
                call.as(1, Expr.of("The condition of assert_true is not true."))));
  }

  private static Expr choose(Call call) {
    List<Expr> results = new ArrayList<>();
    for (int i = 0; i < call.size(); i++) {
      if (i % 2 == 1 || i == call.size() - 1) {
        results.add(call.get(i));
      }
    }
    results = call.unified(results);
    StringBuilder sql = new StringBuilder("CASE");
    for (int i = 0; i < results.size(); i++) {
      if (2 * i + 1 == call.size()) {
        sql.append(" ELSE ");
      } else if (call.type(2 * i) == BOOLEAN || call.type(2 * i) == VOID) {
        sql.append(" WHEN ").append(call.as(2 * i, BOOLEAN).sql()).append(" THEN ");
      } else {
        throw call.mismatch(2 * i, "BOOLEAN");
      }
      sql.append(results.get(i).sql());
    }
    return new Expr(results.get(0).type(), sql + " END");
  }

  /** {@code decode(value, search, result, …[, default])}, in which NULL finds NULL. */
  static Expr lookUp(Call call) {
    Expr[] branches = new Expr[call.size() - 1];
    Arrays.setAll(
        branches,
        i ->
            i % 2 == 0 && i + 1 < branches.length
                ? call.invoke("<=>", call.get(0), call.get(i + 1))
                : call.get(i + 1));
    return choose(call.with(branches));
  }

  private static Expr coalesce(Call call) {
    List<Expr> values = call.unified(call.arguments());
    return Sql.call(values.get(0).type(), "coalesce", values);
  }

  private static Expr nullIf(Call call, Expr other) {
    return Sql.let(
        call.get(0),
        other,
        (a, b) ->
            Sql.plain(a.type(), "CASE WHEN $0 THEN NULL ELSE $1 END", call.invoke("=", a, b), a));
  }

  private static Expr extreme(Call call) {
    if (call.arguments().stream()
            .map(Expr::type)
            .filter(type -> type != VOID)
            .map(type -> type == STRING)
            .distinct()
            .count()
        > 1) {
      throw DATATYPE_MISMATCH__DATA_DIFF_TYPES.with(
          "`" + call.name() + "` cannot compare strings with other types.");
    }
    List<Expr> values = call.unified(call.arguments());
    DataType type = values.get(0).type();
    if (!type.isNested()) {
      return Sql.call(type, call.name(), values);
    }
    Expr array = Sql.call(new ArrayType(type), "list_value", values);
    return call.invoke(call.name().equals("least") ? "array_min" : "array_max", array);
  }
}
