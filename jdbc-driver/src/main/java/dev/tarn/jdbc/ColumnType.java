package dev.tarn.jdbc;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A SQL type as the server describes it. */
final class ColumnType {
  private static final Map<String, Integer> SPARK_NAMES =
      Map.of(
          "INT", Types.INTEGER,
          "LONG", Types.BIGINT,
          "FLOAT", Types.REAL,
          "STRING", Types.VARCHAR);

  final String name;
  final int jdbcType;
  final int precision;
  final int scale;
  final int displaySize;

  /** An array's element, a map's key and value, or a struct's fields. */
  final List<Column> parts;

  private ColumnType(
      String name, int jdbcType, int precision, int scale, int displaySize, List<Column> parts) {
    this.name = name;
    this.jdbcType = jdbcType;
    this.precision = precision;
    this.scale = scale;
    this.displaySize = displaySize;
    this.parts = parts;
  }

  static ColumnType of(Reply column) {
    return new ColumnType(
        column.text("typeName"),
        (int) column.number("jdbcType"),
        (int) column.number("precision"),
        (int) column.number("scale"),
        (int) column.number("displaySize"),
        Column.all(column, "parts"));
  }

  /** A type that an application names, of which only a scalar's JDBC type is known. */
  static ColumnType named(String name) {
    String bare = name.toUpperCase(Locale.ROOT).replaceFirst("\\(.*", "").strip();
    int standard =
        Stream.of(JDBCType.values())
            .filter(
                type -> type.name().equals(bare) && scalarClass(type.getVendorTypeNumber()) != null)
            .mapToInt(JDBCType::getVendorTypeNumber)
            .findAny()
            .orElse(Types.OTHER);
    return new ColumnType(name, SPARK_NAMES.getOrDefault(bare, standard), 0, 0, 0, List.of());
  }

  /** The class that getObject gives. */
  Class<?> javaClass() {
    Class<?> scalar = scalarClass(jdbcType);
    if (scalar != null) {
      return scalar;
    } else if (jdbcType == Types.ARRAY) {
      return Array.class;
    } else if (jdbcType == Types.STRUCT) {
      return Struct.class;
    }
    return name.startsWith("MAP<") ? Map.class : Object.class;
  }

  /** JDBC's class for a scalar type, or null for another type. */
  static @Nullable Class<?> scalarClass(int jdbcType) {
    switch (jdbcType) {
      case Types.BIT:
      case Types.BOOLEAN:
        return Boolean.class;
      case Types.TINYINT:
        return Byte.class;
      case Types.SMALLINT:
        return Short.class;
      case Types.INTEGER:
        return Integer.class;
      case Types.BIGINT:
        return Long.class;
      case Types.REAL:
        return Float.class;
      case Types.FLOAT:
      case Types.DOUBLE:
        return Double.class;
      case Types.DECIMAL:
      case Types.NUMERIC:
        return BigDecimal.class;
      case Types.CHAR:
      case Types.VARCHAR:
      case Types.LONGVARCHAR:
      case Types.NCHAR:
      case Types.NVARCHAR:
      case Types.LONGNVARCHAR:
        return String.class;
      case Types.BINARY:
      case Types.VARBINARY:
      case Types.LONGVARBINARY:
        return byte[].class;
      case Types.DATE:
        return Date.class;
      case Types.TIMESTAMP:
        return Timestamp.class;
      case Types.TIMESTAMP_WITH_TIMEZONE:
        return OffsetDateTime.class;
      default:
        return null;
    }
  }

  /** A value from the wire as getObject gives it. */
  @Nullable Object toJdbc(@Nullable Object value, ZoneId zone) {
    if (value instanceof LocalDate) {
      return Date.valueOf((LocalDate) value);
    } else if (value instanceof Instant) {
      return Timestamp.from((Instant) value);
    } else if (value instanceof LocalDateTime) {
      return Timestamp.valueOf((LocalDateTime) value);
    } else if (value instanceof List) {
      List<?> elements = (List<?>) value;
      return jdbcType == Types.STRUCT
          ? new TarnStruct(this, elements, zone)
          : new TarnArray(part(0), elements, zone);
    } else if (value instanceof Map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      ((Map<?, ?>) value)
          .forEach(
              (key, item) -> entries.put(part(0).toJdbc(key, zone), part(1).toJdbc(item, zone)));
      return entries;
    }
    return value;
  }

  /** A value from the wire that can be bound again: structs marked as such, and times exact. */
  @Nullable Object toBindable(@Nullable Object value, ZoneId zone) {
    return value instanceof List || value instanceof Map ? toJdbc(value, zone) : value;
  }

  /** The type of a part; not known inside a type that an application has named. */
  ColumnType part(int position) {
    return position < parts.size() ? parts.get(position).type : named("ANY");
  }
}
