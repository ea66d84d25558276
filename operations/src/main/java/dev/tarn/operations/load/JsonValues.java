package dev.tarn.operations.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.ExecutorSql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The types of JSON values, and the SQL that reads them. A "structure" is the executor's summary of
 * all the values in one place: objects and arrays as such, and a name for each other kind.
 */
final class JsonValues {
  private static final String NUMBER = "-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?|NaN|-?Infinity";
  private static final int EXACT_DIGITS = 15;

  private final ReadOptions options;
  private final Spellings spellings;

  JsonValues(ReadOptions options) {
    this.options = options;
    spellings = new Spellings(options, ",");
  }

  static StructType fields(JsonNode structure) {
    List<Field> fields = new ArrayList<>();
    Map<String, String> seen = new HashMap<>();
    for (Map.Entry<String, JsonNode> member : structure.properties()) {
      String twin = seen.put(Names.fold(member.getKey()), member.getKey());
      if (twin != null) {
        throw GeneralError.COLUMN_ALREADY_EXISTS.with(
            "The JSON keys %s and %s differ only in case, and so name one column."
                .formatted(Names.quote(twin), Names.quote(member.getKey())));
      }
      fields.add(new Field(member.getKey(), type(member.getValue())));
    }
    return new StructType(fields);
  }

  static String pointer(String key) {
    return ExecutorSql.string("/" + key.replace("~", "~0").replace("/", "~1"));
  }

  /** A top-level key, whose cell is a string's content or any other value's JSON. */
  TextColumn column(String name, String cell, JsonNode structure) {
    DataType declared = options.declaredType(name);
    DataType type = declared == null ? type(structure) : declared;
    if (options.schema() == null) {
      type = withFoundFields(type, structure);
    }
    if (declared == null && structure.asText().equals("JSON")) {
      // Values of several kinds: numbers, some perhaps in quotes, or else any JSON as text.
      List<Spelling> mixed =
          List.of(
              Spelling.cast(Primitive.LONG, "-?(0|[1-9]\\d{0,17})"),
              Spelling.cast(Primitive.DOUBLE, "-?(0|[1-9]\\d{0,14})(\\.\\d+)?([eE][-+]?\\d\\d?)?"),
              Spelling.TEXT);
      return new TextColumn(name, cell, false, mixed);
    }
    return new TextColumn(name, cell, true, candidates(name, type, declared == null, structure));
  }

  /** A hint drops no key: it is for the table to refuse or adopt those that it does not know. */
  private static DataType withFoundFields(DataType type, JsonNode structure) {
    if (type instanceof ArrayType array) {
      return new ArrayType(withFoundFields(array.element(), structure.path(0)));
    }
    if (type instanceof MapType map) {
      DataType value = map.value();
      for (JsonNode member : structure) {
        value = withFoundFields(value, member);
      }
      return new MapType(map.key(), value);
    }
    if (!(type instanceof StructType struct)) {
      return type;
    }
    List<Field> fields = new ArrayList<>();
    for (Field field : struct.fields()) {
      JsonNode member = structure.path(key(structure, field.name()));
      fields.add(new Field(field.name(), withFoundFields(field.type(), member)));
    }
    fields(structure).fields().stream()
        .filter(it -> struct.indexOf(it.name()) < 0)
        .forEach(fields::add);
    return new StructType(fields);
  }

  private List<Spelling> candidates(
      String name, DataType type, boolean inferred, JsonNode structure) {
    List<Spelling> candidates;
    if (type.isNested()) {
      candidates =
          List.of(
              Spelling.of(
                  type,
                  Spelling.ANYTHING,
                  text -> {
                    String json = "TRY_CAST(" + text + " AS JSON)";
                    return "CASE WHEN %s THEN %s END"
                        .formatted(fits(json, type, structure, 0), value(json, type, structure, 0));
                  }));
    } else if (inferred && type.isNumeric()) {
      candidates =
          List.of(
              Spelling.cast(Primitive.LONG, "-?\\d+"),
              Spelling.cast(new DecimalType(38, 0), "-?\\d+"),
              leaf(Primitive.DOUBLE, structure));
    } else if (type.isDatetime()) {
      candidates = spellings.declared(name, type);
    } else {
      candidates = List.of(leaf(type, structure));
    }
    return candidates;
  }

