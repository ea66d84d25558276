package dev.tarn.jdbc;

import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.util.ArrayImpl;
import org.apache.calcite.avatica.util.Cursor;
import org.jspecify.annotations.Nullable;

/** The current row of a result. */
final class RowCursor implements Cursor {
  private final List<Column> columns;
  private final RowSource source;
  private final ZoneId zone;
  private final @Nullable Object[] row;
  private final Calendar scratchCalendar = new GregorianCalendar();
  private boolean onRow;
  private boolean lastWasNull;

  RowCursor(List<Column> columns, RowSource source, ZoneId zone) {
    this.columns = columns;
    this.source = source;
    this.zone = zone;
    row = new Object[columns.size()];
  }

  List<Column> columns() {
    return columns;
  }

  /** The session's time zone when the statement ran. */
  ZoneId zone() {
    return zone;
  }

  /** For conversions, which would otherwise spend most of their time making one. */
  Calendar scratchCalendar() {
    return scratchCalendar;
  }

  @Nullable Object value(int position) throws SQLException {
    if (!onRow) {
      throw DriverError.INVALID_CURSOR_STATE.with("There is no current row; next() must be true.");
    }
    Object value = row[position];
    lastWasNull = value == null;
    return value;
  }

  @Override
  public List<Accessor> createAccessors(
      List<ColumnMetaData> described, Calendar calendar, ArrayImpl.Factory arrays) {
    List<Accessor> accessors = new ArrayList<>();
    for (Column column : columns) {
      accessors.add(new ColumnAccessor(this, accessors.size(), column.type));
    }
    return accessors;
  }

  @Override
  public boolean next() throws SQLException {
    onRow = false;
    onRow = source.next(row);
    return onRow;
  }

  @Override
  public boolean wasNull() {
    return lastWasNull;
  }

  @Override
  public void close() {
    source.close();
  }
}
