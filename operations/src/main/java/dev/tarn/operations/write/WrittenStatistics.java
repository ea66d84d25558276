package dev.tarn.operations.write;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.Execution;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.FileSql;
import dev.tarn.operations.executor.Query;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.statistics.ColumnSummary;
import dev.tarn.storage.statistics.StatisticsColumns;
import dev.tarn.storage.statistics.StoredStatistics;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes a new file's statistics from what COPY reports about it. */
final class WrittenStatistics {
  private final Execution execution;
  private final TableMetadata metadata;
  private final List<Column> columns;

  /** {@code quoted} is the physical path, as COPY reports it and as SQL names it. */
  private record Column(ColumnPath path, String quoted, DataType type) {
    boolean hasBounds() {
      return !type.isNested() && type != Primitive.BINARY;
    }
  }

  WrittenStatistics(Execution execution, TableMetadata metadata, List<ColumnPath> clusteringKeys) {
    this.execution = execution;
    this.metadata = metadata;
    Map<ColumnPath, Field> fields = metadata.fieldsByPath();
    columns =
        StatisticsColumns.of(metadata, clusteringKeys).stream()
            .map(
                path ->
                    new Column(
                        path,
                        metadata.physicalPath(path).stream()
                            .map(ExecutorSql::identifier)
                            .collect(Collectors.joining(".")),
                        Objects.requireNonNull(fields.get(path)).type()))
            .toList();
  }

  StoredStatistics of(ParquetCopy.Output file) {
    Map<ColumnPath, ColumnSummary> summaries = new LinkedHashMap<>();
    Map<Column, Long> unbounded = new LinkedHashMap<>();
    for (Column column : columns) {
      Map<String, String> reported = file.columns().getOrDefault(column.quoted(), Map.of());
      String nullCount = reported.get("null_count");
      if (nullCount == null) {
        continue;
      }
      long nulls = Long.parseLong(nullCount);
      Object min = bound(reported.get("min"), column);
      Object max =
          bound("true".equals(reported.get("has_nan")) ? "nan" : reported.get("max"), column);
      summaries.put(column.path(), new ColumnSummary(min, max, nulls));
      if (column.hasBounds() && nulls < file.rows() && (min == null || max == null)) {
        unbounded.put(column, nulls);
      }
    }
    if (!unbounded.isEmpty()) {
      summaries.putAll(measure(file.path(), unbounded));
    }
    return StoredStatistics.of(metadata, file.rows(), summaries);
  }

  private static @Nullable Object bound(@Nullable String text, Column column) {
    return text == null ? null : ValueText.parse(text, column.type());
  }

  /** COPY gives no bounds if a row group is all NULL or all NaN, or for some long strings. */
  private Map<ColumnPath, ColumnSummary> measure(Path file, Map<Column, Long> nullCounts) {
    StringJoiner select = new StringJoiner(", ");
    List<Field> fields = new ArrayList<>();
    for (Column column : nullCounts.keySet()) {

      String value = "file." + column.quoted();
      for (String function : List.of("min", "max")) {
        select.add(function + "(" + value + ")");
        fields.add(new Field(function, column.type()));
      }
    }
    String sql =
        "SELECT %s FROM read_parquet(%s, hive_partitioning = false, can_have_nan = true) file"
            .formatted(select, FileSql.path(file));
    Iterator<@Nullable Object> bounds =
        execution.fetch(new Query(sql, new StructType(fields))).get(0).iterator();
    Map<ColumnPath, ColumnSummary> summaries = new LinkedHashMap<>();
    nullCounts.forEach(
        (column, nulls) ->
            summaries.put(column.path(), new ColumnSummary(bounds.next(), bounds.next(), nulls)));
    return summaries;
  }
}
