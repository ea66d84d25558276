package dev.tarn.jdbc;

import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** An ARRAY value, whole in memory. */
final class TarnArray implements Array {
  private final ColumnType elementType;
  private final List<?> elements;
  private final ZoneId zone;

  TarnArray(ColumnType elementType, List<?> elements, ZoneId zone) {
    this.elementType = elementType;
    this.elements = elements;
    this.zone = zone;
  }

  TarnArray(ColumnType elementType, List<?> elements) {
    this(elementType, elements, ZoneId.systemDefault());
  }

  /** The elements in a form that can be bound without loss. */
  List<@Nullable Object> elements() {
    List<@Nullable Object> exact = new ArrayList<>();
    elements.forEach(element -> exact.add(elementType.toBindable(element, zone)));
    return exact;
  }

  @Override
  public String getBaseTypeName() {
    return elementType.name;
  }

  @Override
  public int getBaseType() {
    return elementType.jdbcType;
  }

  @Override
  public Object getArray() throws SQLException {
    return getArray(1, elements.size());
  }

  @Override
  public Object getArray(Map<String, Class<?>> types) throws SQLException {
    return getArray();
  }

  @Override
  public Object getArray(long index, int count) throws SQLException {
    List<?> slice = slice(index, count);
    Class<?> component =
        elementType.jdbcType == Types.TIMESTAMP_WITH_TIMEZONE
            ? Object.class
            : elementType.javaClass();
    Object array = java.lang.reflect.Array.newInstance(component, slice.size());
    for (int i = 0; i < slice.size(); i++) {
      java.lang.reflect.Array.set(array, i, elementType.toJdbc(slice.get(i), zone));
    }
    return array;
  }

  @Override
  public Object getArray(long index, int count, Map<String, Class<?>> types) throws SQLException {
    return getArray(index, count);
  }

  @Override
  public ResultSet getResultSet() throws SQLException {
    return getResultSet(1, elements.size());
  }

  @Override
  public ResultSet getResultSet(Map<String, Class<?>> types) throws SQLException {
    return getResultSet();
  }

  @Override
  public ResultSet getResultSet(long index, int count) throws SQLException {
    Iterator<?> remaining = slice(index, count).iterator();
    List<Column> columns =
        List.of(
            new Column("INDEX", ColumnType.named("INT"), false),
            new Column("VALUE", elementType, true));
    AtomicInteger position = new AtomicInteger((int) index);
    RowSource rows =
        row -> {
          if (!remaining.hasNext()) {
            return false;
          }
          row[0] = position.getAndIncrement();
          row[1] = remaining.next();
          return true;
        };
    return TarnResultSet.open(null, new RowCursor(columns, rows, zone));
  }

  @Override
  public ResultSet getResultSet(long index, int count, Map<String, Class<?>> types)
      throws SQLException {
    return getResultSet(index, count);
  }

  private List<?> slice(long index, int count) throws SQLException {
    if (index < 1 || index > elements.size() + 1L || count < 0) {
      throw DriverError.INVALID_INDEX.with(
          String.format(
              "An array of %d has no %d elements from %d on.", elements.size(), count, index));
    }
    return elements.subList((int) index - 1, (int) Math.min(elements.size(), index - 1 + count));
  }

  @Override
  public void free() {
    // Nothing is held on the server.
  }

  @Override
  public String toString() {
    return ValueText.array(elementType, elements, zone);
  }
}
