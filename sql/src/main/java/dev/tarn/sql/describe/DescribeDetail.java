package dev.tarn.sql.describe;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.guards.Guards;
import dev.tarn.operations.keys.AutoClustering;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.operations.lifecycle.OwnRules;
import dev.tarn.operations.locations.LocalPaths;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.features.Protocol;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.Snapshot;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;

/** DESCRIBE DETAIL: one row about a table's newest version. */
record DescribeDetail(RelationName name) implements Listing {
  private static final String COLUMNS =
      """
      format STRING, id STRING, name STRING, description STRING, location STRING,
      createdAt TIMESTAMP, lastModified TIMESTAMP, partitionColumns ARRAY<STRING>,
      clusteringColumns ARRAY<STRING>, numFiles BIGINT, sizeInBytes BIGINT,
      properties MAP<STRING, STRING>, minReaderVersion INT, minWriterVersion INT,
      tableFeatures ARRAY<STRING>, statistics MAP<STRING, BIGINT>, clusterByAuto BOOLEAN
      """;

  @Override
  public Rows rows(StatementContext context) {
    TableHandle table = name.table(context, Privilege.BROWSE);
    Snapshot snapshot = table.table().latest();
    TableMetadata metadata = snapshot.metadata();
    Protocol protocol = snapshot.protocol();
    Map<String, String> properties = new TreeMap<>(metadata.properties());
    properties.putAll(
        OwnRules.properties(context.operation().lakehouse().metastore(), table.entry(), metadata));
    return Report.of(COLUMNS)
        .add(
            "delta",
            metadata.id(),
            table.name() == null ? null : table.displayName(),
            metadata.description(),
            LocalPaths.url(table.location()),
            metadata.createdAt(),
            snapshot.timestamp(),
            metadata.partitionColumns(),
            TableLayout.keys(snapshot).stream().map(ColumnPath::toString).toList(),
            (long) snapshot.files().size(),
            snapshot.sizeInBytes(),
            properties,
            protocol.minReaderVersion(),
            protocol.minWriterVersion(),
            protocol.featureNames(),
            Guards.restricts(context.operation(), table) ? Map.of() : statistics(snapshot),
            AutoClustering.isOn(context.operation().lakehouse(), table))
        .rows();
  }

  private static Map<String, Long> statistics(Snapshot snapshot) {
    LongSummaryStatistics deleted =
        snapshot.files().stream()
            .filter(file -> file.deletionVector() != null)
            .mapToLong(DataFile::deletedRows)
            .summaryStatistics();
    return new TreeMap<>(
        Map.of(
            "numDeletionVectors",
            deleted.getCount(),
            "numRowsDeletedByDeletionVectors",
            deleted.getSum()));
  }
}
