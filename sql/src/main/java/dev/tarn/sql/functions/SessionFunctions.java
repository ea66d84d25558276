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

import dev.tarn.model.names.Names;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Primitive;
import java.util.List;
import java.util.Set;

/** Functions about the session, and the casts that are written as functions. */
final class SessionFunctions {
  private SessionFunctions() {}

  static void register(Registry table) {
    table.add("current_user session_user user", 0, 0, call -> Expr.of(call.context().user()));
    table.add("is_account_group_member is_member", 1, 1, SessionFunctions::isMember);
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

  private static Expr isMember(Call call) {
    Set<String> groups = call.context().groups();
    Expr group = call.as(0, STRING);
    return group.value() instanceof String name
        ? Expr.folded(BOOLEAN, groups.contains(Names.fold(name)))
        : call.invoke(
            "array_contains",
            Expr.of(new ArrayType(STRING), groups.stream().sorted().toList()),
            call.invoke("lower", group));
  }
}
