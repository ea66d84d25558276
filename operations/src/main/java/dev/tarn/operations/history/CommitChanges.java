package dev.tarn.operations.history;

import dev.tarn.storage.actions.Action;
import dev.tarn.storage.actions.CommitInfo;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.log.LogFolder;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import dev.tarn.storage.vectors.DeletedRows;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds which rows of which files one commit changed. */
final class CommitChanges {
  private static final String INSERT = "insert";
  private static final String DELETE = "delete";

  private final long version;
  private final TableMetadata before;
  private TableMetadata after;
  private CommitInfo info = CommitInfo.NONE;
  private final List<DataFile> changeFiles = new ArrayList<>();
  private final Map<String, DataFile> added = new LinkedHashMap<>();
  private final Map<String, DataFile> removed = new LinkedHashMap<>();
  private boolean describesRemovals = true;

  CommitChanges(LogFolder log, long version, TableMetadata before) {
    this.version = version;
    this.before = before;
    after = before;
    for (Action action : log.readCommit(version)) {
      if (action instanceof Action.SetMetadata set) {
        after = set.metadata();
      } else if (action instanceof Action.Describe describe) {
        info = describe.info();
      } else if (action instanceof Action.AddChangeFile change) {
        changeFiles.add(change.file());
      } else if (action instanceof Action.AddFile add && add.dataChange()) {
        added.put(add.file().key(), add.file());
      } else if (action instanceof Action.RemoveFile remove && remove.dataChange()) {
        removed.put(remove.file().key(), remove.file());
        describesRemovals &= remove.described();
      }
    }
  }

  long version() {
    return version;
  }

  TableMetadata definition() {
    return after;
  }

  /** Whether the commit's writer was bound to record its changes, and did. */
  boolean isRecorded() {
    return after.isEnabled(TableProperties.CHANGE_DATA_FEED)
        && (describesRemovals || !changeFiles.isEmpty() || before.partitionColumns().isEmpty());
  }

  /** The files that {@link #changes} reads. */
  List<DataFile> files() {
    if (!changeFiles.isEmpty() || isIdleMerge()) {
      return changeFiles;
    }
    return Stream.concat(removed.values().stream(), added.values().stream()).toList();
  }

  List<FileChange> changes(Function<DataFile, DeletedRows> deletedRows) {
    if (!changeFiles.isEmpty() || isIdleMerge()) {
      return changeFiles.stream()
          .map(file -> new FileChange(version, file, null, null, after))
          .toList();
    }
    List<FileChange> changes = new ArrayList<>();
    removed.forEach(
        (key, old) -> {
          DataFile now = added.get(key);
          if (now == null) {
            changes.add(new FileChange(version, old, DELETE, null, before));
            return;
          }
          DeletedRows goneBefore = deletedRows.apply(old);
          DeletedRows goneAfter = deletedRows.apply(now);
          DataFile whole = now.withDeletionVector(null);
          changes.add(new FileChange(version, whole, DELETE, goneAfter.minus(goneBefore), after));
          changes.add(new FileChange(version, whole, INSERT, goneBefore.minus(goneAfter), after));
        });
    added.values().stream()
        .filter(file -> !removed.containsKey(file.key()))
        .forEach(file -> changes.add(new FileChange(version, file, INSERT, null, after)));
    changes.removeIf(change -> DeletedRows.NONE.equals(change.only()));
    return changes;
  }

  /** Spark's MERGE may rewrite files without changing a row, and then writes no change file. */
  private boolean isIdleMerge() {
    return "MERGE".equals(info.operation())
        && Stream.of("numTargetRowsInserted", "numTargetRowsUpdated", "numTargetRowsDeleted")
            .allMatch(metric -> "0".equals(info.metrics().get(metric)));
  }
}
