package dev.tarn.operations.history;

import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.columns.TypeWidening;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.context.PlannedScan;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.scan.ExternalFiles;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.files.PathGrant;
import dev.tarn.storage.files.TableFolder;
import dev.tarn.storage.schema.ColumnMapping;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import dev.tarn.storage.table.DeltaTable;
import dev.tarn.storage.table.Pin;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.vectors.VectorFiles;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The change data feed: the rows that a range of versions inserted, deleted and updated. */
public final class TableChanges {
  private TableChanges() {}

  /** The table's columns, followed by {@link ChangeColumns#ALL}. */
  public static Query query(OperationContext context, TableHandle handle, ChangeRange range) {
    handle.require(context, Privilege.SELECT);
    context.trail().read(handle, null);
    DeltaTable table = handle.table();
    List<CommitChanges> commits = read(table, range);
    Pin pin = table.pinFiles(commits.stream().flatMap(commit -> commit.files().stream()).toList());
    context.onClose(pin::close);
    Snapshot latest = pin.snapshot();
    PathGrant grant = ExternalFiles.readableBy(context);
    requireFiles(table, commits, grant);

    // As in Spark: where columns can be renamed and dropped, the range's end decides on them.
    TableMetadata definition =
        commits.isEmpty() || latest.metadata().columnMapping() == ColumnMapping.NONE
            ? latest.metadata()
            : commits.get(commits.size() - 1).definition();
    List<FileChange> changes = new ArrayList<>();
    for (CommitChanges commit : commits) {
      context.cancellation().check();
      changes.addAll(commit.changes(file -> latest.deletedRows(file, grant)));
    }
    requireReadable(changes, definition);
    if (handle.entry() != null && !commits.isEmpty()) {
      context.reads().usedHistory(table.location(), table.commitTimes().of(range.first()));
      context
          .reads()
          .planned(
              new PlannedScan(
                  handle.id(),
                  latest,
                  PlannedScan.Filter.of(Predicate.TRUE),
                  List.of(),
                  commits.stream().flatMap(commit -> commit.files().stream()).toList()));
    }
    return new ChangeScanSql(context, latest, definition, table.commitTimes()).of(changes);
  }

  private static List<CommitChanges> read(DeltaTable table, ChangeRange range) {
    TableMetadata definition =
        table.replay(Math.max(range.first() - 1, table.log().oldestVersion())).metadata();
    List<CommitChanges> commits = new ArrayList<>();
    for (long version = range.first(); version <= range.last(); version++) {
      CommitChanges commit = new CommitChanges(table.log(), version, definition);
      if (!commit.isRecorded()) {
        throw HistoryError.DELTA_MISSING_CHANGE_DATA.with(
            "No changes were recorded for version %d. They are recorded from the version that sets the table property %s to true."
                .formatted(version, TableProperties.CHANGE_DATA_FEED));
      }
      definition = commit.definition();
      commits.add(commit);
    }
    return commits;
  }

  private static void requireFiles(DeltaTable table, List<CommitChanges> commits, PathGrant grant) {
    TableFolder folder = table.log().table();
    for (int i = commits.size() - 1; i >= 0; i--) {
      long version = commits.get(i).version();
      if (commits.get(i).files().stream()
          .flatMap(VectorFiles::withVector)
          .anyMatch(path -> !Files.exists(folder.locate(path, grant)))) {
        throw HistoryError.DELTA_CHANGE_DATA_FILE_NOT_FOUND.with(
            "VACUUM has deleted the changes of version %d. Start at version %d or later."
                .formatted(version, version + 1));
      }
    }
  }

  private static void requireReadable(List<FileChange> changes, TableMetadata wanted) {
    StructType target = wanted.columnMapping().physicalSchema(wanted.schema());
    Set<TableMetadata> checked = Collections.newSetFromMap(new IdentityHashMap<>());
    for (FileChange change : changes) {
      TableMetadata then = change.definition();
      if (checked.add(then) && !fits(then.columnMapping().physicalSchema(then.schema()), target)) {
        throw HistoryError.DELTA_CHANGE_DATA_FEED_INCOMPATIBLE_DATA_SCHEMA.with(
            "The changes of version %d have the columns %s, which cannot be read as %s. Choose versions that do not span a dropped or replaced column."
                .formatted(change.version(), then.schema(), wanted.schema()));
      }
    }
  }

  /** Whether a type has at most gained fields and been widened since. */
  private static boolean fits(DataType then, DataType now) {
    if (then instanceof StructType old && now instanceof StructType struct) {
      return old.fields().stream()
          .allMatch(
              field ->
                  struct.indexOf(field.name()) >= 0
                      && fits(field.type(), struct.field(struct.indexOf(field.name())).type()));
    }
    if (then instanceof ArrayType old && now instanceof ArrayType array) {
      return fits(old.element(), array.element());
    }
    if (then instanceof MapType old && now instanceof MapType map) {
      return fits(old.key(), map.key()) && fits(old.value(), map.value());
    }
    return then.equals(now) || TypeWidening.widens(then, now);
  }
}
