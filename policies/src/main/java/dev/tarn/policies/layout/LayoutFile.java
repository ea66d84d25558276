package dev.tarn.policies.layout;

import dev.tarn.model.predicates.Statistics;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What planning needs to know about a data file.
 *
 * @param rows the rows stored in it, deleted ones included
 * @param placement null unless Tarn clustered it
 * @param eligible whether this run may rewrite it
 */
public record LayoutFile(
    String id,
    long bytes,
    long rows,
    long deletedRows,
    @Nullable Placement placement,
    Statistics statistics,
    boolean eligible) {
  private static final double TOLERATED_DELETED_SHARE = 0.05;

  public long liveRows() {
    return rows - deletedRows;
  }

  public long liveBytes() {
    return deletedRows == 0 ? bytes : (long) ((double) bytes * liveRows() / rows);
  }

  public static long liveBytes(Collection<LayoutFile> files) {
    return files.stream().mapToLong(LayoutFile::liveBytes).sum();
  }

  public static long liveRows(Collection<LayoutFile> files) {
    return files.stream().mapToLong(LayoutFile::liveRows).sum();
  }

  boolean isSmall(long target) {
    return liveBytes() * 2 < target;
  }

  boolean hasManyDeletedRows() {
    return deletedRows > rows * TOLERATED_DELETED_SHARE;
  }

  String box() {
    return Objects.requireNonNull(placement).box();
  }

  long sizedFor() {
    return Objects.requireNonNull(placement).sizedFor();
  }
}
