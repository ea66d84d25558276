package dev.tarn.operations.maintenance;

import dev.tarn.model.errors.ErrorClass;

/** Errors of predictive optimization, maintenance jobs and quiet windows. */
public enum MaintenanceError implements ErrorClass {
  PREDICTIVE_OPTIMIZATION_REQUIRES_MANAGED_TABLE("42809"),
  MAINTENANCE_JOB_NOT_FOUND("42704"),
  MAINTENANCE_JOB_ALREADY_EXISTS("42710"),
  QUIET_WINDOW_NOT_FOUND("42704"),
  QUIET_WINDOW_ALREADY_EXISTS("42710");

  private final String sqlState;

  MaintenanceError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
