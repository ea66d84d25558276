package dev.tarn.operations.tables;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.guards.KeptGuards;
import java.util.UUID;

/** Renames a table or view, perhaps into another schema of its catalog. No file moves. */
public final class RenameRelation {
  private RenameRelation() {}

  public static Entry run(OperationContext context, ObjectName from, ObjectName to) {
    Access.onObject(context, Privilege.MANAGE, from);
    Access.onObject(context, Privilege.CREATE, to);
    if (!from.parent().catalog().equals(to.parent().catalog())) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "%s cannot be renamed into another catalog.".formatted(from.quoted()));
    }
    Stamp now = Entries.now(context);
    return context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry entry = Entries.object(store, Namespace.RELATION, from);
              UUID schema = Entries.schema(store, to.parent()).id();
              Entry moved = entry.movedTo(schema, to.name()).updated(now);
              KeptGuards.requireMovable(context, store, entry, moved);
              return Entries.claim(store, moved);
            });
  }
}
