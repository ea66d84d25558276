package dev.tarn.operations.layout;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Query;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.DeltaTable;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.table.Transaction;
import java.util.Collection;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Lets other subjects replace files in batches, as OPTIMIZE does, and with its guards. */
public final class FileRewrite {
  private FileRewrite() {}

  /**
   * Replaces each group of files by what the writer makes of it, which must be the same rows.
   *
   * @param planner gives the groups that are left, until there are none
   */
  public static RewriteReport run(
      OperationContext context,
      DeltaTable table,
      CommitDescription description,
      Function<Snapshot, List<List<DataFile>>> planner,
      BiFunction<Transaction, List<DataFile>, List<DataFile>> writer) {
    return new BatchedRewrite(context, table, description)
        .run(
            List.of(),
            (snapshot, eligible) ->
                planner.apply(snapshot).stream()
                    .map(
                        group -> new Step(LayoutFiles.of(snapshot, group, eligible), writer::apply))
                    .toList());
  }

  /** The most bytes that can be sorted at once. */
  public static long batchBytes(OperationContext context, Snapshot snapshot) {
    return BatchedRewrite.batchBytes(context, snapshot);
  }

  public static Collection<List<DataFile>> byPartition(Snapshot snapshot, List<DataFile> files) {
    return LayoutFiles.byPartition(snapshot, files).values();
  }

  public static List<String> sortSql(Snapshot snapshot, List<ColumnPath> columns) {
    return columns.stream().map(column -> LayoutKey.of(snapshot.metadata(), column).sql()).toList();
  }

  /** Writes some of a file's rows to a file that takes its place in the layout. */
  public static List<DataFile> shrink(
      OperationContext context, Transaction transaction, DataFile file, Query rows) {
    Snapshot snapshot = transaction.snapshot();
    List<String> order = LayoutKeys.of(snapshot.metadata(), TableLayout.keys(snapshot)).sortSql();
    return Compaction.oneFile(context, transaction, rows, order).stream()
        .map(written -> Compaction.inPlaceOf(file, written))
        .toList();
  }
}
