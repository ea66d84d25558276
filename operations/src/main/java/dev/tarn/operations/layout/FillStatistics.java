package dev.tarn.operations.layout;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.statistics.ColumnSummary;
import dev.tarn.storage.statistics.StatisticsColumns;
import dev.tarn.storage.statistics.StoredStatistics;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.DeltaTable;
import dev.tarn.storage.table.Snapshot;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Measures the files that have no statistics for a column. No data is rewritten. */
public final class FillStatistics {
  private static final int FILES_PER_COMMIT = 1000;

  private FillStatistics() {}

  /** Commits nothing if every file has them. */
  public static void forKeys(OperationContext context, TableHandle handle) {
    Snapshot snapshot = handle.table().latest();
    // Delta asks for the statistics of its own keys in every file, archived or not.
    List<DataFile> files =
        snapshot.clusteringKeys().isEmpty() ? snapshot.unarchivedFiles() : snapshot.files();
    measure(context, handle, lacking(snapshot, files, TableLayout.keys(snapshot)));
  }

  /** The same for any columns that the table keeps statistics for. */
  public static void forColumns(
      OperationContext context, TableHandle handle, List<ColumnPath> columns) {
    measure(context, handle, lacking(handle.table().latest(), columns));
  }

  /** Commits only for the files whose statistics turn out otherwise. */
  public static void forAllFiles(OperationContext context, TableHandle handle) {
    measure(context, handle, handle.table().latest().unarchivedFiles());
  }

  /** The files outside the archive that have no bounds for one of the columns. */
  public static List<DataFile> lacking(Snapshot snapshot, List<ColumnPath> columns) {
    return lacking(snapshot, snapshot.unarchivedFiles(), columns);
  }

  private static List<DataFile> lacking(
      Snapshot snapshot, List<DataFile> files, List<ColumnPath> columns) {
    return files.stream()
        .filter(
            file ->
                columns.stream()
                    .map(snapshot.statistics(file)::range)
                    .anyMatch(FillStatistics::isUnknown))
        .toList();
  }

  private static void measure(
      OperationContext context, TableHandle handle, List<DataFile> lacking) {
    handle.require(context, Privilege.ALTER);
    DeltaTable table = handle.table();
    for (int from = 0; from < lacking.size(); from += FILES_PER_COMMIT) {
      Set<String> batch =
          LayoutFiles.keys(
              lacking.subList(from, Math.min(lacking.size(), from + FILES_PER_COMMIT)));
      table.alter(
          transaction -> {
            Snapshot snapshot = transaction.snapshot();
            transaction.restate(
                measured(context, snapshot, List.copyOf(snapshot.find(batch).values())));
            return transaction.isEmpty()
                ? snapshot
                : transaction.commit(CommitDescription.of("COMPUTE STATS", context.user()));
          });
    }
  }

  private static boolean isUnknown(ColumnRange range) {
    return range.mayHaveValues() && range.min() == null && range.max() == null;
  }

  /** The files whose statistics change, with their new ones. */
  private static List<DataFile> measured(
      OperationContext context, Snapshot snapshot, List<DataFile> files) {
    TableMetadata metadata = snapshot.metadata();
    List<LayoutKey> columns =
        StatisticsColumns.of(metadata, snapshot.clusteringKeys()).stream()
            .map(path -> LayoutKey.of(metadata, path))
            .toList();
    // Statistics describe every stored row, as RESTORE may bring deleted ones back.
    List<DataFile> whole = files.stream().map(file -> file.withDeletionVector(null)).toList();
    Query scan = LayoutFiles.scanWithPositions(context, snapshot, whole);
    List<DataFile> changed = new ArrayList<>();
    for (List<@Nullable Object> row :
        context.execution().fetch(summaries(scan, metadata, columns))) {
      Iterator<@Nullable Object> cells = row.iterator();
      DataFile file = files.get((int) count(cells));
      long rows = count(cells);
      Map<ColumnPath, ColumnSummary> summaries = new LinkedHashMap<>();
      for (LayoutKey column : columns) {
        summaries.put(
            column.path(), new ColumnSummary(cells.next(), cells.next(), rows - count(cells)));
      }
      StoredStatistics fresh = StoredStatistics.of(metadata, rows, summaries);
      fresh = file.deletionVector() == null ? fresh : fresh.widened(rows);
      if (!fresh.equals(file.statistics())) {
        changed.add(file.withStatistics(fresh));
      }
    }
    return changed;
  }

  private static long count(Iterator<@Nullable Object> cells) {
    return (Long) Objects.requireNonNull(cells.next());
  }

  /** For each file: its place, its rows, and each column's least and greatest value and count. */
  private static Query summaries(Query scan, TableMetadata metadata, List<LayoutKey> columns) {
    Field count = new Field("count", Primitive.LONG);
    StringJoiner select =
        new StringJoiner(", ").add(ExecutorSql.column(metadata.schema().size())).add("count(*)");
    List<Field> fields = new ArrayList<>(List.of(count, count));
    for (LayoutKey column : columns) {
      boolean hasBounds = !column.type().isNested() && column.type() != Primitive.BINARY;
      for (String bound : List.of("min", "max")) {
        select.add(
            hasBounds
                ? bound + "(" + column.sql() + ")"
                : ExecutorSql.literal(Primitive.INT, null));
        fields.add(new Field(bound, hasBounds ? column.type() : Primitive.INT));
      }
      select.add("count(" + column.sql() + ")");
      fields.add(count);
    }
    return new Query(
        "SELECT %s FROM (%s) GROUP BY 1".formatted(select, scan.sql()), new StructType(fields));
  }
}
