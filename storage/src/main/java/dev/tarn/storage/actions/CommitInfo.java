package dev.tarn.storage.actions;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a commit says about itself. Other writers may leave out any of it.
 *
 * @param details the remaining entries as text, such as {@code userName} and {@code readVersion}
 */
public record CommitInfo(
    @Nullable Instant inCommitTimestamp,
    Map<String, String> parameters,
    Map<String, String> metrics,
    Map<String, String> details) {
  public static final CommitInfo NONE = new CommitInfo(null, Map.of(), Map.of(), Map.of());

  public @Nullable String operation() {
    return details.get("operation");
  }

  /** Whether the commit only added rows, without reading the table. */
  public boolean isBlindAppend() {
    return Boolean.parseBoolean(details.get("isBlindAppend"));
  }
}
