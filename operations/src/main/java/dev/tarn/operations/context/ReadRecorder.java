package dev.tarn.operations.context;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The files that one statement opened and skipped. */
public final class ReadRecorder {
  private final Map<Path, Long> sizes = new ConcurrentHashMap<>();
  private final Map<Path, Integer> scans = new ConcurrentHashMap<>();
  private final AtomicLong pruned = new AtomicLong();
  private volatile boolean withheld;
  private final ArchiveUse archive = new ArchiveUse();

  private final List<PlannedScan> planned = Collections.synchronizedList(new ArrayList<>());
  private final Set<UUID> leftOut = ConcurrentHashMap.newKeySet();
  private final Map<Path, Instant> history = new ConcurrentHashMap<>();

  /** Notes a scan for its table's telemetry. */
  public void planned(PlannedScan scan) {
    planned.add(scan);
  }

  /** Keeps all of this statement's scans of a table out of telemetry. */
  public void leaveOut(UUID table) {
    leftOut.add(table);
  }

  public List<PlannedScan> plannedScans() {
    return List.copyOf(planned).stream().filter(scan -> !leftOut.contains(scan.table())).toList();
  }

  /**
   * Notes that the statement asked for a table as it was at this time, or for its changes since.
   */
  public void usedHistory(Path table, Instant time) {
    history.merge(table, time, (one, other) -> one.isBefore(other) ? one : other);
  }

  public Optional<Instant> historySince(Path table) {
    return Optional.ofNullable(history.get(table));
  }

  /** A file counts once, however often the statement scans it. */
  public void opened(Path file, long bytes) {
    sizes.put(file, bytes);
  }

  /** Notes a scan of a table, though it may open no file. */
  public void scanned(Path table) {
    scans.merge(table, 1, Integer::sum);
  }

  /** By this a write learns whether its own queries read the table that it changes. */
  public int scansOf(Path table) {
    return scans.getOrDefault(table, 0);
  }

  public void pruned(long files) {
    pruned.addAndGet(files);
  }

  public ArchiveUse archive() {
    return archive;
  }

  /** Makes the figures zero: they would tell of rows or values that the caller may not see. */
  public void withhold() {
    withheld = true;
  }

  public boolean isWithheld() {
    return withheld;
  }

  public long readFiles() {
    return withheld ? 0 : sizes.size();
  }

  public long readBytes() {
    return withheld ? 0 : sizes.values().stream().mapToLong(Long::longValue).sum();
  }

  public long prunedFiles() {
    return withheld ? 0 : pruned.get();
  }
}
