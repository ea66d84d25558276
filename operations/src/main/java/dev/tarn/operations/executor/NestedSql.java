package dev.tarn.operations.executor;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expressions that take arrays, maps and structs apart and build them again. */
public final class NestedSql {
  /** The variables' names must differ between lambdas that lie in one another. */
  private static final Pattern VARIABLE = Pattern.compile("^(?:map_values\\()?item(\\d+)");

  private NestedSql() {}

  public static String field(String struct, String name) {
    return struct + "[" + ExecutorSql.string(name) + "]";
  }

  public static String field(String struct, int position) {
    return field(struct, ExecutorSql.field(position));
  }

  public static String pack(Map<String, String> fields) {
    StringJoiner entries = new StringJoiner(", ", "struct_pack(", ")");
    fields.forEach((name, value) -> entries.add(ExecutorSql.identifier(name) + " := " + value));
    return entries.toString();
  }

  /** A struct of these fields, or NULL where the original is NULL. */
  public static String repack(String original, Map<String, String> fields) {
    return "(CASE WHEN " + original + " IS NOT NULL THEN " + pack(fields) + " END)";
  }

  public static String eachElement(String array, UnaryOperator<String> change) {
    return eachOf(array, variableInside(array), change);
  }

  public static String eachEntry(
      String map, UnaryOperator<String> key, UnaryOperator<String> value) {
    return "map_from_entries("
        + eachOf(
            "map_entries(" + map + ")",
            variableInside(map),
            entry ->
                "{'key': %s, 'value': %s}"
                    .formatted(key.apply(field(entry, "key")), value.apply(field(entry, "value"))))
        + ")";
  }

  /** The same value, with the fields of its structs at every depth under other names. */
  public static String renameFields(String sql, DataType type, FieldNames from, FieldNames to) {
    if (!holdsStruct(type)) {
      return sql;
    }
    if (type instanceof ArrayType array) {
      return eachElement(sql, element -> renameFields(element, array.element(), from, to));
    }
    if (type instanceof MapType map) {
      return eachEntry(
          sql,
          key -> renameFields(key, map.key(), from, to),
          value -> renameFields(value, map.value(), from, to));
    }
    Map<String, String> fields = new LinkedHashMap<>();
    for (Field field : ((StructType) type).fields()) {
      int position = fields.size();
      String value = field(sql, from.of(field, position));
      fields.put(to.of(field, position), renameFields(value, field.type(), from, to));
    }
    return repack(sql, fields);
  }

  public static boolean holdsStruct(DataType type) {
    return type instanceof StructType
        || (type instanceof ArrayType array && holdsStruct(array.element()))
        || (type instanceof MapType map && (holdsStruct(map.key()) || holdsStruct(map.value())));
  }

  /** A way to name the fields of structs. */
  @FunctionalInterface
  public interface FieldNames {
    /** As everywhere inside the executor. */
    FieldNames POSITIONAL = (field, position) -> ExecutorSql.field(position);

    /** As the type itself names them. */
    FieldNames DECLARED = (field, position) -> field.name();

    String of(Field field, int position);
  }

  private static String eachOf(String list, String variable, UnaryOperator<String> change) {
    return "list_transform(" + list + ", lambda " + variable + ": " + change.apply(variable) + ")";
  }

  private static String variableInside(String sql) {
    Matcher outer = VARIABLE.matcher(sql);
    return "item" + (outer.find() ? Integer.parseInt(outer.group(1)) + 1 : 0);
  }
}
