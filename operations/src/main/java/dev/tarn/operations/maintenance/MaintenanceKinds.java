package dev.tarn.operations.maintenance;

import dev.tarn.operations.archive.Archival;
import dev.tarn.operations.keys.ClusteringUpkeep;
import dev.tarn.operations.keys.KeySelection;
import dev.tarn.operations.lifecycle.ExpiryMaintenance;
import dev.tarn.operations.lifecycle.PurgeMaintenance;
import dev.tarn.operations.lifecycle.RemovalMaintenance;
import dev.tarn.operations.statistics.StatisticsUpkeep;
import java.util.List;

/** Every kind of maintenance. Of several that share a type, the first to make a proposal has it. */
public final class MaintenanceKinds {
  public static final List<Maintenance> ALL =
      List.of(
          new ExpiryMaintenance(),
          new PurgeMaintenance(),
          new Archival(),
          new KeySelection(),
          new ClusteringUpkeep(),
          new CompactionMaintenance(),
          new StatisticsUpkeep(),
          new RemovalMaintenance(),
          new VacuumMaintenance());

  private MaintenanceKinds() {}
}
