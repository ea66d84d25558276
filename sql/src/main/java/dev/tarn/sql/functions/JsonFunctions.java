package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.TIMESTAMP;
import static dev.tarn.model.types.Primitive.VOID;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Functions that pick from JSON text, and that write it. */
final class JsonFunctions {
  static final Routine.Group ROUTINES = new Routine.Group();
  private static final Routine QUOTE =
      ROUTINES.add(
          "json_quote", List.of(STRING), STRING, a -> Json.NODES.textNode(a.text(0)).toString());
  private static final Routine SCIENTIFIC =
      ROUTINES.add(
          "json_decimal", List.of(STRING), STRING, a -> new BigDecimal(a.text(0)).toString());
  private static final Routine MEMBER =
      ROUTINES.add(
          "json_member",
          List.of(STRING, STRING),
          STRING,
          a -> {
            JsonNode member = Json.read(a.text(0)).path(a.text(1));
            return member.isMissingNode() || member.isNull() ? null : Json.text(member);
          });
  private static final String TIME = "yyyy-MM-dd'T'HH:mm:ss.SSS";

  private JsonFunctions() {}

  static void register(Registry table) {
    table.java(
        "get_json_object",
        List.of(STRING, STRING),
        STRING,
        a -> JsonPath.select(a.text(0), a.text(1)));
    table.java(
        "json_array_length",
        List.of(STRING),
        INT,
        a -> {
          JsonNode root = Json.read(a.text(0));
          return root.isArray() ? root.size() : null;
        });
    table.java(
        "json_object_keys",
        List.of(STRING),
        new ArrayType(STRING),
        a -> {
          JsonNode root = Json.read(a.text(0));
          return root.isObject()
              ? root.properties().stream().map(Map.Entry::getKey).toList()
              : null;
        });
    table.generator(
        "json_tuple",
        2,
        Registry.MANY,
        call ->
            IntStream.range(1, call.size())
                .mapToObj(
                    i ->
                        Sql.plain(
                                STRING,
                                "unnest([$0])",
                                MEMBER.call(call.as(0, STRING), call.as(i, STRING)))
                            .labelled("c" + (i - 1)))
                .toList());
    table.add("from_json", 2, 3, call -> FromJson.read(withoutOptions(call, 2)));
    table.add(
        "to_json",
        1,
        2,
        call -> {
          if (!call.type(0).isNested()) {
            throw call.mismatch(0, "a STRUCT, ARRAY or MAP");
          }
          return write(withoutOptions(call, 1), call.get(0));
        });
  }

  private static Call withoutOptions(Call call, int arguments) {
    if (call.size() > arguments) {
      throw call.unsupported("options");
    }
    return call;
  }

  /** The JSON text of a value, or NULL for NULL. */
  private static Expr write(Call call, Expr value) {
    DataType type = value.type();
    if (type instanceof StructType struct) {
      return Sql.let(
          value,
          bound -> {
            List<Expr> members = new ArrayList<>(List.of(Expr.of(",")));
            for (int i = 0; i < struct.size(); i++) {
              members.add(
                  member(Expr.of(struct.field(i).name()), write(call, Sql.field(bound, i))));
            }
            return Sql.unlessNull(bound, enclose("{", Sql.call(STRING, "concat_ws", members), "}"));
          });
    }
    if (type instanceof ArrayType) {
      return enclose(
          "[",
          ToText.joined(Sql.transform(value, element -> orNull(call, element)), Expr.of(",")),
          "]");
    }
    if (type instanceof MapType map) {
      if (map.key() != STRING && map.key() != VOID && !map.key().isIntegral()) {
        throw call.unsupported("map keys of type " + Coercion.display(map.key()));
      }
      Expr members =
          Sql.transform(
              Maps.entries(value),
              entry ->
                  member(
                      call.cast(Sql.field(entry, 0), STRING), orNull(call, Sql.field(entry, 1))));
      return enclose("{", ToText.joined(members, Expr.of(",")), "}");
    }
    if (type instanceof DecimalType decimal) {
      return decimal.scale() > 6
          ? SCIENTIFIC.call(call.cast(value, STRING))
          : call.cast(value, STRING);
    }
    return switch ((Primitive) type) {
      case STRING, DATE, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> quote(call.cast(value, STRING));
      case BINARY -> quote(Sql.plain(STRING, "base64($0)", value));
      case TIMESTAMP -> quote(TimeFormats.print(value, Expr.of(TIME + "XXX"), call.zone()));
      case TIMESTAMP_NTZ ->
          quote(
              TimeFormats.print(
                  Times.convert(value, TIMESTAMP, ZoneOffset.UTC), Expr.of(TIME), ZoneOffset.UTC));
      case FLOAT, DOUBLE ->
          Sql.of(
              STRING,
              "CASE WHEN $0 IN ('NaN', 'Infinity', '-Infinity') THEN '\"' || $0 || '\"' ELSE $0 END",
              call.cast(value, STRING));
      default -> call.cast(value, STRING);
    };
  }

  private static Expr quote(Expr text) {
    return QUOTE.unless(
        "NOT regexp_matches($0, '[\\x00-\\x1F\"\\\\]')", "'\"' || $0 || '\"'", text);
  }

  private static Expr member(Expr name, Expr json) {
    return Sql.plain(STRING, "($0 || ':' || $1)", quote(name), json);
  }

  private static Expr orNull(Call call, Expr value) {
    return Sql.plain(STRING, "coalesce($0, 'null')", write(call, value));
  }

  private static Expr enclose(String open, Expr text, String close) {
    return Sql.plain(STRING, "('" + open + "' || $0 || '" + close + "')", text);
  }
}
