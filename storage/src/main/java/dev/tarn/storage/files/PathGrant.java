package dev.tarn.storage.files;

import java.nio.file.Path;

/** Says which files outside a table's folder the caller may read, as under an external location. */
@FunctionalInterface
public interface PathGrant {
  PathGrant NONE = path -> false;

  /** The path is absolute, and has no links or {@code ..} in it. */
  boolean allows(Path path);
}
