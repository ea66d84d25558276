package dev.tarn.sql.parser;

import dev.tarn.model.errors.ErrorClass;

public enum SyntaxError implements ErrorClass {
  PARSE_SYNTAX_ERROR("42601"),
  UNSUPPORTED_DATATYPE("0A000"),
  INVALID_NUMERIC_LITERAL_RANGE("22003"),
  INVALID_TYPED_LITERAL("42604");

  private final String sqlState;

  SyntaxError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
