package dev.tarn.storage.index;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.statistics.StatisticsColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * An index, which the log holds as the property {@code tarn.index.<name>} with its column's name.
 *
 * @param physicalName with the type's family, all that its filters depend on
 */
public record TableIndex(String name, ColumnPath column, String physicalName, DataType type) {
  public static final String PREFIX = "tarn.index.";

  /** Each index's column as its property spells it, by name; whether or not it can be used. */
  public static Map<String, String> declared(TableMetadata metadata) {
    Map<String, String> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    metadata
        .properties()
        .forEach(
            (key, column) -> {
              if (key.startsWith(PREFIX)) {
                columns.putIfAbsent(key.substring(PREFIX.length()), column);
              }
            });
    return columns;
  }

  /** The indexes that can be used. Another engine may have dropped or renamed a column. */
  public static List<TableIndex> all(TableMetadata metadata) {
    List<TableIndex> indexes = new ArrayList<>();
    declared(metadata)
        .forEach(
            (name, text) -> {
              List<ColumnPath> columns = StatisticsColumns.parse(text);
              if (columns.size() == 1) {
                of(metadata, name, columns.get(0)).ifPresent(indexes::add);
              }
            });
    return indexes;
  }

  /** Empty if the column is missing, is a partition column, or has a type without a hash. */
  public static Optional<TableIndex> of(TableMetadata metadata, String name, ColumnPath asked) {
    ColumnPath column = ColumnPath.of();
    DataType type = metadata.schema();
    for (String part : asked.parts()) {
      if (!(type instanceof StructType struct) || struct.indexOf(part) < 0) {
        return Optional.empty();
      }
      Field field = struct.field(struct.indexOf(part));
      if (column.parts().isEmpty() && metadata.partitionFields().contains(field)) {
        return Optional.empty();
      }
      column = column.child(field.name());
      type = field.type();
    }
    return ValueFamily.of(type).isEmpty()
        ? Optional.empty()
        : Optional.of(
            new TableIndex(name, column, Names.quote(metadata.physicalPath(column)), type));
  }

  public ValueFamily family() {
    return ValueFamily.of(type).orElseThrow();
  }
}
