package dev.tarn.operations.lifecycle;

import dev.tarn.model.errors.ErrorClass;

/** What can be wrong with a table's own rule, or with an expiry. */
public enum LifecycleError implements ErrorClass {
  ROW_LIFECYCLE_NEEDS_MANAGED_TABLE("0A000"),
  ROW_LIFECYCLE_INVALID_COLUMN_TYPE("42K09"),
  ROW_LIFECYCLE_COLUMN_IN_USE("2BP01"),
  ROW_LIFECYCLE_CHANGED("40001"),
  PURGE_INCOMPLETE("40001");

  private final String sqlState;

  LifecycleError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
