package dev.tarn.storage.table;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What running statements need of a table.
 *
 * @param pinned the versions that they read
 * @param writesSince a file that the log does not know, modified after this, may yet be committed
 */
public record FilesInUse(Snapshot latest, List<Snapshot> pinned, Instant writesSince) {
  /** File systems keep coarser times than the clock does. */
  private static final Duration FILE_TIME_GRAIN = Duration.ofSeconds(2);

  static FilesInUse of(List<Pin> pins, Snapshot latest) {
    Map<Long, Snapshot> versions = new TreeMap<>();
    pins.forEach(pin -> versions.put(pin.snapshot().version(), pin.snapshot()));
    return new FilesInUse(
        latest,
        List.copyOf(versions.values()),
        pins.stream()
            .map(pin -> pin.takenAt().minus(FILE_TIME_GRAIN))
            .min(Comparator.naturalOrder())
            .orElse(Instant.MAX));
  }
}
