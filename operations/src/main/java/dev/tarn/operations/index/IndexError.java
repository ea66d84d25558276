package dev.tarn.operations.index;

import dev.tarn.model.errors.ErrorClass;

/** Statements about indexes that do not fit the table. */
public enum IndexError implements ErrorClass {
  INDEX_ALREADY_EXISTS("42710"),
  INDEX_NOT_FOUND("42704"),
  AMBIGUOUS_INDEX_NAME("42702"),
  UNSUPPORTED_INDEX_COLUMN("0A000");

  private final String sqlState;

  IndexError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
