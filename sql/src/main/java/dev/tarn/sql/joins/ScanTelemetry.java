package dev.tarn.sql.joins;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.context.PlannedScan;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Scan;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalJoin;

/** Notes a plan's scans, with the columns that they are joined on, for the tables' telemetry. */
public final class ScanTelemetry {
  private ScanTelemetry() {}

  public static void note(OperationContext operation, RelNode plan) {
    IdentityHashMap<Scan, Set<ColumnPath>> joined = new IdentityHashMap<>();
    Plans.nodes(plan)
        .filter(LogicalJoin.class::isInstance)
        .map(LogicalJoin.class::cast)
        .forEach(
            join -> {
              for (KeyPair pair : KeyPair.of(join)) {
                for (int side = 0; side < 2; side++) {
                  JoinedColumn.of(operation, join.getInput(side), pair.on(side))
                      .ifPresent(
                          key ->
                              joined
                                  .computeIfAbsent(key.scan(), scan -> new LinkedHashSet<>())
                                  .add(key.column()));
                }
              }
            });
    Plans.scans(plan)
        .filter(scan -> scan.table().handle().entry() != null)
        .forEach(
            scan ->
                operation
                    .reads()
                    .planned(
                        new PlannedScan(
                            scan.table().handle().id(),
                            scan.snapshot(),
                            scan.filter(),
                            List.copyOf(joined.getOrDefault(scan, Set.of())),
                            scan.files())));
  }
}
