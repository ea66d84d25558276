package dev.tarn.storage.table;

import dev.tarn.storage.actions.DataFile;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What running statements need of a table.
 *
 * @param pinned the files that they read beyond those of the newest version
 * @param writesSince a file that the log does not know, modified after this, may yet be committed
 */
public record FilesInUse(Snapshot latest, List<DataFile> pinned, Instant writesSince) {
  /** File systems keep coarser times than the clock does. */
  private static final Duration FILE_TIME_GRAIN = Duration.ofSeconds(2);

  static FilesInUse of(List<Pin> pins, Snapshot latest) {
    Map<Long, Snapshot> versions = new TreeMap<>();
    pins.forEach(pin -> versions.put(pin.snapshot().version(), pin.snapshot()));
    versions.remove(latest.version());
    return new FilesInUse(
        latest,
        Stream.concat(
                versions.values().stream().map(Snapshot::files), pins.stream().map(Pin::otherFiles))
            .flatMap(List::stream)
            .toList(),
        pins.stream()
            .map(pin -> pin.takenAt().minus(FILE_TIME_GRAIN))
            .min(Comparator.naturalOrder())
            .orElse(Instant.MAX));
  }
}
