package dev.tarn.operations.jobs;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.history.HistoryError;
import dev.tarn.operations.tables.TableError;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a job does to each table. A part that is null is left out. */
public record JobTasks(@Nullable Optimize optimize, @Nullable Vacuuming vacuum) {
  /**
   * An OPTIMIZE.
   *
   * @param keys none for the table's own
   * @param byPrimaryKey whether the keys are the first four columns of each table's primary key
   */
  public record Optimize(boolean full, List<ColumnPath> keys, boolean byPrimaryKey) {
    public Optimize {
      keys = List.copyOf(keys);
      if (byPrimaryKey && !keys.isEmpty()) {
        throw GeneralError.INVALID_PARAMETER_VALUE.with(
            "A job clusters by the keys that it names or by the primary key, not by both.");
      }
      if (keys.size() > JobLayout.MOST_KEYS) {
        throw TableError.DELTA_CLUSTER_BY_INVALID_NUM_COLUMNS.with(
            "CLUSTER BY takes at most %d columns, not %d."
                .formatted(JobLayout.MOST_KEYS, keys.size()));
      }
    }

    boolean namesKeys() {
      return byPrimaryKey || !keys.isEmpty();
    }
  }

  /**
   * A VACUUM.
   *
   * @param retention null for each table's own
   * @param guarded whether a retention below the table's is refused
   */
  public record Vacuuming(@Nullable Duration retention, boolean guarded) {
    public Vacuuming {
      if (retention != null && retention.isNegative()) {
        throw HistoryError.DELTA_VACUUM_RETENTION_PERIOD_NEGATIVE.with(
            "The retention of VACUUM cannot be negative.");
      }
    }
  }

  public JobTasks {
    if (optimize == null && vacuum == null) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with("A job must optimize, vacuum, or do both.");
    }
  }

  /** Whether it optimizes, and asks for nothing that predictive optimization would not do. */
  public boolean isRoutine() {
    return optimize != null
        && !optimize.full()
        && !optimize.namesKeys()
        && (vacuum == null || vacuum.retention() == null);
  }
}
