package dev.tarn.operations.locations;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.LocationDefinition;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.CatalogError;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Opens a folder of the server to statements. The folder need not exist yet. */
public final class CreateLocation {
  private CreateLocation() {}

  public static Entry run(
      OperationContext context, String name, String url, @Nullable String comment) {
    Path folder = allowedFolder(context, name, url);
    Entry location =
        Entry.create(
            UUID.randomUUID(), null, name, new LocationDefinition(folder), Entries.now(context));
    return context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry created = Entries.claim(store, location.withComment(comment));
              requireNoOverlap(context, store, created, folder);
              return created;
            });
  }

  static Path allowedFolder(OperationContext context, String name, String url) {
    Access.onLocation(context, Privilege.CREATE, name);
    Path folder = folder(url);
    if (LocalPaths.overlap(folder, LocationAccess.dataDirectory(context))) {
      throw CatalogError.LOCATION_OVERLAP.with(
          "The external location '%s' overlaps the server's data directory.".formatted(url));
    }
    if (context.lakehouse().archives().roots().stream()
        .anyMatch(root -> LocalPaths.overlap(folder, root))) {
      throw CatalogError.LOCATION_OVERLAP.with(
          "The external location '%s' overlaps the archive.".formatted(url));
    }
    return folder;
  }

  static void requireNoOverlap(
      OperationContext context, MetastoreReader store, Entry location, Path folder) {
    for (Entry other : LocationAccess.all(store)) {
      if (!other.id().equals(location.id())
          && LocalPaths.overlap(folder, LocationAccess.folder(other))) {
        throw CatalogError.LOCATION_OVERLAP.with(
            "'%s' overlaps %s.".formatted(folder, Access.mention(context, other)));
      }
    }
  }

  private static Path folder(String url) {
    try {
      Path folder = LocalPaths.real(LocalPaths.parse(url));
      if (Files.exists(folder) && !Files.isDirectory(folder)) {
        throw GeneralError.INVALID_PARAMETER_VALUE.with(
            "'%s' is a file; an external location is a folder.".formatted(url));
      }
      return folder;
    } catch (IOException failure) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "'%s' leads through a link that cannot be followed.".formatted(url), failure);
    }
  }
}
