package dev.tarn.operations.workload;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.policies.keys.PastQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What telemetry keeps of one scan. Columns go by physical name.
 *
 * @param at when its statement ended
 * @param historyAge how old the version was, if the statement asked for an old one or for changes
 * @param filter null once its values have been forgotten
 * @param durationMillis of its whole statement
 */
public record TableScan(
    Instant at,
    String user,
    long version,
    @Nullable Duration historyAge,
    List<String> filterColumns,
    List<String> joinColumns,
    @Nullable Filter filter,
    long readFiles,
    long prunedFiles,
    long readBytes,
    long tableBytes,
    long durationMillis) {
  /** What a replay needs; see {@link PastQuery}. */
  public record Filter(StoredFilter ranges, boolean summarised, double weight) {}

  TableScan withoutValues() {
    return new TableScan(
        at,
        user,
        version,
        historyAge,
        filterColumns,
        joinColumns,
        null,
        readFiles,
        prunedFiles,
        readBytes,
        tableBytes,
        durationMillis);
  }

  /** Empty if it filters on no column that the table still has. */
  public Optional<PastQuery> replayable(ColumnNames names) {
    Set<ColumnPath> columns = Set.copyOf(names.logical(filterColumns));
    return filter == null || columns.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new PastQuery(
                filter.ranges().predicate(names),
                columns,
                filter.summarised(),
                filter.weight(),
                version));
  }
}
