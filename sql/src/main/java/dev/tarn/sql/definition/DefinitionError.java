package dev.tarn.sql.definition;

import dev.tarn.model.errors.ErrorClass;

/** Errors in the text of a definition. */
enum DefinitionError implements ErrorClass {
  DUPLICATE_CLAUSES("42614"),
  DUPLICATE_KEY("23505"),
  CREATE_VIEW_COLUMN_ARITY_MISMATCH("21S01"),

  TEMP_TABLE_OR_VIEW_ALREADY_EXISTS("42P07"),
  DELTA_NON_DETERMINISTIC_EXPRESSION("42621"),
  DELTA_UNSUPPORTED_EXPRESSION("0A000"),
  INVALID_FUNCTION_DEFINITION("42601");

  private final String sqlState;

  DefinitionError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
