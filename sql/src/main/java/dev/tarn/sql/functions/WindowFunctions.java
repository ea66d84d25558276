package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.sql.functions.FunctionError.DATATYPE_MISMATCH__VALUE_OUT_OF_RANGE;

import java.util.List;

/** Functions that are valid only with OVER. */
final class WindowFunctions {
  private WindowFunctions() {}

  static void register(Registry table) {
    table.window(
        "row_number rank dense_rank",
        0,
        0,
        (call, over) -> Sql.cast(INT, "$0", over.of(LONG, call.name())));
    table.window("percent_rank cume_dist", 0, 0, (call, over) -> over.of(DOUBLE, call.name()));
    table.window(
        "ntile",
        1,
        1,
        (call, over) -> Sql.cast(INT, "$0", over.of(LONG, "ntile", positive(call, 0))));
    table.window(
        "nth_value",
        2,
        2,
        (call, over) -> navigate(call, over, List.of(call.get(0), positive(call, 1))));
    table.window(
        "lag lead",
        1,
        3,
        (call, over) -> {
          Expr offset = Expr.of(call.size() > 1 ? call.constantInt(1) : 1);
          return navigate(
              call, over, List.of(call.get(0), offset, call.as(2, Expr.of(call.type(0), null))));
        });
  }

  private static Expr navigate(Call call, Invocation over, List<Expr> arguments) {
    String nulls = over.ignoreNulls() ? " IGNORE NULLS" : "";
    return new Expr(call.type(0), over.call(call.name(), Sql.list(arguments) + nulls));
  }

  private static Expr positive(Call call, int position) {
    int value = call.constantInt(position);
    if (value <= 0) {
      throw DATATYPE_MISMATCH__VALUE_OUT_OF_RANGE.with(
          "Argument %d of `%s` must be positive, but is %d."
              .formatted(position + 1, call.name(), value));
    }
    return Expr.of(value);
  }
}
