package dev.tarn.storage.table;

import dev.tarn.storage.actions.Action;
import dev.tarn.storage.actions.CommitInfo;
import dev.tarn.storage.features.Protocol;
import dev.tarn.storage.features.TableFeature;
import dev.tarn.storage.features.TableFeatures;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Turns a transaction's changes to everything but files into actions. They build on the version
 * that the commit will follow, so a feature that another writer has just added is no conflict.
 *
 * @param base the version that the transaction read; null, like {@code latest}, for a new table
 */
record DefinitionActions(
    Changes changes, @Nullable Snapshot base, @Nullable Snapshot latest, Instant now) {

  List<Action> actions(CommitDescription description, boolean writesVectors) {
    TableMetadata previous = latest == null ? null : latest.metadata();
    TableMetadata wanted = wanted();
    Set<TableFeature> features = EnumSet.copyOf(changes.features);
    if (writesVectors) {
      features.add(TableFeature.DELETION_VECTORS);
    }
    if (features.contains(TableFeature.DELETION_VECTORS)
        && !wanted.properties().containsKey(TableProperties.DELETION_VECTORS)) {
      wanted = wanted.withProperty(TableProperties.DELETION_VECTORS, "true");
    }
    Protocol before = latest == null ? Protocol.BASE : latest.protocol();
    Protocol protocol =
        (changes.metadata == null ? before : TableFeatures.upgrade(before, previous, wanted))
            .with(features);
    TableMetadata metadata =
        changes.metadata == null
            ? wanted
            : withTimestampOrigin(TableFeatures.withoutProtocolProperties(wanted));

    List<Action> actions = new ArrayList<>();
    actions.add(new Action.Describe(info(description, metadata)));
    if (latest == null || !protocol.equals(before)) {
      actions.add(new Action.SetProtocol(protocol));
    }
    if (!metadata.equals(previous)) {
      actions.add(new Action.SetMetadata(metadata));
    }
    actions.addAll(changes.domains.values());
    changes.appVersions.forEach(
        (appId, version) ->
            actions.add(new Action.SetAppVersion(appId, version, now.toEpochMilli())));
    return actions;
  }

  private TableMetadata wanted() {
    TableMetadata changed = changes.metadata;
    if (base == null || latest == null) {
      return Objects.requireNonNull(changed);
    }
    if (changed == null) {
      return latest.metadata();
    }
    return changes.replacesTable
        ? changed
        : DefinitionChange.rebase(changed, base.metadata(), latest.metadata());
  }

  /** Records from which commit on the times inside commits count. Only this table's log can say. */
  private TableMetadata withTimestampOrigin(TableMetadata metadata) {
    String version = null;
    String time = null;
    if (latest != null && metadata.isEnabled(TableProperties.IN_COMMIT_TIMESTAMPS)) {
      if (latest.metadata().isEnabled(TableProperties.IN_COMMIT_TIMESTAMPS)) {
        version = latest.properties().get(TableProperties.IN_COMMIT_SINCE_VERSION);
        time = latest.properties().get(TableProperties.IN_COMMIT_SINCE_TIME);
      } else {
        version = Long.toString(latest.version() + 1);
        time = Long.toString(now.toEpochMilli());
      }
    }
    return metadata
        .withProperty(TableProperties.IN_COMMIT_SINCE_VERSION, version)
        .withProperty(TableProperties.IN_COMMIT_SINCE_TIME, time);
  }

  private CommitInfo info(CommitDescription description, TableMetadata metadata) {
    Map<String, String> details = new LinkedHashMap<>();
    details.put("timestamp", Long.toString(now.toEpochMilli()));
    details.put("userId", description.user());
    details.put("userName", description.user());
    details.put("operation", description.operation());
    if (base != null) {
      details.put("readVersion", Long.toString(base.version()));
    }
    details.put("isolationLevel", isolationLevel(metadata));
    details.put("isBlindAppend", Boolean.toString(changes.dependsOnNoData()));
    details.put("engineInfo", "Tarn");
    details.put("txnId", UUID.randomUUID().toString());
    return new CommitInfo(
        metadata.isEnabled(TableProperties.IN_COMMIT_TIMESTAMPS) ? now : null,
        description.parameters(),
        description.metrics(),
        details);
  }

  private String isolationLevel(TableMetadata metadata) {
    if (!changes.changesRows() && changes.metadata == null) {
      return "SnapshotIsolation";
    }
    return TableProperties.isSerializable(metadata) ? "Serializable" : "WriteSerializable";
  }
}
