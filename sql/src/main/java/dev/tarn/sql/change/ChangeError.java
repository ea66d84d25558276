package dev.tarn.sql.change;

import dev.tarn.model.errors.ErrorClass;

/** Errors in a statement that changes rows. */
enum ChangeError implements ErrorClass {
  DELTA_INSERT_COLUMN_ARITY_MISMATCH("42802"),
  DELTA_UPDATE_SCHEMA_MISMATCH_EXPRESSION("42846"),
  DELTA_CONFLICT_SET_COLUMN("42701"),
  DELTA_MERGE_UNRESOLVED_EXPRESSION("42601"),
  DELTA_NON_DETERMINISTIC_FUNCTION_NOT_SUPPORTED("0AKDC"),
  DELTA_TRUNCATE_TABLE_PARTITION_NOT_SUPPORTED("0AKDC"),
  NON_PARTITION_COLUMN("42000"),
  STATIC_PARTITION_COLUMN_IN_INSERT_COLUMN_LIST("42713"),
  NON_LAST_MATCHED_CLAUSE_OMIT_CONDITION("42613"),
  NON_LAST_NOT_MATCHED_BY_TARGET_CLAUSE_OMIT_CONDITION("42613"),
  NON_LAST_NOT_MATCHED_BY_SOURCE_CLAUSE_OMIT_CONDITION("42613");

  private final String sqlState;

  ChangeError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
