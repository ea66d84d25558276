package dev.tarn.operations.locations;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.catalogs.EntryEdit;
import dev.tarn.operations.context.OperationContext;

/** Changes an external location's name or comment. */
public final class AlterLocation {
  private AlterLocation() {}

  public static Entry run(OperationContext context, String name, EntryEdit edit) {
    Access.onLocation(context, Privilege.MANAGE, name);
    Stamp now = Entries.now(context);
    return context
        .lakehouse()
        .metastore()
        .transact(
            store ->
                Entries.claim(store, edit.applyTo(Entries.location(store, name)).updated(now)));
  }
}
