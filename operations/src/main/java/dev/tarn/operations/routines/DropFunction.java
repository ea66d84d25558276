package dev.tarn.operations.routines;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;

/** Drops a SQL function for good. */
public final class DropFunction {
  private DropFunction() {}

  public static void run(OperationContext context, ObjectName name) {
    Access.object(context, Privilege.MANAGE, Namespace.FUNCTION, name);
    context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry entry = Entries.object(store, Namespace.FUNCTION, name);
              store.delete(entry.id());
              return entry;
            });
  }
}
