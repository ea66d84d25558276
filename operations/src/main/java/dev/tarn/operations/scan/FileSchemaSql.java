package dev.tarn.operations.scan;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.NestedSql;
import dev.tarn.storage.schema.ColumnMapping;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Tells the executor which columns and fields to take from each file, and in which types. What a
 * file lacks reads as NULL, and narrower types are widened.
 *
 * @param localTimestamps whether the files hold instants without marking them so, as INT96 does;
 *     the executor would take those to be in the session's zone
 */
record FileSchemaSql(ColumnMapping mapping, boolean localTimestamps) {
  /** The value of {@code read_parquet}'s option {@code schema}, for columns by their new names. */
  String option(Map<String, Field> columns) {
    StringJoiner entries = new StringJoiner(", ", "MAP {", "}");
    columns.forEach((name, field) -> entries.add(entry(key(field), name, field.type())));
    return entries.toString();
  }

  /** The column as a query must have it, from the column as it was read. */
  String convert(String sql, DataType type) {
    return convert(sql, type, false);
  }

  private String key(Field field) {
    return mapping == ColumnMapping.ID
        ? Integer.toString(mapping.fieldId(field).orElse(-1))
        : ExecutorSql.string(mapping.physicalName(field));
  }

  private String entry(String key, String name, DataType type) {
    return "%s: {name: '%s', type: %s, default_value: NULL, children: %s}"
        .formatted(key, name, ExecutorSql.string(typeRead(type, false)), children(type));
  }

  private String children(DataType type) {
    if (!NestedSql.holdsStruct(type) || isMatchedByTypeNames(type)) {
      return "NULL";
    }
    StringJoiner entries = new StringJoiner(", ", "MAP {", "}");
    if (type instanceof ArrayType array) {
      entries.add(entry("'list'", "element", array.element()));
    } else if (type instanceof MapType map) {
      entries.add(entry("'key'", "key", map.key())).add(entry("'value'", "value", map.value()));
    } else {
      StructType struct = (StructType) type;
      for (int i = 0; i < struct.size(); i++) {
        entries.add(entry(key(struct.field(i)), ExecutorSql.field(i), struct.field(i).type()));
      }
    }
    return entries.toString();
  }

  /** Elements, keys and values have no field ids, so all below them goes by physical name. */
  private boolean isMatchedByTypeNames(DataType type) {
    return mapping == ColumnMapping.ID && (type instanceof ArrayType || type instanceof MapType);
  }

  private String fieldName(StructType struct, int position, boolean physical) {
    return physical ? mapping.physicalName(struct.field(position)) : ExecutorSql.field(position);
  }

  private String typeRead(DataType type, boolean physical) {
    boolean inside = physical || isMatchedByTypeNames(type);
    if (type instanceof ArrayType array) {
      return typeRead(array.element(), inside) + "[]";
    }
    if (type instanceof MapType map) {
      return "MAP(" + typeRead(map.key(), inside) + ", " + typeRead(map.value(), inside) + ")";
    }
    if (type instanceof StructType struct) {
      StringJoiner fields = new StringJoiner(", ", "STRUCT(", ")");
      for (int i = 0; i < struct.size(); i++) {
        String name = ExecutorSql.identifier(fieldName(struct, i, physical));
        fields.add(name + " " + typeRead(struct.field(i).type(), physical));
      }
      return fields.toString();
    }
    return ExecutorSql.type(
        localTimestamps && type == Primitive.TIMESTAMP ? Primitive.TIMESTAMP_NTZ : type);
  }

  private String convert(String sql, DataType type, boolean physical) {
    if (isReadAsWanted(type, physical)) {
      return sql;
    }
    boolean inside = physical || isMatchedByTypeNames(type);
    if (type instanceof ArrayType array) {
      return NestedSql.eachElement(sql, element -> convert(element, array.element(), inside));
    }
    if (type instanceof MapType map) {
      return NestedSql.eachEntry(
          sql,
          key -> convert(key, map.key(), inside),
          value -> convert(value, map.value(), inside));
    }
    if (type instanceof StructType struct) {
      Map<String, String> fields = new LinkedHashMap<>();
      for (int i = 0; i < struct.size(); i++) {
        String value = NestedSql.field(sql, fieldName(struct, i, physical));
        fields.put(ExecutorSql.field(i), convert(value, struct.field(i).type(), physical));
      }
      return NestedSql.repack(sql, fields);
    }
    return "make_timestamptz(epoch_us(" + sql + "))";
  }

  private boolean isReadAsWanted(DataType type, boolean physical) {
    FileSchemaSql plain = new FileSchemaSql(ColumnMapping.NONE, false);
    return typeRead(type, physical).equals(plain.typeRead(type, false));
  }
}
