package dev.tarn.operations.context;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The files that one statement opened and skipped. */
public final class ReadRecorder {
  private final Map<Path, Long> sizes = new ConcurrentHashMap<>();
  private final Map<Path, Integer> scans = new ConcurrentHashMap<>();
  private final AtomicLong pruned = new AtomicLong();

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

  public long readFiles() {
    return sizes.size();
  }

  public long readBytes() {
    return sizes.values().stream().mapToLong(Long::longValue).sum();
  }

  public long prunedFiles() {
    return pruned.get();
  }
}
