package dev.tarn.operations.maintenance;

import dev.tarn.operations.keys.ClusteringUpkeep;
import dev.tarn.operations.keys.KeySelection;
import dev.tarn.operations.statistics.StatisticsUpkeep;
import java.util.List;

/** Every kind of maintenance. Of several that share a type, the first to make a proposal has it. */
public final class MaintenanceKinds {
  public static final List<Maintenance> ALL =
      List.of(
          new KeySelection(),
          new ClusteringUpkeep(),
          new CompactionMaintenance(),
          new StatisticsUpkeep(),
          new VacuumMaintenance());

  private MaintenanceKinds() {}
}
