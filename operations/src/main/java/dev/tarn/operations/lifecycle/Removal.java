package dev.tarn.operations.lifecycle;

import dev.tarn.model.metastore.Stamp;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One expiry or erasure, on its way from the delete to the disk. It holds no value of a row once it
 * has ended.
 *
 * @param expiry null for an erasure
 * @param purge null until no file of the table holds the rows
 * @param removedAt when the files, the old log and all side records went
 * @param clones the folders of the clones that may still hold the rows
 */
public record Removal(
    UUID id,
    Stamp deleted,
    long lastVersionWithRows,
    @Nullable Expiry expiry,
    long rows,
    @Nullable Purge purge,
    @Nullable Instant removedAt,
    List<String> clones) {

  /**
   * Why rows expired.
   *
   * @param oldestRow by the files' statistics
   */
  public record Expiry(
      String policy, boolean byPolicy, Instant cutoff, @Nullable Instant oldestRow) {}

  /**
   * The first version of the table that knows nothing of the rows.
   *
   * @param committedAt may lie a little after {@code at}, as commits' times must rise
   */
  public record Purge(long version, Instant at, Instant committedAt) {}

  Removal committed(long count, List<String> clonesByThen) {
    return new Removal(
        id, deleted, lastVersionWithRows, expiry, count, purge, removedAt, clonesByThen);
  }

  Removal withClone(String folder) {
    return committed(rows, Stream.concat(clones.stream(), Stream.of(folder)).distinct().toList());
  }

  /** Whether the files of this version of the table may hold the rows. */
  boolean isStillIn(long version) {
    return removedAt == null && (purge == null || version < purge.version());
  }

  Removal purged(@Nullable Purge done) {
    return new Removal(id, deleted, lastVersionWithRows, expiry, rows, done, removedAt, clones);
  }

  Removal removed(Instant at, List<String> stillInClones) {
    Expiry bare =
        expiry == null
            ? null
            : new Expiry(expiry.policy(), expiry.byPolicy(), expiry.cutoff(), null);
    return new Removal(id, deleted, lastVersionWithRows, bare, rows, purge, at, stillInClones);
  }

  public String type() {
    return expiry == null ? "ERASE" : "EXPIRY";
  }

  public String status() {
    if (removedAt != null) {
      return clones.isEmpty() ? "REMOVED" : "HELD_BY_CLONE";
    }
    return purge == null ? "DELETED" : "PURGED";
  }
}
