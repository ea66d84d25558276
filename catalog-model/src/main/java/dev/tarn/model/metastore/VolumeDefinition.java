package dev.tarn.model.metastore;

import java.nio.file.Path;

/**
 * A folder of files with a name in a schema.
 *
 * @param folder relative to the data directory for a managed volume; otherwise absolute
 */
public record VolumeDefinition(Path folder) implements Definition {
  /** Whether Tarn removes the files some time after the volume is dropped. */
  public boolean managed() {
    return !folder.isAbsolute();
  }

  public Path location(Path dataDirectory) {
    return dataDirectory.resolve(folder);
  }

  @Override
  public Namespace namespace() {
    return Namespace.VOLUME;
  }
}
