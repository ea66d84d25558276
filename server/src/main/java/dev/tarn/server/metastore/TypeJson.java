package dev.tarn.server.metastore;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Types in Spark's JSON, including those that a view may have and a table may not. */
public final class TypeJson {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_LONG_FOR_INTS);
  private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d\\d?), ?(\\d\\d?)\\)");

  private TypeJson() {}

  public static JsonNode of(DataType type) {
    ObjectNode json = JSON.createObjectNode();
    if (type instanceof ArrayType array) {
      json.put("type", "array").set("elementType", of(array.element()));
      return json.put("containsNull", array.containsNull());
    }
    if (type instanceof MapType map) {
      json.put("type", "map").set("keyType", of(map.key()));
      json.set("valueType", of(map.value()));
      return json.put("valueContainsNull", map.valueContainsNull());
    }
    if (type instanceof StructType struct) {
      ArrayNode fields = json.put("type", "struct").putArray("fields");
      struct.fields().forEach(field -> fields.add(of(field)));
      return json;
    }
    return TextNode.valueOf(
        type instanceof Primitive primitive ? name(primitive) : type.toString());
  }

  public static JsonNode of(Field field) {
    ObjectNode json = JSON.createObjectNode().put("name", field.name());
    json.set("type", of(field.type()));
    return json.put("nullable", field.nullable())
        .set("metadata", JSON.valueToTree(field.metadata()));
  }

  static DataType type(JsonNode json) {
    return switch (json.isTextual() ? "" : json.required("type").asText()) {
      case "array" ->
          new ArrayType(
              type(json.required("elementType")), json.required("containsNull").asBoolean());
      case "map" ->
          new MapType(
              type(json.required("keyType")),
              type(json.required("valueType")),
              json.required("valueContainsNull").asBoolean());
      case "struct" ->
          new StructType(json.required("fields").valueStream().map(TypeJson::field).toList());
      default -> named(json.asText());
    };
  }

  private static Field field(JsonNode json) {
    return new Field(
        json.required("name").asText(),
        type(json.required("type")),
        json.required("nullable").asBoolean(),
        JSON.convertValue(json.required("metadata"), new TypeReference<Map<String, Object>>() {}));
  }

  private static DataType named(String name) {
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      return new DecimalType(
          Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    return Stream.of(Primitive.values())
        .filter(primitive -> name(primitive).equals(name))
        .findAny()
        .orElseThrow(() -> GeneralError.UNSUPPORTED_FEATURE.with("Unknown type '" + name + "'."));
  }

  private static String name(Primitive primitive) {
    return switch (primitive) {
      case BYTE -> "byte";
      case SHORT -> "short";
      case INT -> "integer";
      case LONG -> "long";
      default -> primitive.toString();
    };
  }
}
