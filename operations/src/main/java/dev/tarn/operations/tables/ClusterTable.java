package dev.tarn.operations.tables;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.keys.AutoClustering;
import dev.tarn.operations.keys.RecommendKeys;
import dev.tarn.operations.layout.FillStatistics;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.operations.statistics.AnalyzeTable;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.statistics.StatisticsColumns;
import dev.tarn.storage.table.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Changes a table's clustering keys, or with none ends its clustering. No data is rewritten. */
public final class ClusterTable {
  private ClusterTable() {}

  public static void run(OperationContext context, TableHandle table, List<ColumnPath> keys) {
    AlterTable.commit(
        context,
        table,
        "CLUSTER BY",
        Map.of(
            "oldClusteringColumns", listed(TableLayout.keys(table.table().latest())),
            "newClusteringColumns", listed(keys)),
        transaction -> {
          requireUnpartitioned(table, transaction.metadata());
          TableMetadata metadata = withCuts(context, table, transaction.snapshot(), keys);
          List<ColumnPath> checked = LayoutRules.clusteringKeys(metadata, keys);
          if (!metadata.equals(transaction.metadata())) {
            transaction.updateMetadata(metadata);
          }
          transaction.clusterBy(checked);
        });
    AutoClustering.endDefault(context, table);
    FillStatistics.forKeys(context, table);
  }

  /** Keys that a dry run recommended get its cuts, and the keys that the table has keep theirs. */
  private static TableMetadata withCuts(
      OperationContext context, TableHandle table, Snapshot snapshot, List<ColumnPath> keys) {
    TableMetadata plain = AutoClustering.without(snapshot.metadata());
    List<ColumnPath> columns =
        keys.stream().map(key -> ColumnRules.resolve(plain, key.parts())).toList();
    return RecommendKeys.adviceFor(context, table, columns)
        .map(
            advice ->
                StatisticsColumns.including(
                        plain, AnalyzeTable.mayGetFileStatistics(plain, columns))
                    .withProperty(TableLayout.CUTS, advice.cuts()))
        .orElseGet(
            () ->
                plain.withProperty(
                    TableLayout.CUTS,
                    columns.equals(TableLayout.keys(snapshot))
                        ? snapshot.properties().get(TableLayout.CUTS)
                        : null));
  }

  public static void requireUnpartitioned(TableHandle table, TableMetadata metadata) {
    if (!metadata.partitionColumns().isEmpty()) {
      throw TableError.DELTA_ALTER_TABLE_CLUSTER_BY_ON_PARTITIONED_TABLE_NOT_ALLOWED.with(
          table.displayName() + " is partitioned, so it cannot have clustering keys.");
    }
  }

  private static String listed(List<ColumnPath> keys) {
    return Objects.toString(TableLayout.listed(keys), "");
  }
}
