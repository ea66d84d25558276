package dev.tarn.jdbc;

import java.sql.Array;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Struct;
import java.sql.Types;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A session on a server. Every statement commits by itself. */
final class TarnConnection extends AvaticaConnection {
  private final ServerSession session;
  private volatile boolean closed;
  private volatile boolean autoCommit = true;
  private volatile boolean readOnly;
  private volatile boolean changedSinceCommit;
  private final Map<String, SQLWarning> warnings = new LinkedHashMap<>();

  TarnConnection(
      TarnDriver driver,
      AvaticaFactory factory,
      ConnectionSettings settings,
      ServerSession session) {
    super(driver, factory, settings.url, new Properties());
    this.session = session;
  }

  ServerSession session() {
    return session;
  }

  /** Notes that a statement changed something that a rollback would have to undo. */
  void changed() {
    changedSinceCommit = true;
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    String nativeSql = nativeSQL(sql);
    long count = session.call("prepare", Map.of("sql", nativeSql)).number("parameterCount");
    // A marker takes the type of the value that is bound to it.
    AvaticaParameter any =
        new AvaticaParameter(true, 0, 0, Types.JAVA_OBJECT, "ANY", Object.class.getName(), "?");
    Meta.Signature signature =
        Meta.Signature.create(
            List.of(),
            nativeSql,
            Collections.nCopies((int) count, any),
            Meta.CursorFactory.LIST,
            Meta.StatementType.SELECT);
    return factory.newPreparedStatement(this, null, signature, type, concurrency, holdability);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
    StatementRunner.refuseGeneratedKeys(generatedKeys);
    return prepareStatement(sql);
  }

  @Override
  public String nativeSQL(String sql) throws SQLException {
    checkOpen();
    return JdbcEscapes.translate(sql);
  }

  @Override
  public void setAutoCommit(boolean on) throws SQLException {
    checkOpen();
    if (on != autoCommit) {
      changedSinceCommit = false;
    }
    autoCommit = on;
    if (!on) {
      warn("Tarn has no transactions: each statement still commits by itself.");
    }
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    checkOpen();
    return autoCommit;
  }

  @Override
  public void commit() throws SQLException {
    checkOpen();
    changedSinceCommit = false;
  }

  @Override
  public void rollback() throws SQLException {
    checkOpen();
    if (changedSinceCommit) {
      changedSinceCommit = false;
      throw DriverError.ROLLBACK_NOT_SUPPORTED.with(
          "Nothing was undone: each statement commits by itself. RESTORE TABLE returns a table"
              + " to an earlier version.");
    }
  }

  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    checkOpen();
    if (level != TRANSACTION_NONE) {
      warn("Tarn has no transactions: the isolation level stays TRANSACTION_NONE.");
    }
  }

  @Override
  public int getTransactionIsolation() throws SQLException {
    checkOpen();
    return TRANSACTION_NONE;
  }

  @Override
  public void setReadOnly(boolean hint) throws SQLException {
    checkOpen();
    readOnly = hint;
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    checkOpen();
    return readOnly;
  }

  @Override
  public void setCatalog(@Nullable String catalog) throws SQLException {
    use("catalog", catalog);
  }

  @Override
  public String getCatalog() throws SQLException {
    return session.call("state", Map.of()).text("catalog");
  }

  @Override
  public void setSchema(@Nullable String schema) throws SQLException {
    use("schema", schema);
  }

  @Override
  public String getSchema() throws SQLException {
    return session.call("state", Map.of()).text("schema");
  }

  private void use(String level, @Nullable String name) throws SQLException {
    checkOpen();
    if (name != null) {
      session.call("state", Map.of(level, name));
    }
  }

  @Override
  public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
    checkOpen();
    return BoundValues.array(typeName, elements);
  }

  @Override
  public Struct createStruct(String typeName, Object[] attributes) throws SQLException {
    checkOpen();
    return new TarnStruct(ColumnType.named(typeName), Arrays.asList(attributes.clone()));
  }

  @Override
  public Map<String, Class<?>> getTypeMap() throws SQLException {
    checkOpen();
    return new HashMap<>();
  }

  void warnUnlessForwardOnly(int type, int concurrency) {
    if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
      warn("Results are forward-only and read-only.");
    }
  }

  /** Each warning is kept once, so that a pooled connection does not collect them for ever. */
  private synchronized void warn(String message) {
    if (!warnings.containsKey(message)) {
      SQLWarning warning = new SQLWarning(message, "01000");
      warnings.values().stream().findFirst().ifPresent(first -> first.setNextWarning(warning));
      warnings.put(message, warning);
    }
  }

  @Override
  public synchronized @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return warnings.values().stream().findFirst().orElse(null);
  }

  @Override
  public synchronized void clearWarnings() throws SQLException {
    checkOpen();
    warnings.clear();
  }

  @Override
  public void setNetworkTimeout(Executor executor, int millis) throws SQLException {
    checkOpen();
    session.setTimeoutMillis(StatementRunner.notNegative("The network time-out", millis));
  }

  @Override
  public int getNetworkTimeout() throws SQLException {
    checkOpen();
    return session.timeoutMillis();
  }

  @Override
  public boolean isValid(int seconds) throws SQLException {
    return session.isAlive(StatementRunner.notNegative("The time-out", seconds));
  }

  @Override
  protected void checkOpen() throws SQLException {
    if (closed) {
      throw DriverError.CONNECTION_CLOSED.with("The connection is closed.");
    }
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    abort(Runnable::run);
  }

  @Override
  public void abort(Executor executor) {
    if (!closed) {
      closed = true;
      executor.execute(session::close);
    }
  }
}
