package dev.tarn.operations.write;

import dev.tarn.model.errors.ErrorClass;

/** Why rows cannot be written or changed. */
public enum WriteError implements ErrorClass {
  DELTA_NOT_NULL_CONSTRAINT_VIOLATED("23502"),
  DELTA_VIOLATE_CONSTRAINT_WITH_VALUES("23001"),
  DELTA_EXCEED_CHAR_VARCHAR_LIMIT("22001"),
  DELTA_IDENTITY_COLUMNS_EXPLICIT_INSERT_NOT_SUPPORTED("42808"),
  DELTA_IDENTITY_COLUMNS_UPDATE_NOT_SUPPORTED("42808"),
  DELTA_REPLACE_WHERE_MISMATCH("44000"),
  DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE("21506"),
  DELTA_METADATA_MISMATCH("42KDG"),
  SCHEMA_EVOLUTION_FORBIDDEN("42KDG");

  private final String sqlState;

  WriteError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
