package dev.tarn.operations.locations;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.CatalogError;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.TableFolders;
import java.util.Optional;

/** Closes a folder to statements. No file is touched. */
public final class DropLocation {
  private DropLocation() {}

  /** With {@code force}, tables and volumes in the folder stay listed but cannot be opened. */
  public static void run(OperationContext context, String name, boolean force) {
    Access.onLocation(context, Privilege.MANAGE, name);
    context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry location = Entries.location(store, name);
              if (!force) {
                requireUnused(context, store, location);
              }
              store.delete(location.id());
              return location;
            });
  }

  private static void requireUnused(
      OperationContext context, MetastoreReader store, Entry location) {
    Optional<Entry> held = TableFolders.inside(store, LocationAccess.folder(location)).findAny();
    if (held.isPresent()) {
      throw CatalogError.EXTERNAL_LOCATION_IN_USE.with(
          "The external location %s holds %s. Drop it first, or use FORCE."
              .formatted(Names.quote(location.name()), Access.mention(context, held.get())));
    }
  }
}
