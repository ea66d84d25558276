package dev.tarn.operations.keys;

import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.workload.ColumnNames;
import dev.tarn.operations.workload.TableScan;
import dev.tarn.operations.workload.Workloads;
import dev.tarn.policies.keys.Workload;
import dev.tarn.storage.schema.TableMetadata;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The scans by which a table's layout is judged: the newest, and those that led to its last changes
 * of keys. So even a very busy table remembers the workload that it left, and knows it again.
 *
 * @param evidenceFrom where to start, to find the newest of them again
 */
record RecentScans(List<TableScan> scans, Instant evidenceFrom) {
  private static final int NEWEST = 600;
  private static final int BEFORE_A_CHANGE = 300;

  /** Scans without a filter may be most of the newest. */
  private static final int LOOKED_AT = 3_000;

  static RecentScans of(Lakehouse lakehouse, TableHandle table, Duration window) {
    Instant now = lakehouse.clock().instant();
    if (table.entry() == null) {
      return new RecentScans(List.of(), now);
    }
    Instant from = now.minus(window);
    List<TableScan> newest =
        last(
            Workloads.newest(lakehouse, table.id(), LOOKED_AT).stream()
                .filter(scan -> !scan.at().isBefore(from))
                .toList(),
            NEWEST);
    if (newest.isEmpty()) {
      return new RecentScans(newest, now);
    }
    List<TableScan> scans = new ArrayList<>();
    Instant covered = from;
    for (KeyChange change : KeyChange.of(lakehouse, table.id())) {
      List<TableScan> evidence = new ArrayList<>();
      Instant until = Collections.min(List.of(change.at(), newest.get(0).at()));
      Workloads.between(
          lakehouse,
          table.id(),
          Collections.max(List.of(covered, change.evidenceFrom())),
          until,
          evidence::add);
      scans.addAll(last(evidence, BEFORE_A_CHANGE));
      covered = Collections.max(List.of(covered, until));
    }
    scans.addAll(newest);
    return new RecentScans(scans, newest.get(Math.max(0, newest.size() - BEFORE_A_CHANGE)).at());
  }

  private static List<TableScan> last(List<TableScan> scans, int count) {
    List<TableScan> filtered =
        scans.stream()
            .filter(scan -> scan.filter() != null && !scan.filterColumns().isEmpty())
            .toList();
    return filtered.subList(Math.max(0, filtered.size() - count), filtered.size());
  }

  Workload workload(TableMetadata metadata) {
    ColumnNames names = new ColumnNames(metadata);
    return Workload.of(scans.stream().flatMap(scan -> scan.replayable(names).stream()).toList());
  }
}
