package dev.tarn.storage.table;

import dev.tarn.model.predicates.Predicate;
import dev.tarn.storage.actions.Action;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.features.TableFeature;
import dev.tarn.storage.files.PathGrant;
import dev.tarn.storage.schema.SchemaFields;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.vectors.DeletedRows;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a transaction has read, and what it wants to commit. */
final class Changes {
  /** A condition whose rows were read, and whether it matters if another writer deletes some. */
  record Read(Predicate predicate, boolean rowByRow) {}

  /** A file as the transaction saw it, and what it wants of it. */
  record Removal(DataFile file, boolean dataChange) {}

  record RowDeletion(DataFile file, DeletedRows rows) {}

  final List<Read> reads = new ArrayList<>();
  final List<Action.AddFile> adds = new ArrayList<>();
  final List<DataFile> changeFiles = new ArrayList<>();

  // These three go by the files' keys.
  final Map<String, Removal> removals = new LinkedHashMap<>();
  final Map<String, RowDeletion> rowDeletions = new LinkedHashMap<>();
  final Map<String, DataFile> restatements = new LinkedHashMap<>();

  final Map<String, Action.SetDomain> domains = new LinkedHashMap<>();
  final Map<String, Long> appVersions = new LinkedHashMap<>();
  final Set<TableFeature> features = EnumSet.noneOf(TableFeature.class);

  /** The log paths of the files written for this transaction, which nothing else knows yet. */
  final Set<String> newFiles = new HashSet<>();

  @Nullable TableMetadata metadata;
  boolean replacesTable;
  PathGrant grant = PathGrant.NONE;

  /** Set if the transaction is of a kind that loses rows; it may still refuse the commit. */
  @Nullable Runnable lastCheck;

  /** The keys of the table's files that must still be there at the commit. */
  Set<String> touchedKeys() {
    Set<String> keys = new HashSet<>(removals.keySet());
    keys.addAll(rowDeletions.keySet());
    keys.addAll(restatements.keySet());
    return keys;
  }

  boolean dependsOnNoData() {
    return reads.isEmpty()
        && removals.isEmpty()
        && rowDeletions.isEmpty()
        && restatements.isEmpty();
  }

  boolean changesRows() {
    return !rowDeletions.isEmpty()
        || adds.stream().anyMatch(Action.AddFile::dataChange)
        || removals.values().stream().anyMatch(Removal::dataChange);
  }

  /** Whether some row, or some column's values, would no longer be in the table. */
  boolean losesData(Snapshot latest) {
    return lastCheck != null
        || replacesTable
        || !rowDeletions.isEmpty()
        || removals.values().stream().anyMatch(Removal::dataChange)
        || (metadata != null
            && !storedFields(metadata).containsAll(storedFields(latest.metadata())));
  }

  /** Without column mapping no field can be dropped, and with it a field's id never changes. */
  private static Set<Integer> storedFields(TableMetadata definition) {
    return SchemaFields.all(definition.schema())
        .flatMap(field -> definition.columnMapping().fieldId(field).stream().boxed())
        .collect(Collectors.toSet());
  }

  boolean isEmpty() {
    return adds.isEmpty()
        && touchedKeys().isEmpty()
        && changeFiles.isEmpty()
        && domains.isEmpty()
        && appVersions.isEmpty()
        && features.isEmpty()
        && metadata == null;
  }
}
