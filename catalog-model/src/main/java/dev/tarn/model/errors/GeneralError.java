package dev.tarn.model.errors;

/** Errors that belong to no one subject. */
public enum GeneralError implements ErrorClass {
  INTERNAL_ERROR("XX000"),
  INVALID_PARAMETER_VALUE("22023"),
  UNSUPPORTED_FEATURE("0A000"),
  LIMIT_EXCEEDED("54000"),
  UNAUTHENTICATED("28000"),
  INSUFFICIENT_PERMISSIONS("42501"),
  QUERY_CANCELED("57014"),
  IO_ERROR("58030"),
  UNRESOLVED_COLUMN("42703"),
  COLUMN_ALREADY_EXISTS("42711");

  private final String sqlState;

  GeneralError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }
}
