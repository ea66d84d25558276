package dev.tarn.operations.columns;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.lifecycle.OwnRules;
import dev.tarn.operations.tables.AlterTable;
import dev.tarn.operations.tables.ColumnRules;
import dev.tarn.operations.tables.TableError;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tags.TrackedColumns;
import dev.tarn.storage.schema.ColumnMapping;
import dev.tarn.storage.schema.TableMetadata;
import java.util.List;
import java.util.Map;

/** Renames a column or struct field. Under column mapping no file changes. */
public final class RenameColumn {
  private RenameColumn() {}

  public static void run(
      OperationContext context, TableHandle table, List<String> name, String newName) {
    TrackedColumns.following(context, table, () -> commit(context, table, name, newName));
  }

  private static void commit(
      OperationContext context, TableHandle table, List<String> name, String newName) {
    ColumnPath renamed = new ColumnPath(FieldEditor.parent(name)).child(newName);
    AlterTable.commit(
        context,
        table,
        "RENAME COLUMN",
        Map.of(
            "oldColumnPath", new ColumnPath(name).toString(), "newColumnPath", renamed.toString()),
        transaction -> {
          TableMetadata metadata = transaction.metadata();
          StructType schema =
              FieldEditor.change(metadata.schema(), name, field -> field.withName(newName));
          requireMapping(metadata, TableError.DELTA_UNSUPPORTED_RENAME_COLUMN);
          Dependents.requireUnused(context, metadata, name);
          OwnRules.requireUnused(context, table, metadata, name);
          List<String> partitions =
              metadata.partitionColumns().stream()
                  .map(column -> Dependents.liesIn(ColumnPath.of(column), name) ? newName : column)
                  .toList();
          TableMetadata wanted = metadata.withSchema(schema).withPartitionColumns(partitions);
          ColumnRules.checkNames(wanted);
          transaction.updateMetadata(Dependents.followInProperties(wanted, name, newName));
        });
  }

  static void requireMapping(TableMetadata metadata, TableError error) {
    if (metadata.columnMapping() == ColumnMapping.NONE) {
      throw error.with(
          "Renaming or dropping a column needs column mapping, which older readers lack. To turn it on: ALTER TABLE … SET TBLPROPERTIES ('%s' = 'name')."
              .formatted(ColumnMapping.MODE));
    }
  }
}
