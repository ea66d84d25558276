package dev.tarn.operations.catalogs;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;

/** Changes a schema's name, comment or properties. */
public final class AlterSchema {
  private AlterSchema() {}

  public static Entry run(OperationContext context, SchemaName name, EntryEdit edit) {
    Access.onSchema(context, Privilege.MANAGE, name);
    Stamp now = Entries.now(context);
    return context
        .lakehouse()
        .metastore()
        .transact(
            store -> Entries.claim(store, edit.applyTo(Entries.schema(store, name)).updated(now)));
  }
}
