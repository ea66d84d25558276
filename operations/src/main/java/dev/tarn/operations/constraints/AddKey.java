package dev.tarn.operations.constraints;

import dev.tarn.model.metastore.KeyConstraint;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.AlterTable;
import dev.tarn.operations.tables.KeyRules;
import dev.tarn.operations.tables.KeySpec;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.errors.ConflictError;
import java.util.List;

/** Records a primary or foreign key. The rows are not checked against it, now or later. */
public final class AddKey {
  private AddKey() {}

  public static void run(OperationContext context, TableHandle table, KeySpec key) {
    table.require(context, Privilege.MANAGE);
    KeyRules rules =
        new KeyRules(context, table.id(), table.catalogName(), table.table().latest().metadata());
    List<KeyConstraint> keys = rules.add(table.keys(), List.of(key));
    AlterTable.changeEntry(
        context,
        table,
        (store, definition) -> {
          if (!definition.keys().equals(table.keys())) {
            throw ConflictError.DELTA_METADATA_CHANGED.with(
                "Another statement has just changed the table's keys. Run this one again.");
          }
          return definition.withKeys(keys);
        });
  }
}
