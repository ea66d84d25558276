package dev.tarn.operations.volumes;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.catalogs.EntryEdit;
import dev.tarn.operations.context.OperationContext;

/** Changes a volume's name, comment or owner. */
public final class AlterVolume {
  private AlterVolume() {}

  public static Entry run(OperationContext context, ObjectName name, EntryEdit edit) {
    Access.object(context, Privilege.MANAGE, Namespace.VOLUME, name);
    Stamp now = Entries.now(context);
    return context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry volume = Entries.object(store, Namespace.VOLUME, name);
              return Entries.claim(store, edit.applyTo(volume).updated(now));
            });
  }
}
