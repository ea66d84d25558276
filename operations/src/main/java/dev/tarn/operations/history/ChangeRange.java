package dev.tarn.operations.history;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.ValueOrder;
import dev.tarn.storage.errors.StorageError;
import dev.tarn.storage.log.CommitTimes;
import dev.tarn.storage.table.DeltaTable;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The versions whose changes are asked for, inclusive. It is empty if {@code last} is the lower.
 */
public record ChangeRange(long first, long last) {
  /**
   * @param from a version as a {@link Long}, or a time as an {@link Instant}
   * @param to likewise; null for the newest version
   */
  public static ChangeRange of(DeltaTable table, Object from, @Nullable Object to) {
    if (to != null && from.getClass() == to.getClass() && ValueOrder.compare(from, to) > 0) {
      throw backwards(from, to);
    }
    long newest = table.latest().version();
    CommitTimes times = table.commitTimes();
    long first =
        from instanceof Instant time
            ? firstAtOrAfter(table, times, notLate(time, times))
            : (Long) from;
    if (first > newest) {
      throw HistoryError.DELTA_CDC_START_VERSION_AFTER_LATEST.with(
          "The changes cannot start at version %d: the newest is %d.".formatted(first, newest));
    }
    long oldest = table.log().oldestVersion();
    if (first < oldest) {
      throw StorageError.DELTA_VERSION_NOT_FOUND.with(
          "The log does not hold version %d. The oldest version left is %d."
              .formatted(first, oldest));
    }
    long last = newest;
    if (to instanceof Instant time) {
      last = times.versionAt(notLate(time, times)).orElse(-1);
    } else if (to instanceof Long version) {
      if (version < first) {
        throw backwards(first, version);
      }
      last = version;
    }
    return new ChangeRange(first, Math.min(last, newest));
  }

  private static long firstAtOrAfter(DeltaTable table, CommitTimes times, Instant time) {
    OptionalLong before = times.versionAt(time.minusNanos(1));
    if (before.isPresent()) {
      return before.getAsLong() + 1;
    }
    long first = times.versions().get(0);
    // Commits that the log has lost may lie between the time and the oldest one left.
    if (first > 0 && time.isBefore(times.of(first))) {
      throw StorageError.DELTA_TIMESTAMP_EARLIER_THAN_COMMIT_RETENTION.with(
          "%s is before the oldest version left, which is %d."
              .formatted(time, table.log().oldestVersion()));
    }
    return first;
  }

  private static Instant notLate(Instant time, CommitTimes times) {
    List<Long> versions = times.versions();
    if (versions.isEmpty() || time.isAfter(times.of(versions.get(versions.size() - 1)))) {
      throw StorageError.DELTA_TIMESTAMP_GREATER_THAN_COMMIT.with(
          time + " is after the table's newest commit.");
    }
    return time;
  }

  private static TarnException backwards(Object from, Object to) {
    return HistoryError.DELTA_INVALID_CDC_RANGE.with(
        "The changes cannot end at %s, before their start at %s.".formatted(to, from));
  }
}
