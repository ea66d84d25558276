package dev.tarn.storage.files;

import dev.tarn.storage.errors.StorageError;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * A table's folder, and the check that a path from its log may be read.
 *
 * @param root absolute, with links resolved
 */
public record TableFolder(Path root) {
  /** The folder need not exist yet. */
  public static TableFolder at(Path location) {
    return new TableFolder(real(location.toAbsolutePath().normalize()));
  }

  /** Resolves the links in the part of a path that exists. */
  public static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (NoSuchFileException missing) {
      return real(DurableFiles.parent(path)).resolve(path.getFileName());
    } catch (IOException e) {
      throw DurableFiles.failure("open", path, e);
    }
  }

  /** The file that a log names, if it lies in this folder, in a clone's source, or in the grant. */
  public Path locate(String logPath, PathGrant grant) {
    Path file = real(LogPaths.resolve(root, logPath));
    if (!file.startsWith(root)
        && CloneRegistry.sourceOf(file, root).isEmpty()
        && !grant.allows(file)) {
      throw StorageError.DELTA_PATH_OUTSIDE_TABLE.with(
          "The table's log names '%s', which lies outside its folder and outside every location that you may read."
              .formatted(logPath));
    }
    return file;
  }
}
