package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BINARY;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.VOID;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.sql.parser.TypeParser;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code from_json}. Java checks a document against the schema by Spark's permissive rules, and
 * rewrites it in a plain form that the executor cannot misread.
 */
record FromJson(ZoneId zone) {
  static final Routine.Group ROUTINES = new Routine.Group();
  private static final Memo<DataType> SCHEMAS = new Memo<>(FromJson::schema);
  private static final Routine REWRITE =
      ROUTINES.add(
          "from_json",
          List.of(STRING, STRING, STRING),
          STRING,
          a -> new FromJson(a.zone(2)).rewrite(a.text(0), SCHEMAS.get(a.text(1))));
  private static final JsonNode NULL = Json.NODES.nullNode();

  static Expr read(Call call) {
    DataType type = SCHEMAS.get(call.constantText(1));
    Expr plain = REWRITE.call(call.as(0, STRING), call.as(1, STRING), Times.name(call.zone()));
    DataType stored = stored(type);
    return restore(
        call,
        Sql.plain(stored, "CAST(CAST($0 AS JSON) AS " + ExecutorSql.type(stored) + ")", plain),
        type);
  }

  private static DataType schema(String text) {
    return text.matches("(?is)\\s*(array|map)\\s*<.*")
        ? TypeParser.parse(text)
        : TypeParser.parseColumns(text);
  }

  /**
   * The type of the plain form: maps are arrays of entries, and all else that is not nested is
   * text.
   */
  private static DataType stored(DataType type) {
    if (type instanceof StructType struct) {
      return new StructType(
          struct.fields().stream().map(field -> field.withType(stored(field.type()))).toList());
    }
    if (type instanceof MapType map && map.key() == STRING) {
      return stored(Maps.entriesType(map));
    }
    if (type instanceof MapType || type.isInterval()) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "`from_json` cannot read " + Coercion.display(type) + ".");
    }
    return type instanceof ArrayType array ? new ArrayType(stored(array.element())) : STRING;
  }

  private static Expr restore(Call call, Expr value, DataType type) {
    if (type instanceof StructType struct) {
      return Sql.let(
          value,
          bound ->
              Sql.unlessNull(
                  bound,
                  Sql.struct(
                      struct,
                      IntStream.range(0, struct.size())
                          .mapToObj(i -> restore(call, Sql.field(bound, i), struct.field(i).type()))
                          .toList())));
    }
    if (type instanceof ArrayType array) {
      return Sql.transform(value, element -> restore(call, element, array.element()));
    }
    if (type instanceof MapType map) {
      return Maps.fromEntries(restore(call, value, Maps.entriesType(map)));
    }
    return type == BINARY
        ? Sql.plain(BINARY, "unhex($0)", value)
        : type == VOID ? Expr.of(TypedValue.NULL) : call.cast(value, type);
  }

  private @Nullable String rewrite(String json, DataType type) {
    JsonNode root = Json.readExactly(json);
    if (root.isMissingNode()) {
      return null;
    }
    if (type instanceof StructType && !root.isObject()) {
      root = Json.NODES.objectNode();
    } else if (type instanceof ArrayType array
        && array.element() instanceof StructType
        && root.isObject()) {
      root = Json.NODES.arrayNode().add(root);
    }
    JsonNode plain = convert(root, type);
    return plain == null || plain.isNull() ? null : plain.toString();
  }

  /** Null if the value does not fit, which spoils everything up to the nearest struct's field. */
  private @Nullable JsonNode convert(JsonNode node, DataType type) {
    if (node.isNull() || node.isMissingNode()) {
      return NULL;
    }
    if (!type.isNested()) {
      String text = leaf(node, type);
      return text == null ? null : Json.NODES.textNode(text);
    }
    if (type instanceof ArrayType ? !node.isArray() : !node.isObject()) {
      return null;
    }
    if (type instanceof StructType struct) {
      ObjectNode fields = Json.NODES.objectNode();
      for (int i = 0; i < struct.size(); i++) {
        fields.set(
            ExecutorSql.field(i),
            convert(node.path(struct.field(i).name()), struct.field(i).type()));
      }
      return fields;
    }
    ArrayNode items = Json.NODES.arrayNode();
    Iterator<String> keys = node.fieldNames();
    for (JsonNode member : node) {
      JsonNode item =
          convert(member, type instanceof MapType map ? map.value() : ((ArrayType) type).element());
      if (item == null) {
        return null;
      }
      items.add(
          type instanceof MapType
              ? Json.NODES
                  .objectNode()
                  .put(ExecutorSql.field(0), keys.next())
                  .set(ExecutorSql.field(1), item)
              : item);
    }
    return items;
  }

  private @Nullable String leaf(JsonNode node, DataType type) {
    String text = node.asText();
    if (type instanceof DecimalType decimal) {
      return Literals.parseDecimal(text.replace(",", ""))
          .flatMap(value -> Decimals.fit(value, decimal))
          .map(BigDecimal::toPlainString)
          .orElse(null);
    }
    Optional<?> value =
        switch ((Primitive) type) {
          case STRING -> Optional.of(node.isTextual() ? text : Json.text(withDoubles(node)));
          case BOOLEAN -> Optional.of(text).filter(unused -> node.isBoolean());
          case BYTE, SHORT, INT, LONG ->
              Literals.parseInteger(text, type).filter(unused -> node.isIntegralNumber());
          case FLOAT, DOUBLE ->
              Optional.of(text)
                  .filter(unused -> node.isNumber() || text.matches("NaN|[+-]INF|[+-]?Infinity"));
          case DATE -> Literals.parseDate(text).filter(unused -> node.isTextual());
          case TIMESTAMP ->
              node.isIntegralNumber() && Math.abs(node.doubleValue()) < 9e12
                  ? Optional.of(Instant.ofEpochSecond(node.longValue()))
                  : Literals.parseTimestamp(text, zone).filter(unused -> node.isTextual());
          case TIMESTAMP_NTZ ->
              Literals.parseTimestampNtz(text)
                  .filter(unused -> node.isTextual())
                  .map(DateTimeFormatter.ISO_LOCAL_DATE_TIME::format);
          case BINARY -> bytes(node);
          default -> Optional.empty();
        };
    return value.map(String::valueOf).orElse(null);
  }

  /** Spark copies a fraction inside a string field as a double. */
  private static JsonNode withDoubles(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.properties().forEach(member -> member.setValue(withDoubles(member.getValue())));
    } else if (node instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, withDoubles(array.get(i)));
      }
    }
    return node.isBigDecimal() ? Json.NODES.numberNode(node.doubleValue()) : node;
  }

  private static Optional<String> bytes(JsonNode node) {
    try {
      return Optional.ofNullable(node.binaryValue()).map(HexFormat.of()::formatHex);
    } catch (IOException malformed) {
      return Optional.empty();
    }
  }
}
