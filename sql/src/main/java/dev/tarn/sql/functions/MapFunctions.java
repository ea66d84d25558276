package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.sql.functions.FunctionError.AMBIGUOUS_REFERENCE_TO_FIELDS;
import static dev.tarn.sql.functions.FunctionError.FIELD_NOT_FOUND;
import static dev.tarn.sql.functions.FunctionError.INVALID_EXTRACT_BASE_FIELD_TYPE;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Functions on maps and structs. */
final class MapFunctions {
  private MapFunctions() {}

  static void register(Registry table) {
    table.add(
        "map",
        0,
        Registry.MANY,
        call ->
            Maps.fromArrays(
                call.invoke("array", alternate(call, 0)),
                call.invoke("array", alternate(call, 1))));
    table.add("map_from_arrays", 2, 2, call -> Maps.fromArrays(call.array(0), call.array(1)));
    table.add(
        "map_from_entries",
        1,
        1,
        call -> {
          if (!(call.element(0) instanceof StructType entry) || entry.size() != 2) {
            throw call.mismatch(0, "an ARRAY of STRUCT with two fields");
          }
          return Maps.fromEntries(
              Sql.of(call.type(0), "CASE WHEN list_count($0) = len($0) THEN $0 END", call.get(0)));
        });
    table.add("map_keys", 1, 1, call -> Maps.keys(call.map(0)));
    table.add("map_values", 1, 1, call -> Maps.values(call.map(0)));
    table.add("map_entries", 1, 1, call -> Maps.entries(call.map(0)));
    table.add(
        "map_contains_key",
        2,
        2,
        call -> call.invoke("array_contains", Maps.keys(call.map(0)), call.get(1)));
    table.add(
        "map_concat",
        1,
        Registry.MANY,
        call -> {
          List<Expr> maps =
              call.unified(IntStream.range(0, call.size()).mapToObj(call::map).toList());
          return Maps.fromEntries(ArrayFunctions.concat(maps.stream().map(Maps::entries).toList()));
        });
    table.add("str_to_map", 1, 3, MapFunctions::parse);

    table.add(
        "struct",
        1,
        Registry.MANY,
        call ->
            struct(
                i -> Objects.requireNonNullElse(call.get(i).label(), "col" + (i + 1)),
                call.arguments()));
    table.add(
        "named_struct",
        2,
        Registry.MANY,
        call -> struct(i -> call.constantText(2 * i), List.of(alternate(call, 1))));
    table.add(".", 2, 2, MapFunctions::member);
  }

  static Expr lookUp(Call call) {
    MapType type = (MapType) call.type(0);
    DataType key =
        Coercion.forComparison(type.key(), call.type(1))
            .orElseThrow(() -> call.mismatch(1, Coercion.display(type.key())));
    if (type.key() == STRING || Coercion.sameShape(key, type.key())) {
      return Sql.plain(
          type.value(), "map_extract_value($0, $1)", call.get(0), call.as(1, type.key()));
    }
    return Sql.let(
        call.get(0),
        call.cast(call.get(1), key),
        (map, wanted) ->
            Sql.plain(
                type.value(),
                "list_extract($0, list_position($1, $2))",
                Maps.values(map),
                call.cast(Maps.keys(map), new ArrayType(key)),
                wanted));
  }

  private static Expr[] alternate(Call call, int first) {
    if (call.size() % 2 != 0) {
      throw call.wrongCount("an even number of");
    }
    return IntStream.range(0, call.size() / 2)
        .mapToObj(i -> call.get(2 * i + first))
        .toArray(Expr[]::new);
  }

  private static Expr struct(IntFunction<String> names, List<Expr> values) {
    List<Field> fields =
        IntStream.range(0, values.size())
            .mapToObj(i -> new Field(names.apply(i), values.get(i).type()))
            .toList();
    return Sql.struct(new StructType(fields), values);
  }

  private static Expr member(Call call) {
    if (call.type(0) instanceof MapType) {
      return lookUp(call);
    }
    String name = call.constantText(1);
    if (call.type(0) instanceof ArrayType array && array.element() instanceof StructType) {
      return Sql.transform(call.get(0), element -> field(element, name)).labelled(name);
    }
    return field(call.get(0), name).labelled(name);
  }

  private static Expr field(Expr value, String name) {
    if (!(value.type() instanceof StructType struct)) {
      throw INVALID_EXTRACT_BASE_FIELD_TYPE.with(
          "Cannot take the field %s from a value of type %s."
              .formatted(Names.quote(name), Coercion.display(value.type())));
    }
    long matches = struct.names().stream().filter(name::equalsIgnoreCase).count();
    if (matches == 0) {
      throw FIELD_NOT_FOUND.with(
          "There is no field "
              + Names.quote(name)
              + " in "
              + struct
              + "."
              + Names.suggestion(name, struct.names()));
    }
    if (matches > 1) {
      throw AMBIGUOUS_REFERENCE_TO_FIELDS.with(
          "The field " + Names.quote(name) + " appears " + matches + " times in " + struct + ".");
    }
    return Sql.field(value, struct.indexOf(name));
  }

  private static Expr parse(Call call) {
    Expr pairs = call.invoke("split", call.as(0, STRING), call.as(1, Expr.of(",")));
    return Sql.let(
        pairs,
        call.as(2, Expr.of(":")),
        (bound, separator) -> {
          Expr parts =
              Sql.transform(bound, pair -> call.invoke("split", pair, separator, Expr.of(2)));
          Expr entries =
              Sql.transform(
                  parts,
                  part ->
                      Maps.entry(
                          Sql.plain(STRING, "list_extract($0, 1)", part),
                          Sql.plain(STRING, "list_extract($0, 2)", part)));
          return Sql.unlessNull(separator, Maps.fromEntries(entries));
        });
  }
}
