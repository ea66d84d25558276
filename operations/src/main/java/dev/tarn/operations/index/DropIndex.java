package dev.tarn.operations.index;

import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.index.FilterFolder;
import dev.tarn.storage.index.TableIndex;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.table.Transaction;
import java.util.HashMap;
import java.util.Map;

/** Removes an index's definition, and then its filters. */
public final class DropIndex {
  private DropIndex() {}

  public static void run(
      OperationContext context, TableHandle table, String name, boolean ifExists) {
    table.require(context, Privilege.MANAGE);
    table
        .table()
        .alter(
            transaction -> {
              TableMetadata metadata = transaction.metadata();
              Map<String, String> indexes = TableIndex.declared(metadata);
              if (indexes.containsKey(name)) {
                return commit(context, transaction, name);
              }
              if (ifExists) {
                return transaction.snapshot();
              }
              throw IndexError.INDEX_NOT_FOUND.with(
                  "%s has no index %s.%s"
                      .formatted(
                          table.displayName(),
                          Names.quote(name),
                          Names.suggestion(name, indexes.keySet())));
            });
    FilterFolder.sweep(table.table(), context.lakehouse().clock().instant());
  }

  private static Snapshot commit(OperationContext context, Transaction transaction, String name) {
    Map<String, String> properties = new HashMap<>(transaction.metadata().properties());
    properties.keySet().removeIf((TableIndex.PREFIX + name)::equalsIgnoreCase);
    transaction.updateMetadata(transaction.metadata().withProperties(properties));
    return transaction.commit(
        CommitDescription.of("DROP INDEX", context.user()).withParameter("name", name));
  }
}
