package dev.tarn.operations.archive;

import dev.tarn.model.errors.ErrorClass;

/** Errors about archived files. */
public enum ArchiveError implements ErrorClass {
  DELTA_ARCHIVED_FILES_IN_SCAN("42000"),
  ARCHIVE_VERIFICATION_FAILED("XX001");

  private final String sqlState;

  ArchiveError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