  private static DataType type(JsonNode structure) {
    if (structure.isObject()) {
      return structure.isEmpty() ? Primitive.STRING : fields(structure);
    }
    if (structure.isArray()) {
      return new ArrayType(type(structure.path(0)));
    }
    return switch (structure.asText()) {
      case "BOOLEAN" -> Primitive.BOOLEAN;
      case "BIGINT", "UBIGINT", "HUGEINT" -> Primitive.LONG;
      case "DOUBLE" -> Primitive.DOUBLE;
      default -> Primitive.STRING;
    };
  }

  private Spelling leaf(DataType type, JsonNode structure) {
    if (type instanceof DecimalType decimal
        && decimal.precision() > EXACT_DIGITS
        && structure.asText().equals("DOUBLE")) {
      // The executor parses a fraction as a double, so that further digits may have changed.
      return Spelling.cast(type, "-?\\d+|-?(0\\.0*)?[\\d.]{1,16}(\\.0)?([eE][-+]?\\d+)?");
    }
    if (type.isNumeric()) {
      return Spelling.of(type, NUMBER, text -> NumberSpellings.convert(text, type));
    }
    if (type == Primitive.BINARY) {
      return Spelling.of(type, Spelling.ANYTHING, text -> "TRY(from_base64(" + text + "))");
    }
    return spellings.declared("value", type).get(0);
  }

  private String value(String json, DataType type, JsonNode structure, int depth) {
    String item = "item" + depth;
    String sql;
    if (type instanceof ArrayType array) {
      sql =
          "list_transform(json_extract(%s, '$[*]'), lambda %s: %s)"
              .formatted(json, item, value(item, array.element(), structure.path(0), depth + 1));
    } else if (type instanceof MapType map) {
      sql =
          "map(list_transform(json_keys(%s), lambda %s: %s), %s)"
              .formatted(
                  json,
                  item,
                  leaf(map.key(), structure).value(item),
                  "list_transform(json_extract(%s, '$.*'), lambda %s: %s)"
                      .formatted(
                          json, item, value(item, map.value(), anyMember(structure), depth + 1)));
    } else if (type instanceof StructType struct) {
      StringJoiner fields = new StringJoiner(", ", "struct_pack(", ")");
      for (int i = 0; i < struct.size(); i++) {
        String key = key(structure, struct.field(i).name());
        String member = "json_extract(" + json + ", " + pointer(key) + ")";
        fields.add(
            ExecutorSql.field(i)
                + " := "
                + value(member, struct.field(i).type(), structure.path(key), depth));
      }
      sql = fields.toString();
    } else {
      return leaf(type, structure).value("json_extract_string(" + json + ", '$')");
    }
    return "CASE WHEN json_type(%s) = '%s' THEN %s END".formatted(json, kind(type), sql);
  }

  /** Whether {@link #value} keeps all that the JSON holds. */
  private String fits(String json, DataType type, JsonNode structure, int depth) {
    String item = "item" + depth;
    String every = "len(list_filter(%s, lambda " + item + ": NOT (%s))) = 0";
    StringJoiner checks = new StringJoiner(" AND ");
    if (type.isNested()) {
      checks.add("json_type(%s) = '%s'".formatted(json, kind(type)));
    }
    if (type instanceof ArrayType array) {
      checks.add(
          every.formatted(
              "json_extract(" + json + ", '$[*]')",
              fits(item, array.element(), structure.path(0), depth + 1)));
    } else if (type instanceof MapType map) {
      checks.add(
          every.formatted(
              "json_keys(" + json + ")", leaf(map.key(), structure).value(item) + " IS NOT NULL"));
      checks.add(
          every.formatted(
              "json_extract(" + json + ", '$.*')",
              fits(item, map.value(), anyMember(structure), depth + 1)));
    } else if (type instanceof StructType struct) {
      for (Field field : struct.fields()) {
        String key = key(structure, field.name());
        String member = "json_extract(" + json + ", " + pointer(key) + ")";
        checks.add(fits(member, field.type(), structure.path(key), depth));
      }
    } else {
      checks.add(value(json, type, structure, depth) + " IS NOT NULL");
    }
    return "(coalesce(json_type(%s), 'NULL') = 'NULL' OR (%s))".formatted(json, checks);
  }

  private static String kind(DataType nested) {
    return nested instanceof ArrayType ? "ARRAY" : "OBJECT";
  }

  private static JsonNode anyMember(JsonNode structure) {
    return structure.valueStream().findFirst().orElse(structure);
  }

  /** The key as the file spells it. */
  private static String key(JsonNode structure, String field) {
    return structure
        .propertyStream()
        .map(Map.Entry::getKey)
        .filter(field::equalsIgnoreCase)
        .findAny()
        .orElse(field);
  }
}
