package dev.tarn.operations.workload;

import dev.tarn.operations.context.Lakehouse;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** How often each table has been scanned since the server started. */
final class ScanCounts {
  private final Map<UUID, Long> counts = new ConcurrentHashMap<>();

  static ScanCounts of(Lakehouse lakehouse) {
    return lakehouse.service(ScanCounts.class, server -> new ScanCounts());
  }

  void add(UUID table) {
    counts.merge(table, 1L, Long::sum);
  }

  long count(UUID table) {
    return counts.getOrDefault(table, 0L);
  }
}
