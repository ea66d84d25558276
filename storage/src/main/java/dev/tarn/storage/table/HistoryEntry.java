package dev.tarn.storage.table;

import dev.tarn.storage.actions.CommitInfo;
import java.time.Instant;

/** One commit, as DESCRIBE HISTORY shows it. */
public record HistoryEntry(long version, Instant timestamp, CommitInfo info) {}
