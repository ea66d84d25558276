package dev.tarn.jdbc;

import dev.tarn.jdbc.StatementRunner.Wanted;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.AvaticaUtils;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A statement given as text. */
final class TarnStatement extends AvaticaStatement {
  private final StatementRunner runner;
  private final List<byte[]> batch = new ArrayList<>();
  private boolean escapes = true;
  private int rowsPerFetch;

  TarnStatement(TarnConnection connection, Meta.@Nullable StatementHandle handle, int holdability) {
    super(connection, handle, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY, holdability);
    runner = new StatementRunner(connection, this);
  }

  ResultSet list(String listing, List<@Nullable Object> arguments) throws SQLException {
    return runner.list(listing, arguments);
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return runner.execute(translate(sql), List.of(), Wanted.EITHER);
  }

  @Override
  public boolean execute(String sql, int generatedKeys) throws SQLException {
    StatementRunner.refuseGeneratedKeys(generatedKeys);
    return execute(sql);
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    runner.execute(translate(sql), List.of(), Wanted.ROWS);
    return runner.rows();
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    runner.execute(translate(sql), List.of(), Wanted.COUNT);
    return runner.updateCount();
  }

  @Override
  public int executeUpdate(String sql, int generatedKeys) throws SQLException {
    StatementRunner.refuseGeneratedKeys(generatedKeys);
    return executeUpdate(sql);
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    checkOpen();
    batch.add(ValueWriter.encode(translate(sql)));
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    batch.clear();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    try {
      return runner.executeBatch(null, batch);
    } finally {
      batch.clear();
    }
  }

  private String translate(String sql) throws SQLException {
    return escapes ? JdbcEscapes.translate(sql) : sql;
  }

  @Override
  public void setEscapeProcessing(boolean enable) throws SQLException {
    checkOpen();
    escapes = enable;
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
