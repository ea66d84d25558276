package dev.tarn.operations.context;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The files that one statement opened and skipped. */
public final class ReadRecorder {
  private final Map<Path, Long> sizes = new ConcurrentHashMap<>();
  private final AtomicLong pruned = new AtomicLong();

  /** A file counts once, however often the statement scans it. */
  public void opened(Path file, long bytes) {
    sizes.put(file, bytes);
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
