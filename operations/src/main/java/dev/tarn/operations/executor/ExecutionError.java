package dev.tarn.operations.executor;

import dev.tarn.model.errors.ErrorClass;

/** Errors that arise while a query runs. */
public enum ExecutionError implements ErrorClass {
  ARITHMETIC_OVERFLOW("22003"),
  CAST_OVERFLOW("22003"),
  NUMERIC_VALUE_OUT_OF_RANGE("22003"),
  CAST_INVALID_INPUT("22018"),
  DATETIME_FIELD_OUT_OF_BOUNDS("22023"),
  DATETIME_OVERFLOW("22008"),
  DIVIDE_BY_ZERO("22012"),
  SCALAR_SUBQUERY_TOO_MANY_ROWS("21000"),
  DUPLICATED_MAP_KEY("23505"),
  NULL_MAP_KEY("2200E"),
  INVALID_TIMEZONE("22009"),
  FAILED_READ_FILE__FILE_NOT_EXIST("KD001"),
  FAILED_READ_FILE__NO_HINT("KD001"),
  OUT_OF_MEMORY("53200"),
  DISK_FULL("53100");

  private final String sqlState;

  ExecutionError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
