package dev.tarn.jdbc;

import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;

/** The errors that the driver itself finds. They read like the server's. */
enum DriverError {
  INVALID_JDBC_URL("08001"),
  CANNOT_CONNECT("08001"),
  CONNECTION_CLOSED("08003"),
  CONNECTION_LOST("08006"),
  UNAUTHENTICATED("28000"),
  UNSUPPORTED_FEATURE("0A000"),
  ROLLBACK_NOT_SUPPORTED("0A000"),
  INVALID_PARAMETER_VALUE("22023"),
  CAST_INVALID_INPUT("22018"),
  CAST_OVERFLOW("22003"),
  UNBOUND_SQL_PARAMETER("07001"),
  INVALID_INDEX("07009"),
  INVALID_CURSOR_STATE("24000"),
  STATEMENT_CLOSED("26000"),
  PARSE_SYNTAX_ERROR("42601"),
  LIMIT_EXCEEDED("54000"),
  QUERY_CANCELED("57014");

  private final String sqlState;

  DriverError(String sqlState) {
    this.sqlState = sqlState;
  }

  SQLException with(String message) {
    return exception(name(), sqlState, message);
  }

  SQLException with(String message, Throwable cause) {
    SQLException exception = with(message);
    exception.initCause(cause);
    return exception;
  }

  /** The subclass of SQLException that JDBC sets aside for this SQLSTATE. */
  static SQLException exception(String errorClass, String sqlState, String detail) {
    String message = "[" + errorClass + "] " + detail;
    if (errorClass.equals("QUERY_TIMEOUT")) {
      return new SQLTimeoutException(message, sqlState);
    }
    switch (sqlState.substring(0, 2)) {
      case "08":
        return new SQLNonTransientConnectionException(message, sqlState);
      case "0A":
        return new SQLFeatureNotSupportedException(message, sqlState);
      case "22":
        return new SQLDataException(message, sqlState);
      case "23":
        return new SQLIntegrityConstraintViolationException(message, sqlState);
      case "28":
        return new SQLInvalidAuthorizationSpecException(message, sqlState);
      case "42":
        return new SQLSyntaxErrorException(message, sqlState);
      default:
        return new SQLException(message, sqlState);
    }
  }
}
