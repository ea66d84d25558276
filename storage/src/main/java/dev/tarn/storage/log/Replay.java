package dev.tarn.storage.log;

import dev.tarn.model.types.StructType;
import dev.tarn.storage.actions.Action;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.actions.DeletionVector;
import dev.tarn.storage.errors.StorageError;
import dev.tarn.storage.features.Protocol;
import dev.tarn.storage.schema.TableMetadata;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Applies a checkpoint and commits, in order, to reach a table's state. */
final class Replay {
  private static final int MOST_PENDING_FILES = 50_000;
  private static final String STATISTICS_AS_JSON = "delta.checkpoint.writeStatsAsJson";

  private final Map<String, String> domains = new TreeMap<>();
  private final Map<String, Action.SetAppVersion> newAppVersions = new HashMap<>();
  private final Map<String, DataFile> added = new LinkedHashMap<>();

  /** For each key, the ids of the deletion vectors with which it was removed. */
  private final Map<String, Set<String>> removed = new HashMap<>();

  private Map<String, Action.SetAppVersion> appVersions = Map.of();
  private FileList files = FileList.EMPTY;
  private @Nullable Protocol protocol;
  private @Nullable TableMetadata metadata;
  private long checkpointVersion = -1;

  Replay() {}

  Replay(TableState start) {
    domains.putAll(start.domains());
    appVersions = start.appVersions();
    files = start.files();
    protocol = start.protocol();
    metadata = start.metadata();
    checkpointVersion = start.checkpointVersion();
  }

  Replay(LogFolder log, Checkpoint checkpoint) {
    checkpointVersion = checkpoint.version();
    load(log, checkpoint, CheckpointSchema.STATE);
    if (protocol == null || metadata == null) {
      throw StorageError.DELTA_LOG_CORRUPT.with(
          "The checkpoint " + checkpoint.parts().get(0) + " lacks the table's definition.");
    }
    if ("false".equalsIgnoreCase(metadata.properties().get(STATISTICS_AS_JSON))) {
      load(log, checkpoint, CheckpointSchema.withParsedStatistics(metadata));
    }
  }

  private void load(LogFolder log, Checkpoint checkpoint, StructType columns) {
    FileList.Builder builder = new FileList.Builder();
    CheckpointReader.read(
        log,
        checkpoint,
        columns,
        action -> {
          if (action instanceof Action.AddFile add) {
            builder.add(add.file());
          } else {
            define(action);
          }
        });
    files = builder.build();
  }

  /** The actions of one commit have no order, so its removals go first. */
  void apply(List<Action> commit) {
    for (Action action : commit) {
      if (action instanceof Action.RemoveFile remove) {
        String key = remove.file().key();
        String vector = DeletionVector.idOf(remove.file().deletionVector());
        DataFile recent = added.get(key);
        if (recent == null) {
          removed.computeIfAbsent(key, any -> new HashSet<>(2)).add(vector);
        } else if (DeletionVector.idOf(recent.deletionVector()).equals(vector)) {
          added.remove(key);
          removed.computeIfAbsent(key, any -> new HashSet<>(2)).add(vector);
        }
      }
    }
    for (Action action : commit) {
      if (action instanceof Action.AddFile add) {
        added.put(add.file().key(), add.file());
      } else {
        define(action);
      }
    }
    if (added.size() + removed.size() > MOST_PENDING_FILES) {
      settleFiles();
    }
  }

  private void define(Action action) {
    if (action instanceof Action.SetProtocol set) {
      protocol = set.protocol();
    } else if (action instanceof Action.SetMetadata set) {
      metadata = set.metadata();
    } else if (action instanceof Action.SetAppVersion set) {
      newAppVersions.put(set.appId(), set);
    } else if (action instanceof Action.SetDomain set) {
      domains.compute(set.domain(), (name, old) -> set.removed() ? null : set.configuration());
    }
  }

  private void settleFiles() {
    Set<String> named = new HashSet<>(removed.keySet());
    named.addAll(added.keySet());
    Set<String> dropped = new HashSet<>();
    files
        .find(named)
        .forEach(
            (key, file) -> {
              String vector = DeletionVector.idOf(file.deletionVector());
              if (added.containsKey(key) || removed.getOrDefault(key, Set.of()).contains(vector)) {
                dropped.add(key);
              }
            });
    files = files.change(dropped, added.values());
    added.clear();
    removed.clear();
  }

  TableState finish(long version, Instant timestamp) {
    if (protocol == null || metadata == null) {
      throw StorageError.DELTA_LOG_CORRUPT.with(
          "The log has no protocol or no metadata at version " + version + ".");
    }
    Protocol needed = protocol;
    TableMetadata definition = metadata;
    needed.requireReadable();
    settleFiles();
    // There may be one for each file ever loaded, so versions share the map unless it changes.
    if (!newAppVersions.isEmpty()) {
      appVersions.forEach(newAppVersions::putIfAbsent);
      appVersions = Collections.unmodifiableMap(newAppVersions);
    }
    return new TableState(
        version,
        timestamp,
        needed,
        definition,
        Collections.unmodifiableMap(domains),
        appVersions,
        files,
        checkpointVersion);
  }
}
