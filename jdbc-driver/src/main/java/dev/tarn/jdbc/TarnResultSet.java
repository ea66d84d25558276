package dev.tarn.jdbc;

import java.sql.SQLException;
import java.util.TimeZone;
import org.apache.calcite.avatica.AvaticaResultSet;
import org.apache.calcite.avatica.AvaticaResultSetMetaData;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A forward-only result. */
final class TarnResultSet extends AvaticaResultSet {
  private final RowCursor rows;
  private volatile boolean discarded;

  private TarnResultSet(
      @Nullable AvaticaStatement statement, Meta.Signature signature, RowCursor rows)
      throws SQLException {
    super(
        statement,
        null,
        signature,
        new AvaticaResultSetMetaData(statement, null, signature),
        TimeZone.getDefault(),
        null);
    this.rows = rows;
  }

  static TarnResultSet open(@Nullable AvaticaStatement statement, RowCursor rows)
      throws SQLException {
    Meta.Signature signature = Column.signature(rows.columns());
    TarnResultSet resultSet = new TarnResultSet(statement, signature, rows);
    resultSet.execute2(rows, signature.columns);
    return resultSet;
  }

  /** Avatica's own would convert by the column's JDBC type, which loses nested values. */
  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    return getObject(column, Object.class);
  }

  @Override
  public int getType() throws SQLException {
    checkOpen();
    return TYPE_FORWARD_ONLY;
  }

  @Override
  protected void checkOpen() throws SQLException {
    if (isClosed()) {
      throw DriverError.INVALID_CURSOR_STATE.with("The result set is closed.");
    }
  }

  @Override
  public boolean isClosed() throws SQLException {
    return discarded || (statement != null && statement.isClosed());
  }

  /** Closes this, but never its statement. */
  void discard() {
    if (!discarded) {
      discarded = true;
      rows.close();
    }
  }

  @Override
  public void close() {
    if (!discarded) {
      discard();
      cursor = null;
      super.close();
    }
  }
}
