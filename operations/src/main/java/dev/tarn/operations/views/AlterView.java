package dev.tarn.operations.views;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.catalogs.EntryEdit;
import dev.tarn.operations.context.OperationContext;

/** Changes a view's query, comment or properties. */
public final class AlterView {
  private AlterView() {}

  public static Entry run(OperationContext context, ObjectName name, EntryEdit edit) {
    Access.onObject(context, Privilege.MANAGE, name);
    Stamp now = Entries.now(context);
    return context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry entry = Entries.object(store, Namespace.RELATION, name);
              Views.definition(name, entry);
              return Entries.claim(store, edit.applyTo(entry).updated(now));
            });
  }
}
