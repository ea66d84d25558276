package dev.tarn.operations.context;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What one statement reads of the archive. */
public final class ArchiveUse {
  private final Set<Path> opened = ConcurrentHashMap.newKeySet();
  private volatile boolean mayReadOffline;

  ArchiveUse() {}

  /** For the work that an offline archive must not hold up: bringing back, and deleting on time. */
  public void allowOffline() {
    mayReadOffline = true;
  }

  public boolean mayReadOffline() {
    return mayReadOffline;
  }

  public void opened(Path file) {
    opened.add(file);
  }

  /** It gives no count, which would tell a caller under a row filter of rows hidden from them. */
  public List<String> warnings() {
    return opened.isEmpty()
        ? List.of()
        : List.of(
            "The statement read archived files. A filter that leaves the archived rows out would spare them.");
  }
}
