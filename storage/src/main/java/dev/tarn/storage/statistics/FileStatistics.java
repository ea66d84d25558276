package dev.tarn.storage.statistics;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.predicates.Statistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What is known about the live rows of one file, by logical column. Ranges always hold; the exact
 * answers are present only where a scan would give the same.
 */
public final class FileStatistics implements Statistics {
  private final StatisticsSchema schema;
  private final StoredStatistics stored;
  private final Map<String, @Nullable String> partitionValues;
  private final long deletedRows;

  FileStatistics(
      StatisticsSchema schema,
      StoredStatistics stored,
      Map<String, @Nullable String> partitionValues,
      long deletedRows) {
    this.schema = schema;
    this.stored = stored;
    this.partitionValues = partitionValues;
    this.deletedRows = deletedRows;
  }

  @Override
  public ColumnRange range(ColumnPath column) {
    ColumnRange partition = schema.partition(column, partitionValues);
    if (partition != null) {
      return partition;
    }
    StoredColumn where = schema.stored(column);
    return where == null ? ColumnRange.UNKNOWN : stored.range(where);
  }

  public OptionalLong exactRows() {
    OptionalLong rows = stored.rows();
    return rows.isEmpty() ? rows : OptionalLong.of(rows.getAsLong() - deletedRows);
  }

  /** Empty if it is not certain, or if every row is NULL. */
  public Optional<Object> exactMin(ColumnPath column) {
    ColumnFacts facts = liveFacts(column);
    return facts.minIsExact() ? Optional.ofNullable(facts.range().min()) : Optional.empty();
  }

  /** Empty if it is not certain, or if every row is NULL. */
  public Optional<Object> exactMax(ColumnPath column) {
    ColumnFacts facts = liveFacts(column);
    return facts.maxIsExact() ? Optional.ofNullable(facts.range().max()) : Optional.empty();
  }

  public OptionalLong exactNullCount(ColumnPath column) {
    ColumnFacts facts = liveFacts(column);
    if (!facts.range().mayHaveNulls()) {
      return OptionalLong.of(0);
    }
    if (!facts.range().mayHaveValues()) {
      return exactRows();
    }
    return facts.nullCount() < 0 ? OptionalLong.empty() : OptionalLong.of(facts.nullCount());
  }

  private ColumnFacts liveFacts(ColumnPath column) {
    ColumnRange partition = schema.partition(column, partitionValues);
    if (partition != null) {
      boolean hasRows = exactRows().orElse(0) > 0;
      return new ColumnFacts(partition, hasRows, hasRows, -1);
    }
    StoredColumn where = schema.stored(column);
    ColumnFacts facts = where == null ? ColumnFacts.UNKNOWN : stored.facts(where);
    return deletedRows == 0 ? facts : new ColumnFacts(facts.range(), false, false, -1);
  }
}
