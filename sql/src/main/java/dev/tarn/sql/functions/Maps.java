package dev.tarn.sql.functions;

import static dev.tarn.sql.functions.FunctionError.DUPLICATED_MAP_KEY;
import static dev.tarn.sql.functions.FunctionError.INVALID_PARAMETER_VALUE;
import static dev.tarn.sql.functions.FunctionError.NULL_MAP_KEY;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import java.util.List;

/** Maps as arrays of entries, which is how the executor's lambdas can reach them. */
final class Maps {
  private Maps() {}

  static StructType entryType(DataType key, DataType value) {
    return StructType.of(new Field("key", key), new Field("value", value));
  }

  static ArrayType entriesType(MapType map) {
    return new ArrayType(entryType(map.key(), map.value()));
  }

  static Expr entries(Expr map) {
    return Sql.plain(
        entriesType((MapType) map.type()),
        "list_transform(map_entries($0), lambda e_: struct_pack(f0 := e_.key, f1 := e_.value))",
        map);
  }

  static Expr keys(Expr map) {
    return Sql.plain(new ArrayType(((MapType) map.type()).key()), "map_keys($0)", map);
  }

  static Expr values(Expr map) {
    return Sql.plain(new ArrayType(((MapType) map.type()).value()), "map_values($0)", map);
  }

  static Expr entry(Expr key, Expr value) {
    return Sql.struct(entryType(key.type(), value.type()), List.of(key, value));
  }

  static Expr fromEntries(Expr entries) {
    return Sql.let(
        entries,
        bound ->
            fromArrays(
                Sql.transform(bound, entry -> Sql.field(entry, 0)),
                Sql.transform(bound, entry -> Sql.field(entry, 1))));
  }

  static Expr fromArrays(Expr keys, Expr values) {
    MapType type =
        new MapType(((ArrayType) keys.type()).element(), ((ArrayType) values.type()).element());
    String template =
        "CASE WHEN $0 IS NULL OR $1 IS NULL THEN NULL WHEN len($0) <> len($1) THEN "
            + Sql.raise(INVALID_PARAMETER_VALUE, "A map needs as many keys as values.")
            + " WHEN list_count($0) < len($0) THEN "
            + Sql.raise(NULL_MAP_KEY, "Cannot use null as map key.")
            + " WHEN list_unique($0) < len($0) THEN "
            + Sql.raise(DUPLICATED_MAP_KEY, "A map key is given twice in $0.")
            + " ELSE map($0, $1) END";
    return Sql.of(type, template, keys, values);
  }
}
