package dev.tarn.operations.tables;

import dev.tarn.model.names.Names;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.storage.features.TableFeature;
import dev.tarn.storage.features.TableFeatures;
import dev.tarn.storage.schema.ColumnMapping;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import dev.tarn.storage.table.Snapshot;
import java.util.Map;
import java.util.Optional;

/** Checks a whole definition, and completes it with what follows from it. */
public final class DefinitionRules {
  private DefinitionRules() {}

  /** The spec with its properties merged, and its names in the columns' own spelling. */
  static TableSpec forNewTable(OperationContext context, TableSpec spec) {
    Map<String, String> given = PropertyRules.checked(spec.properties());
    TableMetadata metadata = withMappingIfNeeded(PropertyRules.merge(spec.metadata(), given), true);
    ColumnRules.checkNames(metadata);
    metadata.schema().fields().forEach(ColumnRules::checkType);
    TableProperties.validate(metadata);
    PropertyRules.checkColumnLists(metadata, given.keySet());
    if (!spec.clusteringKeys().isEmpty() && !metadata.partitionColumns().isEmpty()) {
      throw TableError.DELTA_CLUSTER_BY_WITH_PARTITIONED_BY.with(
          "A table cannot have both CLUSTER BY and PARTITIONED BY.");
    }
    metadata = metadata.withPartitionColumns(LayoutRules.partitionColumns(metadata));
    metadata = metadata.withSchema(KeyRules.withPrimaryKeyNotNull(metadata.schema(), spec.keys()));
    StoredExpressions.check(context, metadata);
    return spec.withMetadata(metadata)
        .withProperties(Map.of())
        .withClusteringKeys(LayoutRules.clusteringKeys(metadata, spec.clusteringKeys()));
  }

  /**
   * The definition to commit for a table that gains columns or changes their types. A table with
   * outside writers must already have every feature that those need.
   */
  public static TableMetadata forNewColumns(
      TableHandle table, Snapshot current, TableMetadata wanted) {
    ColumnRules.checkNames(wanted);
    wanted.schema().fields().stream()
        .filter(column -> !current.schema().fields().contains(column))
        .forEach(ColumnRules::checkType);
    if (!table.isOurs()
        && TableFeatures.usedBy(wanted).contains(TableFeature.TIMESTAMP_NTZ)
        && !current.protocol().supports(TableFeature.TIMESTAMP_NTZ)) {
      throw TableError.DELTA_FEATURES_REQUIRE_MANUAL_ENABLEMENT.with(
          "TIMESTAMP_NTZ would raise the protocol of %s, which may shut out its other clients. To do so, set the table property 'delta.feature.timestampNtz' to 'supported'."
              .formatted(table.displayName()));
    }
    return withMappingIfNeeded(wanted, table.isOurs());
  }

  private static TableMetadata withMappingIfNeeded(TableMetadata metadata, boolean mayTurnOn) {
    Optional<String> name = ColumnRules.nameThatNeedsMapping(metadata.schema());
    if (name.isEmpty() || metadata.columnMapping() != ColumnMapping.NONE) {
      return metadata;
    }
    if (!mayTurnOn || metadata.properties().containsKey(ColumnMapping.MODE)) {
      throw TableError.DELTA_INVALID_CHARACTERS_IN_COLUMN_NAMES.with(
          "The name %s has a space or one of ,;{}()=, which needs the table property '%s' = 'name'."
              .formatted(Names.quote(name.get()), ColumnMapping.MODE));
    }
    return metadata.withProperty(ColumnMapping.MODE, "name");
  }
}
