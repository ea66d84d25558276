package dev.tarn.operations.load;

import dev.tarn.model.errors.ErrorClass;

/** Errors about the files to read. */
public enum LoadError implements ErrorClass {
  PATH_NOT_FOUND("42K03"),
  UNABLE_TO_INFER_SCHEMA("42KD9"),
  CANNOT_MERGE_SCHEMAS("42KD9"),
  MALFORMED_RECORD_IN_PARSING("22023"),
  AMBIGUOUS_FILE_CONTENT("22023"),
  INVALID_OPTIONS("42K06"),
  UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE("0A000"),
  COPY_INTO_SCHEMA_MISMATCH_WITH_TARGET_TABLE("42KDG");

  private final String sqlState;

  LoadError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
