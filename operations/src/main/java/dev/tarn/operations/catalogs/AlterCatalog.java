package dev.tarn.operations.catalogs;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;

/** Changes a catalog's name, comment or properties. */
public final class AlterCatalog {
  private AlterCatalog() {}

  public static Entry run(OperationContext context, String name, EntryEdit edit) {
    Access.onCatalog(context, Privilege.MANAGE, name);
    Stamp now = Entries.now(context);
    return context
        .lakehouse()
        .metastore()
        .transact(
            store -> Entries.claim(store, edit.applyTo(Entries.catalog(store, name)).updated(now)));
  }
}
