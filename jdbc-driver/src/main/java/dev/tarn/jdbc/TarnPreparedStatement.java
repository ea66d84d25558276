package dev.tarn.jdbc;

import dev.tarn.jdbc.StatementRunner.Wanted;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.AvaticaResultSetMetaData;
import org.apache.calcite.avatica.AvaticaUtils;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A statement with {@code ?} markers. */
final class TarnPreparedStatement extends ParameterSetters {
  private final StatementRunner runner;
  private final ServerSession session;
  private final List<byte[]> batch = new ArrayList<>();
  private int rowsPerFetch;

  TarnPreparedStatement(TarnConnection connection, Meta.Signature signature, int holdability)
      throws SQLException {
    super(connection, signature, holdability);
    runner = new StatementRunner(connection, this);
    session = connection.session();
  }

  @Override
  public boolean execute() throws SQLException {
    return runner.execute(getSignature().sql, boundValues(), Wanted.EITHER);
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    runner.execute(getSignature().sql, boundValues(), Wanted.ROWS);
    return runner.rows();
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    runner.execute(getSignature().sql, boundValues(), Wanted.COUNT);
    return runner.updateCount();
  }

  @Override
  public void addBatch() throws SQLException {
    batch.add(ValueWriter.encode(boundValues()));
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    batch.clear();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    try {
      return runner.executeBatch(getSignature().sql, batch);
    } finally {
      batch.clear();
    }
  }

  /** The columns of a query, which is not run; null for another statement. */
  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    ResultSet current = runner.resultSet();
    if (current != null && !current.isClosed()) {
      return current.getMetaData();
    }
    Reply reply = session.call("describe", Map.of("sql", getSignature().sql));
    return reply.has("columns")
        ? new AvaticaResultSetMetaData(this, null, Column.signature(Column.all(reply, "columns")))
        : null;
  }

  @Override
  public void setEscapeProcessing(boolean enable) throws SQLException {
    // As JDBC notes, the SQL has been translated by now.
    checkOpen();
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    return runner.resultSet();
  }

  @Override
  public int getUpdateCount() throws SQLException {
    return AvaticaUtils.toSaturatedInt(runner.updateCount());
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    return runner.updateCount();
  }

  @Override
  public boolean getMoreResults(int current) throws SQLException {
    super.getMoreResults(current);
    runner.discardResult();
    return false;
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    checkOpen();
    rowsPerFetch = StatementRunner.notNegative("The fetch size", rows);
  }

  @Override
  public int getFetchSize() throws SQLException {
    checkOpen();
    return rowsPerFetch;
  }

  @Override
  public void setPoolable(boolean hint) throws SQLException {
    checkOpen();
  }

  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized")
  public void cancel() throws SQLException {
    runner.cancel();
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    return runner.warnings();
  }

  @Override
  public void clearWarnings() throws SQLException {
    runner.clearWarnings();
  }

  @Override
  public boolean isClosed() throws SQLException {
    return closed || connection.isClosed();
  }

  @Override
  protected void checkOpen() throws SQLException {
    runner.checkOpen();
  }

  @Override
  public synchronized void close() throws SQLException {
    runner.close();
    super.close();
  }
}
