package dev.tarn.operations.locations;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.LocationDefinition;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.CatalogError;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.catalogs.EntryEdit;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.TableFolders;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Changes an external location's name, comment, owner or folder. */
public final class AlterLocation {
  private AlterLocation() {}

  public static Entry run(OperationContext context, String name, EntryEdit edit) {
    return run(context, name, edit, null);
  }

  /** Another folder takes the right to create a location, as it opens new files to statements. */
  public static Entry run(
      OperationContext context, String name, EntryEdit edit, @Nullable String url) {
    Path present = LocationAccess.folder(Access.location(context, Privilege.MANAGE, name));
    boolean moves = url != null && !LocalPaths.parse(url).equals(present);
    Path folder =
        moves ? CreateLocation.allowedFolder(context, name, Objects.requireNonNull(url)) : null;
    Stamp now = Entries.now(context);
    return context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry location = Entries.location(store, name);
              Entry placed = folder == null ? location : moved(context, store, location, folder);
              return Entries.claim(store, edit.applyTo(placed).updated(now));
            });
  }

  private static Entry moved(
      OperationContext context, MetastoreReader store, Entry location, Path folder) {
    CreateLocation.requireNoOverlap(context, store, location, folder);
    Set<Entry> kept = TableFolders.inside(store, folder).collect(Collectors.toSet());
    Optional<Entry> left =
        TableFolders.inside(store, LocationAccess.folder(location))
            .filter(entry -> !kept.contains(entry))
            .findAny();
    if (left.isPresent()) {
      throw CatalogError.EXTERNAL_LOCATION_IN_USE.with(
          "The external location %s holds %s, which does not lie under '%s'."
              .formatted(
                  Names.quote(location.name()), Access.mention(context, left.get()), folder));
    }
    return location.withDefinition(new LocationDefinition(folder));
  }
}
