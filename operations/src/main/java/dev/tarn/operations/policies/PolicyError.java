package dev.tarn.operations.policies;

import dev.tarn.model.errors.ErrorClass;

/** Errors about policies, row filters and column masks. */
public enum PolicyError implements ErrorClass {
  POLICY_ALREADY_EXISTS("42710"),
  POLICY_NOT_FOUND("42704"),
  INVALID_PARAMETER_VALUE__INVALID_POLICY("22023"),
  INVALID_PARAMETER_VALUE__UC_ABAC_UNKNOWN_TAG_POLICY("22023"),
  UC_ABAC_MULTIPLE_ROW_FILTERS("42KDJ"),
  UC_ABAC_MULTIPLE_COLUMN_MASKS("42KDJ"),
  UC_ABAC_AMBIGUOUS_COLUMN_MATCH("42KDJ"),
  UC_DEPENDENCY_DOES_NOT_EXIST("42704"),
  ROW_COLUMN_ACCESS_UNRESOLVED_COLUMN("42703"),
  ROW_COLUMN_ACCESS_COLUMN_IN_USE("2BP01"),
  ROW_COLUMN_ACCESS_NOT_SUPPORTED("42501");

  private final String sqlState;

  PolicyError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
