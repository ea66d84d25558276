package dev.tarn.storage.log;

import dev.tarn.storage.actions.Action;
import dev.tarn.storage.features.Protocol;
import dev.tarn.storage.schema.TableMetadata;
import java.time.Instant;
import java.util.Map;

/**
 * What replaying a log up to a version yields.
 *
 * @param checkpointVersion the checkpoint that the replay began with, or -1
 */
public record TableState(
    long version,
    Instant timestamp,
    Protocol protocol,
    TableMetadata metadata,
    Map<String, String> domains,
    Map<String, Action.SetAppVersion> appVersions,
    FileList files,
    long checkpointVersion) {}
