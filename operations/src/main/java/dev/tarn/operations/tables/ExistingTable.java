package dev.tarn.operations.tables;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.storage.schema.SchemaFields;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Checks that what a CREATE says is true of the table that is already at its location. */
final class ExistingTable {
  private ExistingTable() {}

  static void requireMatch(Snapshot existing, TableSpec spec) {
    TableMetadata asked = spec.metadata();
    String at = "The table at '" + existing.location() + "'";
    if (spec.content() != null) {
      throw TableError.DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION.with(
          at + " exists. Use CREATE OR REPLACE to give it new rows.");
    }
    if (asked.schema().size() > 0 && !shape(asked.schema()).equals(shape(existing.schema()))) {
      throw TableError.DELTA_CREATE_TABLE_SCHEME_MISMATCH.with(
          "%s has the columns %s, which differ from those given in name, type or rules. Leave the columns out to take the table as it is."
              .formatted(at, existing.schema()));
    }
    List<String> partitions = existing.metadata().partitionColumns();
    if (differ(asked.partitionColumns(), partitions)) {
      throw TableError.DELTA_CREATE_TABLE_WITH_DIFFERENT_PARTITIONING.with(
          "%s is partitioned by %s.".formatted(at, partitions));
    }
    if (differ(spec.clusteringKeys(), existing.clusteringKeys())) {
      throw TableError.DELTA_CREATE_TABLE_WITH_DIFFERENT_CLUSTERING.with(
          "%s is clustered by %s.".formatted(at, existing.clusteringKeys()));
    }
    Map<String, String> properties = new TreeMap<>(asked.properties());
    spec.properties().forEach((key, value) -> properties.put(PropertyRules.spelling(key), value));
    Map<String, String> actual = TableDescription.properties(existing);
    properties.entrySet().removeAll(actual.entrySet());
    if (!properties.isEmpty()) {
      throw TableError.DELTA_CREATE_TABLE_WITH_DIFFERENT_PROPERTY.with(
          "%s does not have the properties %s. Set them afterwards with ALTER TABLE."
              .formatted(at, properties));
    }
    if (asked.description() != null
        && !asked.description().equals(existing.metadata().description())) {
      throw TableError.DELTA_CREATE_TABLE_WITH_DIFFERENT_PROPERTY.with(
          at
              + " has another comment, which its log owns. Set it afterwards with COMMENT ON TABLE.");
    }
  }

  private static boolean differ(List<?> asked, List<?> actual) {
    return !asked.isEmpty() && !asked.toString().equalsIgnoreCase(actual.toString());
  }

  /** The columns without what only describes or locates them. */
  private static StructType shape(StructType columns) {
    Set<String> rules = Set.of(ColumnKeys.DEFAULT, ColumnKeys.GENERATED, ColumnKeys.IDENTITY_STEP);
    return SchemaFields.transform(
        columns,
        field -> {
          Map<String, Object> kept = new HashMap<>(field.metadata());
          kept.keySet().retainAll(rules);
          return new Field(Names.fold(field.name()), field.type(), field.nullable(), kept);
        });
  }
}
