package dev.tarn.operations.tables;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;

/** Takes a table out of the catalog. No file is removed yet: see {@link PurgeDropped}. */
public final class DropTable {
  private DropTable() {}

  public static void run(OperationContext context, ObjectName name) {
    Access.onObject(context, Privilege.MANAGE, name);
    Stamp now = Entries.now(context);
    context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry entry = Entries.object(store, Namespace.RELATION, name);
              TableDefinition table = TableLookup.definition(name, entry);
              store.put(entry.dropped(now));
              return table;
            });
  }
}
