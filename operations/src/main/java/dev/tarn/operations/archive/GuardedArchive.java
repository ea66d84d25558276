package dev.tarn.operations.archive;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.lifecycle.Lifecycles;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.policies.lifecycle.Effect;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.Snapshot;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Chooses files for a caller from whom some of a table's rows are hidden. A statement says when it
 * needs the archive, so conditions that skipped archived files freely could spell out their values.
 */
public final class GuardedArchive {
  private GuardedArchive() {}

  /**
   * Whether a file is to be read. An archived one is judged by the time of its rows alone.
   *
   * @param matching the files that the condition leaves by all that is known of them
   */
  public static java.util.function.Predicate<DataFile> needed(
      OperationContext context,
      TableHandle table,
      Snapshot snapshot,
      Predicate condition,
      List<DataFile> matching) {
    Set<String> kept = matching.stream().map(DataFile::key).collect(Collectors.toSet());
    List<ColumnPath> times =
        Lifecycles.of(context, table, snapshot.metadata()).rules(Effect.ARCHIVE).stream()
            .map(rule -> rule.column().path())
            .toList();
    return file ->
        file.isArchived()
            ? condition.mayMatch(
                column ->
                    times.contains(column)
                        ? snapshot.statistics(file).range(column)
                        : ColumnRange.UNKNOWN)
            : kept.contains(file.key());
  }
}
