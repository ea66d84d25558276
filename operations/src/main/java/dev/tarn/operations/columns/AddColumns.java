package dev.tarn.operations.columns;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.AlterTable;
import dev.tarn.operations.tables.ColumnKeys;
import dev.tarn.operations.tables.DefinitionRules;
import dev.tarn.operations.tables.TableError;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.write.ColumnSupply;
import dev.tarn.storage.schema.SchemaFields;
import dev.tarn.storage.schema.TableMetadata;
import java.util.List;
import java.util.Map;

/** Adds columns or struct fields, which are NULL in the rows that the table already has. */
public final class AddColumns {
  /** A field, and the name of the struct that it goes into: empty for a column. */
  public record NewColumn(List<String> parent, Field field, Placement placement) {
    List<String> name() {
      return new ColumnPath(parent).child(field.name()).parts();
    }
  }

  private AddColumns() {}

  public static void run(OperationContext context, TableHandle table, List<NewColumn> columns) {
    columns.forEach(column -> check(column.field()));
    AlterTable.amend(
        context,
        table,
        "ADD COLUMNS",
        Map.of(
            "columns",
            columns.stream().map(column -> new ColumnPath(column.name()).toString()).toList()),
        transaction -> {
          StructType schema = transaction.metadata().schema();
          for (NewColumn column : columns) {
            schema =
                FieldEditor.changeSiblings(
                    schema,
                    column.name(),
                    fields -> column.placement().insert(fields, column.field()));
          }
          TableMetadata wanted = transaction.metadata().withSchema(schema);
          transaction.updateMetadata(
              DefinitionRules.forNewColumns(table, transaction.snapshot(), wanted));
        });
  }

  private static void check(Field field) {
    String name = Names.quote(field.name());
    if (field.metadata().containsKey(ColumnKeys.DEFAULT)) {
      throw TableError.WRONG_COLUMN_DEFAULTS_FOR_DELTA_ALTER_TABLE_ADD_COLUMN_NOT_SUPPORTED.with(
          "Add %s without a default, then use ALTER COLUMN … SET DEFAULT, which holds for new rows."
              .formatted(name));
    }
    if (!field.nullable() || SchemaFields.all(field.type()).anyMatch(inner -> !inner.nullable())) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "Add %s without NOT NULL, fill it, then use ALTER COLUMN … SET NOT NULL."
              .formatted(name));
    }
    if (ColumnSupply.isComputed(field)) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "A generated or identity column such as %s can only be created with its table."
              .formatted(name));
    }
  }
}
