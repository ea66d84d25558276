package dev.tarn.storage.table;

import dev.tarn.model.errors.TarnException;
import dev.tarn.storage.actions.Action;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.actions.DeletionVector;
import dev.tarn.storage.errors.ConflictError;
import dev.tarn.storage.files.TableFolder;
import dev.tarn.storage.kernel.DeltaKernel;
import dev.tarn.storage.vectors.DeletedRows;
import dev.tarn.storage.vectors.VectorFiles;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a transaction's changes to files into actions on the version that it will follow. */
final class FileActions {
  private final TableFolder folder;
  private final Changes changes;
  private final long now;
  private final List<Action> actions = new ArrayList<>();
  private Optional<String> vectorFile = Optional.empty();

  FileActions(TableFolder folder, Changes changes, @Nullable Snapshot latest, Instant now) {
    this.folder = folder;
    this.changes = changes;
    this.now = now.toEpochMilli();
    if (latest != null) {
      Map<String, DataFile> current = latest.find(changes.touchedKeys());
      remove(current);
      changes.restatements.forEach(
          (key, file) -> {
            unchanged(file, current);
            actions.add(new Action.AddFile(file, false));
          });
      deleteRows(latest, current);
    }
    boolean unpartitioned =
        latest != null
            && changes.metadata == null
            && latest.metadata().partitionColumns().isEmpty();
    for (Action.AddFile add : changes.adds) {
      actions.add(
          unpartitioned
              ? new Action.AddFile(add.file().withoutPartitionValues(), add.dataChange())
              : add);
    }
    changes.changeFiles.forEach(file -> actions.add(new Action.AddChangeFile(file)));
  }

  List<Action> actions() {
    return actions;
  }

  /** The log path of the file of deletion vectors that was written for these actions. */
  Optional<String> vectorFile() {
    return vectorFile;
  }

  private void remove(Map<String, DataFile> current) {
    Map<String, DataFile> added = new HashMap<>();
    if (!changes.removals.isEmpty()) {
      changes.adds.forEach(add -> added.put(add.file().key(), add.file()));
    }
    changes.removals.forEach(
        (key, removal) -> {
          DataFile file = unchanged(removal.file(), current);
          DataFile again = added.get(key);
          // A commit may not both remove and add one logical file; the add alone replaces it.
          if (again == null || !sameVector(again, file)) {
            actions.add(new Action.RemoveFile(file, now, removal.dataChange(), true));
          }
        });
  }

  private void deleteRows(Snapshot latest, Map<String, DataFile> current) {
    List<DataFile> survivors = new ArrayList<>();
    List<DeletedRows> vectors = new ArrayList<>();
    changes.rowDeletions.forEach(
        (key, deletion) -> {
          DataFile file = current.get(key);
          if (file == null) {
            throw changed(deletion.file());
          }
          if (changes.removals.containsKey(key)) {
            return;
          }
          DeletedRows before = latest.deletedRows(file, changes.grant);
          if (!sameVector(file, deletion.file())) {
            DeletedRows seen = latest.deletedRows(deletion.file(), changes.grant);
            if (before.minus(seen).intersects(deletion.rows()) || !seen.minus(before).isEmpty()) {
              throw changed(file);
            }
          }
          DeletedRows after = before.union(deletion.rows());
          long rows =
              file.rows()
                  .orElseGet(() -> DeltaKernel.countRows(latest.locate(file, changes.grant)));
          actions.add(new Action.RemoveFile(file, now, true, true));
          if (after.count() < rows) {
            survivors.add(file.withStatistics(file.statistics().widened(rows)));
            vectors.add(after);
          }
        });
    if (!vectors.isEmpty()) {
      List<DeletionVector> written = VectorFiles.write(folder, vectors);
      vectorFile = VectorFiles.logPath(written.get(0));
      for (int i = 0; i < written.size(); i++) {
        actions.add(new Action.AddFile(survivors.get(i).withDeletionVector(written.get(i)), true));
      }
    }
  }

  private static DataFile unchanged(DataFile seen, Map<String, DataFile> current) {
    DataFile file = current.get(seen.key());
    if (file == null || !sameVector(file, seen)) {
      throw changed(seen);
    }
    return file;
  }

  private static boolean sameVector(DataFile left, DataFile right) {
    return DeletionVector.idOf(left.deletionVector())
        .equals(DeletionVector.idOf(right.deletionVector()));
  }

  private static TarnException changed(DataFile file) {
    return ConflictError.DELTA_CONCURRENT_DELETE_DELETE.with(
        "A concurrent commit changed rows of %s that this statement also changes. Run it again."
            .formatted(file.key()));
  }
}
