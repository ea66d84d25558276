package dev.tarn.storage.table;

import dev.tarn.model.errors.TarnException;
import dev.tarn.storage.actions.Action;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.errors.ConflictError;
import dev.tarn.storage.log.LogFolder;
import dev.tarn.storage.schema.TableProperties;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Checks a transaction's reads against the commits that overtook it. Whether the files that it
 * changes are still the same is for {@link FileActions} to see.
 */
final class ConflictCheck {
  private final LogFolder log;
  private final Snapshot base;
  private final Changes changes;

  /** The files into which concurrent commits have moved rows of the base version. */
  private final Map<String, DataFile> rearranged = new HashMap<>();

  private long checkedUpTo;

  ConflictCheck(LogFolder log, Snapshot base, Changes changes) {
    this.log = log;
    this.base = base;
    this.changes = changes;
    checkedUpTo = base.version();
  }

  void against(Snapshot latest) {
    latest.protocol().requireWritable();
    // Our files hold their partition columns too, so an append outlives the end of partitioning.
    boolean unpartitioned =
        changes.dependsOnNoData()
            && changes.metadata == null
            && latest.metadata().partitionColumns().isEmpty();
    DefinitionChange.requireHarmless(
        unpartitioned ? base.metadata().withPartitionColumns(List.of()) : base.metadata(),
        latest.metadata());
    if (!changes.rowDeletions.isEmpty() && !latest.allowsDeletionVectors(true)) {
      throw DefinitionChange.conflict(TableProperties.DELETION_VECTORS);
    }
    for (String domain : changes.domains.keySet()) {
      if (!Objects.equals(base.domains().get(domain), latest.domains().get(domain))) {
        throw concurrent("the domain " + domain);
      }
    }
    for (String appId : changes.appVersions.keySet()) {
      if (!Objects.equals(
          base.state().appVersions().get(appId), latest.state().appVersions().get(appId))) {
        throw concurrent("the application " + appId);
      }
    }
    if (changes.metadata != null && !base.schema().equals(latest.schema())) {
      throw concurrent("an identity column");
    }
    // Tarn changes keys by itself, which must not fail an INSERT that only numbers its rows.
    if (changes.metadata != null
        && !base.clusteringKeys().equals(latest.clusteringKeys())
        && (changes.replacesTable
            || !DefinitionChange.onlyNumbers(base.metadata(), changes.metadata))) {
      throw DefinitionChange.conflict("the clustering keys");
    }
    while (!changes.reads.isEmpty() && checkedUpTo < latest.version()) {
      checkedUpTo++;
      checkReads(checkedUpTo, log.readCommit(checkedUpTo));
    }
  }

  private void checkReads(long version, List<Action> winner) {
    Map<String, DataFile> removed = new HashMap<>();
    boolean blind = false;
    for (Action action : winner) {
      if (action instanceof Action.RemoveFile remove && remove.dataChange()) {
        removed.put(remove.file().key(), remove.file());
      } else if (action instanceof Action.Describe describe) {
        blind = describe.info().isBlindAppend();
      }
    }
    // WriteSerializable orders a blind append after us, unless it would then break our new rules.
    boolean exempt =
        blind && changes.metadata == null && !TableProperties.isSerializable(base.metadata());
    for (Action action : winner) {
      if (action instanceof Action.AddFile add) {
        DataFile before = removed.get(add.file().key());
        boolean onlyLostRows = before != null && lostRows(before, add.file());
        if (!add.dataChange()) {
          rearranged.put(add.file().key(), add.file());
        } else if (!exempt && !onlyLostRows && wasRead(add.file(), true)) {
          throw ConflictError.DELTA_CONCURRENT_APPEND.with(
              "Version %d added rows that this statement should have read. Run it again."
                  .formatted(version));
        }
      }
    }
    Map<String, DataFile> known = base.find(removed.keySet());
    for (String key : removed.keySet()) {
      DataFile file = known.getOrDefault(key, rearranged.get(key));
      if (file != null && wasRead(file, false)) {
        throw ConflictError.DELTA_CONCURRENT_DELETE_READ.with(
            "Version %d deleted rows that this statement read. Run it again.".formatted(version));
      }
    }
  }

  /** RESTORE also swaps a file's vector, but may bring rows back. */
  private boolean lostRows(DataFile before, DataFile after) {
    return after.deletedRows() > before.deletedRows()
        && base.deletedRows(before, changes.grant)
            .minus(base.deletedRows(after, changes.grant))
            .isEmpty();
  }

  private boolean wasRead(DataFile file, boolean alsoRowByRow) {
    return changes.reads.stream()
        .filter(read -> alsoRowByRow || !read.rowByRow())
        .anyMatch(read -> read.predicate().mayMatch(base.statistics(file)));
  }

  private static TarnException concurrent(String subject) {
    return ConflictError.DELTA_CONCURRENT_TRANSACTION.with(
        "A concurrent commit also wrote for " + subject + ". Run the statement again.");
  }
}
