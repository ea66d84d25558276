package dev.tarn.operations.locations;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.LocationDefinition;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.storage.files.TableFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The only way from a user's URL or path to a file of the server. */
public final class LocationAccess {
  private LocationAccess() {}

  /**
   * The real path that the text names, which lies under an external location and need not exist.
   * Use only the path returned: the text may lead through links.
   */
  public static Path resolve(OperationContext context, String urlOrPath, Privilege needed) {
    return check(context, LocalPaths.parse(urlOrPath), needed);
  }

  /** The same check, for a path from a folder's listing or from a log. It may be a link. */
  public static Path check(OperationContext context, Path path, Privilege needed) {
    Path real;
    try {
      real = LocalPaths.real(path);
    } catch (IOException unresolved) {
      // The same error as for any outside path, which says nothing of what is there.
      throw GeneralError.INSUFFICIENT_PERMISSIONS.with(outside(path), unresolved);
    }
    for (Entry location : all(context.lakehouse().metastore())) {
      if (real.startsWith(folder(location))) {
        Access.onLocation(context, needed, location.name());
        // The data directory may have been moved here since the location was made.
        if (!real.startsWith(dataDirectory(context))) {
          return real;
        }
      }
    }
    throw GeneralError.INSUFFICIENT_PERMISSIONS.with(outside(path));
  }

  /** Whether the path is under an external location, with no link on the way. */
  public static boolean isOpenFolder(OperationContext context, Path path) {
    return TableFolder.real(path).equals(path)
        && all(context.lakehouse().metastore()).stream()
            .anyMatch(location -> path.startsWith(folder(location)));
  }

  public static Path folder(Entry location) {
    return ((LocationDefinition) location.definition()).folder();
  }

  static List<Entry> all(MetastoreReader store) {
    return store.list(Namespace.EXTERNAL_LOCATION, null);
  }

  static Path dataDirectory(OperationContext context) {
    try {
      return LocalPaths.real(context.lakehouse().dataDirectory());
    } catch (IOException failure) {
      throw GeneralError.IO_ERROR.with("The data directory cannot be read.", failure);
    }
  }

  private static String outside(Path path) {
    return "The path '%s' is not under an external location.".formatted(path)
        + " CREATE EXTERNAL LOCATION name URL 'file:///…' opens a folder to statements.";
  }
}
