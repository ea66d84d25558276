package dev.tarn.storage.actions;

import org.jspecify.annotations.Nullable;

/**
 * Where a file's deleted rows are recorded.
 *
 * @param storageType {@code u} for a file named by a UUID, {@code p} for a path, {@code i} for
 *     inline
 */
public record DeletionVector(
    String storageType,
    String pathOrInlineDv,
    @Nullable Integer offset,
    int sizeInBytes,
    long cardinality) {

  /** Together with the data file's path, this identifies a logical file. Empty for no vector. */
  public static String idOf(@Nullable DeletionVector vector) {
    return vector == null
        ? ""
        : vector.storageType
            + vector.pathOrInlineDv
            + (vector.offset == null ? "" : "@" + vector.offset);
  }
}
