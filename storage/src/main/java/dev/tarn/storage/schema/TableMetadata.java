package dev.tarn.storage.schema;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A table's definition, as its log holds it.
 *
 * @param partitionColumns logical names
 */
public record TableMetadata(
    String id,
    @Nullable String name,
    @Nullable String description,
    StructType schema,
    List<String> partitionColumns,
    Map<String, String> properties,
    @Nullable Instant createdAt) {
  public TableMetadata {
    partitionColumns = List.copyOf(partitionColumns);
    properties = Collections.unmodifiableMap(new TreeMap<>(properties));
  }

  /** The definition of a new table; its first commit sets the time of creation. */
  public static TableMetadata of(StructType schema) {
    return new TableMetadata(
        UUID.randomUUID().toString(), null, null, schema, List.of(), Map.of(), null);
  }

  public TableMetadata withIdentity(String newId, @Nullable Instant newCreatedAt) {
    return new TableMetadata(
        newId, name, description, schema, partitionColumns, properties, newCreatedAt);
  }

  public TableMetadata withDescription(@Nullable String text) {
    return new TableMetadata(id, name, text, schema, partitionColumns, properties, createdAt);
  }

  public TableMetadata withSchema(StructType columns) {
    return new TableMetadata(
        id, name, description, columns, partitionColumns, properties, createdAt);
  }

  public TableMetadata withPartitionColumns(List<String> columns) {
    return new TableMetadata(id, name, description, schema, columns, properties, createdAt);
  }

  /** Replaces all properties. */
  public TableMetadata withProperties(Map<String, String> all) {
    return new TableMetadata(id, name, description, schema, partitionColumns, all, createdAt);
  }

  /** Sets one property; null removes it. */
  public TableMetadata withProperty(String key, @Nullable String value) {
    Map<String, String> changed = new HashMap<>(properties);
    if (value == null) {
      changed.remove(key);
    } else {
      changed.put(key, value);
    }
    return withProperties(changed);
  }

  public boolean isEnabled(String property) {
    return Boolean.parseBoolean(properties.get(property));
  }

  public ColumnMapping columnMapping() {
    return ColumnMapping.of(properties);
  }

  public List<Field> partitionFields() {
    return partitionColumns.stream().map(column -> schema.field(schema.indexOf(column))).toList();
  }

  /** Every column and struct field, parents first. What lies in arrays and maps has no path. */
  public Map<ColumnPath, Field> fieldsByPath() {
    Map<ColumnPath, Field> fields = new LinkedHashMap<>();
    collect(schema, ColumnPath.of(), fields);
    return fields;
  }

  private static void collect(StructType struct, ColumnPath parent, Map<ColumnPath, Field> into) {
    for (Field field : struct.fields()) {
      ColumnPath path = parent.child(field.name());
      into.put(path, field);
      if (field.type() instanceof StructType nested) {
        collect(nested, path, into);
      }
    }
  }

  /** The names under which data files and statistics hold a column. */
  public List<String> physicalPath(ColumnPath column) {
    List<String> physical = new ArrayList<>();
    DataType type = schema;
    for (String part : column.parts()) {
      if (!(type instanceof StructType struct) || struct.indexOf(part) < 0) {
        throw GeneralError.UNRESOLVED_COLUMN.with("The table has no column " + column + ".");
      }
      Field field = struct.field(struct.indexOf(part));
      physical.add(columnMapping().physicalName(field));
      type = field.type();
    }
    return List.copyOf(physical);
  }

  /** The column that has these physical names, unless it was dropped. */
  public Optional<ColumnPath> logicalPath(List<String> physical) {
    return fieldsByPath().keySet().stream()
        .filter(path -> path.parts().size() == physical.size())
        .filter(path -> physicalPath(path).equals(physical))
        .findFirst();
  }
}
