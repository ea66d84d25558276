package dev.tarn.server.jdbc;

import dev.tarn.model.errors.ErrorClass;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import org.jboss.logging.Logger;

/** What can go wrong with a client's connections and results. */
enum JdbcError implements ErrorClass {
  CONNECTION_NOT_FOUND("08003"),
  CONNECTION_ALREADY_EXISTS("08002"),
  TOO_MANY_CONNECTIONS("08004"),
  MALFORMED_REQUEST("22000"),
  STATEMENT_NOT_FOUND("26000"),
  RESULT_NOT_FOUND("24000"),
  UNBOUND_SQL_PARAMETER("07001"),
  ROLLBACK_NOT_SUPPORTED("0A000"),
  QUERY_TIMEOUT("57014");

  static final Logger LOG = Logger.getLogger(JdbcError.class);

  private final String sqlState;

  JdbcError(String sqlState) {
    this.sqlState = sqlState;
  }

  @Override
  public String sqlState() {
    return sqlState;
  }

  /** Any failure as one that a client can be given. Those that are our fault are logged. */
  static TarnException reportable(RuntimeException failure) {
    TarnException known =
        failure instanceof TarnException tarn
            ? tarn
            : GeneralError.INTERNAL_ERROR.with(failure.toString(), failure);
    if (known.errorClass() == GeneralError.INTERNAL_ERROR) {
      LOG.error("A JDBC call failed", failure);
    }
    return known;
  }
}
