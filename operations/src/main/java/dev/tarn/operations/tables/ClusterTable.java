package dev.tarn.operations.tables;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.layout.FillStatistics;
import dev.tarn.storage.schema.TableMetadata;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Changes a table's clustering keys, or with none ends its clustering. No data is rewritten. */
public final class ClusterTable {
  private ClusterTable() {}

  public static void run(OperationContext context, TableHandle table, List<ColumnPath> keys) {
    AlterTable.commit(
        context,
        table,
        "CLUSTER BY",
        Map.of(
            "oldClusteringColumns", listed(table.table().latest().clusteringKeys()),
            "newClusteringColumns", listed(keys)),
        transaction -> {
          TableMetadata metadata = transaction.metadata();
          if (!metadata.partitionColumns().isEmpty()) {
            throw TableError.DELTA_ALTER_TABLE_CLUSTER_BY_ON_PARTITIONED_TABLE_NOT_ALLOWED.with(
                table.displayName() + " is partitioned, so it cannot have clustering keys.");
          }
          transaction.clusterBy(LayoutRules.clusteringKeys(metadata, keys));
        });
    FillStatistics.forKeys(context, table);
  }

  private static String listed(List<ColumnPath> keys) {
    return keys.stream().map(ColumnPath::toString).collect(Collectors.joining(","));
  }
}
