package dev.tarn.storage.statistics;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.storage.schema.PartitionValues;
import dev.tarn.storage.schema.TableMetadata;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Resolves logical columns to stored statistics and partition values, for one table definition. */
public final class StatisticsSchema {
  private final Map<ColumnPath, StoredColumn> stored = new HashMap<>();
  private final Map<ColumnPath, PartitionColumn> partitions = new HashMap<>();

  /** Many files share a partition value, so each spelling is parsed once. */
  private record PartitionColumn(String key, DataType type, Map<String, ColumnRange> parsed) {
    ColumnRange range(Map<String, @Nullable String> values) {
      String text = values.containsKey(key) ? values.get(key) : ignoringCase(values);
      return text == null
          ? ColumnRange.ALL_NULL
          : parsed.computeIfAbsent(text, any -> ColumnRange.only(PartitionValues.parse(any, type)));
    }

    private @Nullable String ignoringCase(Map<String, @Nullable String> values) {
      return values.keySet().stream()
          .filter(key::equalsIgnoreCase)
          .findAny()
          .map(values::get)
          .orElse(null);
    }
  }

  public StatisticsSchema(TableMetadata metadata) {
    metadata
        .fieldsByPath()
        .forEach(
            (path, field) ->
                stored.put(
                    path,
                    new StoredColumn(metadata.physicalPath(path), field.type(), wasFloat(field))));
    for (Field field : metadata.partitionFields()) {
      partitions.put(
          ColumnPath.of(field.name()),
          new PartitionColumn(
              metadata.columnMapping().physicalName(field),
              field.type(),
              new ConcurrentHashMap<>()));
    }
  }

  private static boolean wasFloat(Field field) {
    return field.metadata().get("delta.typeChanges") instanceof List<?> changes
        && changes.stream()
            .anyMatch(
                change -> change instanceof Map<?, ?> map && "float".equals(map.get("fromType")));
  }

  public FileStatistics of(
      StoredStatistics statistics,
      Map<String, @Nullable String> partitionValues,
      long deletedRows) {
    return new FileStatistics(this, statistics, partitionValues, deletedRows);
  }

  @Nullable StoredColumn stored(ColumnPath column) {
    return stored.get(column);
  }

  /** Null unless the column is a partition column. */
  @Nullable ColumnRange partition(ColumnPath column, Map<String, @Nullable String> values) {
    PartitionColumn partition = partitions.isEmpty() ? null : partitions.get(column);
    return partition == null ? null : partition.range(values);
  }
}
