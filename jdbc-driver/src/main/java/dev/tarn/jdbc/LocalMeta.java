package dev.tarn.jdbc;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.remote.TypedValue;

/**
 * What Avatica's classes can do without a server: number statements, and list nothing, under the
 * right columns, for the kinds of object that Tarn lacks. Statements bypass it for {@link
 * StatementRunner}, because this interface has no cancel, time-out or microseconds.
 */
final class LocalMeta extends MetaImpl {
  private final AtomicInteger statements = new AtomicInteger();

  LocalMeta(AvaticaConnection connection) {
    super(connection);
  }

  @Override
  public StatementHandle createStatement(ConnectionHandle handle) {
    return new StatementHandle(handle.id, statements.incrementAndGet(), null);
  }

  @Override
  public void closeStatement(StatementHandle handle) {
    // The server keeps results, not statements.
  }

  @Override
  public StatementHandle prepare(ConnectionHandle handle, String sql, long maxRows) {
    throw bypassed();
  }

  @Override
  @SuppressWarnings("deprecation")
  public ExecuteResult prepareAndExecute(
      StatementHandle handle, String sql, long maxRows, PrepareCallback callback) {
    throw bypassed();
  }

  @Override
  public ExecuteResult prepareAndExecute(
      StatementHandle handle, String sql, long maxRows, int frameRows, PrepareCallback callback) {
    throw bypassed();
  }

  @Override
  public ExecuteBatchResult prepareAndExecuteBatch(StatementHandle handle, List<String> sql) {
    throw bypassed();
  }

  @Override
  public ExecuteBatchResult executeBatch(StatementHandle handle, List<List<TypedValue>> rows) {
    throw bypassed();
  }

  @Override
  public Frame fetch(StatementHandle handle, long offset, int frameRows) {
    throw bypassed();
  }

  @Override
  @SuppressWarnings("deprecation")
  public ExecuteResult execute(StatementHandle handle, List<TypedValue> values, long maxRows) {
    throw bypassed();
  }

  @Override
  public ExecuteResult execute(StatementHandle handle, List<TypedValue> values, int frameRows) {
    throw bypassed();
  }

  @Override
  public boolean syncResults(StatementHandle handle, QueryState state, long offset) {
    throw bypassed();
  }

  @Override
  public void commit(ConnectionHandle handle) {
    throw bypassed();
  }

  @Override
  public void rollback(ConnectionHandle handle) {
    throw bypassed();
  }

  private static UnsupportedOperationException bypassed() {
    return new UnsupportedOperationException("Statements run through StatementRunner");
  }
}
