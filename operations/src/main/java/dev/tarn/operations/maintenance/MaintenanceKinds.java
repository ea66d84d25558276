package dev.tarn.operations.maintenance;

import dev.tarn.operations.keys.ClusteringUpkeep;
import dev.tarn.operations.keys.KeySelection;
import dev.tarn.operations.statistics.StatisticsUpkeep;
import java.util.List;

/** Every kind of maintenance. Several may share a type. */
final class MaintenanceKinds {
  static final List<Maintenance> ALL =
      List.of(new KeySelection(), new ClusteringUpkeep(), new StatisticsUpkeep());

  private MaintenanceKinds() {}
}
