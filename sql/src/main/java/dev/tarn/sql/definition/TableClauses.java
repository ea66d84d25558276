package dev.tarn.sql.definition;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.operations.catalogs.NameRules;
import dev.tarn.operations.keys.AutoClustering;
import dev.tarn.operations.tables.KeySpec;
import dev.tarn.operations.tables.TableError;
import dev.tarn.operations.tables.TableSpec;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.governance.GuardClause;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The clauses of a CREATE TABLE. One that is null leaves what LIKE copied as it is. */
record TableClauses(
    List<ConstraintClause> constraints,
    List<GuardClause> guards,
    @Nullable List<String> partitionColumns,
    @Nullable List<ColumnPath> clusteringKeys,
    boolean clusterByAuto,
    @Nullable String comment,
    Map<String, String> properties) {
  boolean namesLayout() {
    return partitionColumns != null || clusteringKeys != null;
  }

  TableSpec applyTo(TableSpec spec, StatementContext context) {
    if (clusterByAuto && partitionColumns != null) {
      throw TableError.DELTA_CLUSTER_BY_WITH_PARTITIONED_BY.with(
          "A table cannot have both CLUSTER BY AUTO and PARTITIONED BY.");
    }
    TableMetadata metadata =
        comment == null ? spec.metadata() : spec.metadata().withDescription(comment);
    TableSpec described = spec.withMetadata(metadata);
    if (namesLayout()) {
      described =
          spec.withMetadata(
                  metadata
                      .withProperty(AutoClustering.PROPERTY, clusterByAuto ? "true" : null)
                      .withPartitionColumns(
                          Objects.requireNonNullElse(partitionColumns, List.of())))
              .withClusteringKeys(Objects.requireNonNullElse(clusteringKeys, List.of()));
    }
    for (GuardClause guard : guards) {
      described = described.withRegistration(guard.registration(context, metadata.schema()));
    }
    Map<String, String> all = new HashMap<>(properties);
    List<KeySpec> keys = new ArrayList<>();
    int unnamed = 0;
    for (ConstraintClause constraint : constraints) {
      if (constraint instanceof ConstraintClause.Check check) {
        String name = check.name() != null ? NameRules.checked(check.name()) : "check_" + ++unnamed;
        if (all.put(TableProperties.CONSTRAINT_PREFIX + name, check.condition()) != null) {
          throw TableError.DELTA_CONSTRAINT_ALREADY_EXISTS.with(
              "Two constraints are called " + Names.quote(name) + ".");
        }
      } else {
        keys.add(((ConstraintClause.Key) constraint).resolve(context));
      }
    }
    return described.withProperties(all).withKeys(keys);
  }
}
