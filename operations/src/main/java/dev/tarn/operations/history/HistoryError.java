package dev.tarn.operations.history;

import dev.tarn.model.errors.ErrorClass;

/** What can go wrong in VACUUM, CLONE and the change data feed. */
public enum HistoryError implements ErrorClass {
  DELTA_VACUUM_RETENTION_PERIOD_TOO_SHORT("22003"),
  DELTA_VACUUM_RETENTION_PERIOD_NEGATIVE("22003"),
  DELTA_CLONE_AMBIGUOUS_TARGET("42613"),
  DELTA_CLONE_UNSUPPORTED_SOURCE("0AKDC"),
  DELTA_MISSING_CHANGE_DATA("KD002"),
  DELTA_INVALID_CDC_RANGE("22003"),
  DELTA_CDC_START_VERSION_AFTER_LATEST("22003"),
  DELTA_CHANGE_DATA_FILE_NOT_FOUND("42K03"),
  DELTA_CHANGE_DATA_FEED_INCOMPATIBLE_DATA_SCHEMA("0AKDC");

  private final String sqlState;

  HistoryError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
