package dev.tarn.operations.columns;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.guards.KeptGuards;
import dev.tarn.operations.lifecycle.OwnRules;
import dev.tarn.operations.tables.AlterTable;
import dev.tarn.operations.tables.ColumnRules;
import dev.tarn.operations.tables.LayoutRules;
import dev.tarn.operations.tables.TableError;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tags.TrackedColumns;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.Transaction;
import java.util.List;
import java.util.Map;

/** Drops columns or struct fields. Their values stay in the files until those are rewritten. */
public final class DropColumns {
  private DropColumns() {}

  public static void run(
      OperationContext context, TableHandle table, List<List<String>> names, boolean ifExists) {
    TrackedColumns.following(context, table, () -> commit(context, table, names, ifExists));
  }

  private static void commit(
      OperationContext context, TableHandle table, List<List<String>> names, boolean ifExists) {
    AlterTable.commit(
        context,
        table,
        "DROP COLUMNS",
        Map.of("columns", names.stream().map(name -> new ColumnPath(name).toString()).toList()),
        transaction -> {
          TableMetadata metadata = transaction.metadata();
          for (List<String> name : names) {
            if (!ifExists || FieldEditor.has(metadata.schema(), name)) {
              Field field = FieldEditor.get(metadata.schema(), name);
              check(table, transaction, name);
              Dependents.requireUnused(context, metadata, name);
              OwnRules.requireUnused(context, table, metadata, name);
              StructType schema =
                  FieldEditor.changeSiblings(
                      metadata.schema(), name, fields -> fields.remove(field));
              metadata = Dependents.followInProperties(metadata.withSchema(schema), name, null);
            }
          }
          KeptGuards.requireDroppable(
              context, table, transaction.metadata().schema(), metadata.schema());
          ColumnRules.checkNames(metadata);
          LayoutRules.partitionColumns(metadata);
          transaction.updateMetadata(metadata);
        });
  }

  private static void check(TableHandle table, Transaction transaction, List<String> name) {
    TableMetadata metadata = transaction.metadata();
    RenameColumn.requireMapping(metadata, TableError.DELTA_UNSUPPORTED_DROP_COLUMN);
    if (transaction.clusteringKeys().stream().anyMatch(key -> Dependents.liesIn(key, name))) {
      throw TableError.DELTA_UNSUPPORTED_DROP_CLUSTERING_COLUMN.with(
          "%s is or holds a clustering key. Change the keys first, with CLUSTER BY."
              .formatted(Names.quote(name)));
    }
    if (metadata.partitionColumns().stream()
        .anyMatch(column -> Dependents.liesIn(ColumnPath.of(column), name))) {
      throw TableError.DELTA_UNSUPPORTED_DROP_PARTITION_COLUMN.with(
          "The partition column %s cannot be dropped.".formatted(Names.quote(name)));
    }
    Dependents.requireNotIn(Dependents.keys(table, metadata, name), name);
  }
}
