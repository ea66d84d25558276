package dev.tarn.operations.keys;

import dev.tarn.model.errors.ErrorClass;

/** Requests for automatic clustering that do not fit the table. */
public enum KeyError implements ErrorClass {
  CLUSTER_BY_AUTO_UNSUPPORTED_TABLE_TYPE_ERROR("0A000"),
  CLUSTER_BY_AUTO_REQUIRES_PREDICTIVE_OPTIMIZATION("56038");

  private final String sqlState;

  KeyError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
