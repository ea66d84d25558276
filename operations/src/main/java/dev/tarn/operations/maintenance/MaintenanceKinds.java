package dev.tarn.operations.maintenance;

import java.util.List;

/** Every kind of maintenance. Several may share a type. */
final class MaintenanceKinds {
  static final List<Maintenance> ALL = List.of();

  private MaintenanceKinds() {}
}
