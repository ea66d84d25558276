package dev.tarn.operations.volumes;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;

/** Drops a volume. A managed one's files go when those of a dropped table would. */
public final class DropVolume {
  private DropVolume() {}

  public static void run(OperationContext context, ObjectName name) {
    Access.object(context, Privilege.MANAGE, Namespace.VOLUME, name);
    Stamp now = Entries.now(context);
    context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry volume = Entries.object(store, Namespace.VOLUME, name);
              store.put(volume.dropped(now));
              return volume;
            });
  }
}
