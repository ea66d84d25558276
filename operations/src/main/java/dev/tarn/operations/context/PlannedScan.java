package dev.tarn.operations.context;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.Snapshot;
import java.util.List;
import java.util.UUID;

/**
 * One scan of a table in the catalog, as the planner left it.
 *
 * @param files those that it opens
 */
public record PlannedScan(
    UUID table,
    Snapshot snapshot,
    Filter filter,
    List<ColumnPath> joinColumns,
    List<DataFile> files) {
  /**
   * The scan's own conditions, without what joins added from other tables' rows.
   *
   * @param summarised whether statistics answer for the files in which every row matches
   * @param otherwiseSkippedBytes what indexes, joins and limits skipped of the files that it left
   */
  public record Filter(Predicate predicate, boolean summarised, long otherwiseSkippedBytes) {
    public static Filter of(Predicate predicate) {
      return new Filter(predicate, false, 0);
    }
  }
}
