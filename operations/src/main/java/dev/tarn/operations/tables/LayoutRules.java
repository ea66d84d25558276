package dev.tarn.operations.tables;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import dev.tarn.storage.statistics.StatisticsColumns;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Which columns may cluster or partition a table. */
public final class LayoutRules {
  static final int MAX_KEYS = 4;

  private LayoutRules() {}

  /** The keys in the table's own spelling, if it can be clustered by them. */
  public static List<ColumnPath> clusteringKeys(TableMetadata metadata, List<ColumnPath> asked) {
    if (asked.size() > MAX_KEYS) {
      throw TableError.DELTA_CLUSTER_BY_INVALID_NUM_COLUMNS.with(
          "CLUSTER BY takes at most %d columns, not %d.".formatted(MAX_KEYS, asked.size()));
    }
    List<ColumnPath> keys =
        asked.stream().map(key -> ColumnRules.resolve(metadata, key.parts())).toList();
    requireDistinct(keys, "CLUSTER BY");
    Map<ColumnPath, Field> fields = metadata.fieldsByPath();
    List<ColumnPath> withStatistics = StatisticsColumns.of(metadata, List.of());
    for (ColumnPath key : keys) {
      DataType type = Objects.requireNonNull(fields.get(key)).type();
      if (!TableLayout.canBeKey(type)) {
        throw TableError.DELTA_CLUSTERING_COLUMNS_DATATYPE_NOT_SUPPORTED.with(
            "%s has the type %s. A clustering key is a number, string, date or timestamp."
                .formatted(Names.quote(key.parts()), type));
      }
      if (!withStatistics.contains(key)) {
        throw TableError.DELTA_CLUSTERING_COLUMN_MISSING_STATS.with(
            "The clustering key %s gets no statistics. Name it in %s, or raise %s."
                .formatted(
                    Names.quote(key.parts()),
                    TableProperties.STATISTICS_COLUMNS,
                    TableProperties.INDEXED_COLUMNS));
      }
    }
    return keys;
  }

  /** The columns in the table's own spelling, if it can be partitioned by them. */
  public static List<String> partitionColumns(TableMetadata metadata) {
    List<String> columns = new ArrayList<>();
    for (String asked : metadata.partitionColumns()) {
      String name = ColumnRules.resolve(metadata, List.of(asked)).parts().get(0);
      Field column = metadata.schema().field(metadata.schema().indexOf(name));
      if (column.type().isNested()) {
        throw TableError.DELTA_INVALID_PARTITION_COLUMN_TYPE.with(
            "%s has the type %s, which cannot partition a table."
                .formatted(Names.quote(name), column.type()));
      }
      if (column.metadata().containsKey(ColumnKeys.IDENTITY_START)) {
        throw TableError.DELTA_IDENTITY_COLUMNS_PARTITION_NOT_SUPPORTED.with(
            "The identity column %s cannot partition a table.".formatted(Names.quote(name)));
      }
      columns.add(name);
    }
    requireDistinct(columns, "PARTITIONED BY");
    if (columns.size() == metadata.schema().size()) {
      throw TableError.DELTA_CANNOT_USE_ALL_COLUMNS_FOR_PARTITION.with(
          "A table needs at least one column that is not a partition column.");
    }
    return columns;
  }

  static void requireDistinct(List<?> columns, String clause) {
    Set<Object> seen = new HashSet<>();
    for (Object column : columns) {
      if (!seen.add(column)) {
        throw GeneralError.COLUMN_ALREADY_EXISTS.with(
            "%s names the column %s twice.".formatted(clause, column));
      }
    }
  }
}
