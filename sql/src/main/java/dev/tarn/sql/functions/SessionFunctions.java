package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BINARY;
import static dev.tarn.model.types.Primitive.BOOLEAN;
import static dev.tarn.model.types.Primitive.BYTE;
import static dev.tarn.model.types.Primitive.DATE;
import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.FLOAT;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.SHORT;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.TIMESTAMP;

import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Primitive;
import java.util.List;

/** Functions about the session, and the casts that are written as functions. */
final class SessionFunctions {
  private SessionFunctions() {}

  static void register(Registry table) {
    table.add("current_user session_user user", 0, 0, call -> Expr.of(call.context().user()));
    table.add("current_catalog", 0, 0, call -> Expr.of(call.context().schema().catalog()));
    table.add(
        "current_schema current_database", 0, 0, call -> Expr.of(call.context().schema().schema()));
    table.add("typeof", 1, 1, call -> Expr.of(call.type(0).toString().replaceAll("`(`?)", "$1")));
    table.nondeterministic("uuid", 0, 0, call -> Sql.cast(STRING, "uuid()"));
    for (Primitive type :
        List.of(BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, STRING, BINARY, DATE, TIMESTAMP)) {
      table.add(type.toString(), 1, 1, call -> call.cast(call.get(0), type));
    }
    table.add("decimal", 1, 1, call -> call.cast(call.get(0), new DecimalType(10, 0)));
  }
}
