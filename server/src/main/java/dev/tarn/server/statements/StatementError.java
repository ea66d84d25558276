package dev.tarn.server.statements;

import dev.tarn.model.errors.ErrorClass;

/** Errors in following a statement over REST. */
enum StatementError implements ErrorClass {
  STATEMENT_NOT_FOUND("42704"),
  CHUNK_NOT_FOUND("42704"),
  RESULT_NOT_AVAILABLE("55000"),
  TOO_MANY_STATEMENTS("53000");

  private final String sqlState;

  StatementError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
