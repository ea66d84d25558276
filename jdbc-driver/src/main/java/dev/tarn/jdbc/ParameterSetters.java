package dev.tarn.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.avatica.AvaticaPreparedStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A prepared statement's parameters. Avatica's own setters would drop microseconds and zones. */
abstract class ParameterSetters extends AvaticaPreparedStatement {
  private final List<@Nullable Object> values;
  private final BitSet bound = new BitSet();

  ParameterSetters(TarnConnection connection, Meta.Signature signature, int holdability)
      throws SQLException {
    super(
        connection,
        null,
        signature,
        ResultSet.TYPE_FORWARD_ONLY,
        ResultSet.CONCUR_READ_ONLY,
        holdability);
    values = new ArrayList<>(Collections.nCopies(signature.parameters.size(), null));
  }

  final List<@Nullable Object> boundValues() throws SQLException {
    checkOpen();
    int unbound = bound.nextClearBit(0);
    if (unbound < values.size()) {
      throw DriverError.UNBOUND_SQL_PARAMETER.with("Parameter " + (unbound + 1) + " is not set.");
    }
    return values;
  }

  @Override
  public void clearParameters() throws SQLException {
    checkOpen();
    Collections.fill(values, null);
    bound.clear();
  }

  @Override
  public void setObject(int index, @Nullable Object value) throws SQLException {
    checkOpen();
    if (index < 1 || index > values.size()) {
      throw DriverError.INVALID_INDEX.with(
          "There is no parameter " + index + "; the statement has " + values.size() + ".");
    }
    values.set(index - 1, BoundValues.of(value));
    bound.set(index - 1);
  }

  @Override
  public void setObject(int index, @Nullable Object value, int sqlType) throws SQLException {
    setObject(index, BoundValues.as(sqlType, value));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int sqlType, int scale)
      throws SQLException {
    Object converted = BoundValues.as(sqlType, value);
    setObject(
        index,
        converted instanceof BigDecimal
            ? ((BigDecimal) converted).setScale(scale, RoundingMode.HALF_UP)
            : converted);
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
    setObject(index, value, type.getVendorTypeNumber());
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType type, int scale)
      throws SQLException {
    setObject(index, value, type.getVendorTypeNumber(), scale);
  }

  @Override
  public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar)
      throws SQLException {
    setObject(
        index, value == null || calendar == null ? value : BoundValues.dateIn(calendar, value));
  }

  @Override
  public void setNull(int index, int sqlType) throws SQLException {
    setObject(index, null);
  }

  @Override
  public void setNull(int index, int sqlType, String typeName) throws SQLException {
    setObject(index, null);
  }

  @Override
  public void setBoolean(int index, boolean value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setByte(int index, byte value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setShort(int index, short value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setInt(int index, int value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setLong(int index, long value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setFloat(int index, float value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDouble(int index, double value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setString(int index, @Nullable String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setNString(int index, @Nullable String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDate(int index, @Nullable Date value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setArray(int index, @Nullable Array value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setURL(int index, @Nullable URL value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBlob(int index, @Nullable Blob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setClob(int index, @Nullable Clob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setNClob(int index, @Nullable NClob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setRef(int index, @Nullable Ref value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setRowId(int index, @Nullable RowId value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setSQLXML(int index, @Nullable SQLXML value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBlob(int index, @Nullable InputStream value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setClob(int index, @Nullable Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setNClob(int index, @Nullable Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBytes(int index, byte @Nullable [] value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar)
      throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream in, int length) throws SQLException {
    setObject(index, BoundValues.read(in, length));
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream in, long length)
      throws SQLException {
    setObject(index, BoundValues.read(in, length));
  }

  @Override
  public void setBlob(int index, @Nullable InputStream in, long length) throws SQLException {
    setObject(index, BoundValues.read(in, length));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader in, int length) throws SQLException {
    setObject(index, BoundValues.read(in, length));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader in, long length) throws SQLException {
    setObject(index, BoundValues.read(in, length));
  }

  @Override
  public void setNCharacterStream(int index, @Nullable Reader in, long length) throws SQLException {
    setObject(index, BoundValues.read(in, length));
  }

  @Override
  public void setClob(int index, @Nullable Reader in, long length) throws SQLException {
    setObject(index, BoundValues.read(in, length));
  }

  @Override
  public void setNClob(int index, @Nullable Reader in, long length) throws SQLException {
    setObject(index, BoundValues.read(in, length));
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream in, int length) throws SQLException {
    setObject(index, BoundValues.readAscii(in, length));
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream in, long length) throws SQLException {
    setObject(index, BoundValues.readAscii(in, length));
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream in) throws SQLException {
    setAsciiStream(index, in, -1);
  }
}
