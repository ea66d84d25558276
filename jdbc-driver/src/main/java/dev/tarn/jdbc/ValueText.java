package dev.tarn.jdbc;

import java.math.BigDecimal;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/** Values as getString gives them: scalars as Spark casts them to STRING, nested ones as JSON. */
final class ValueText {
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendLiteral(' ')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .toFormatter(Locale.ROOT);

  private ValueText() {}

  static String of(ColumnType type, Object value, ZoneId zone) {
    return value instanceof List || value instanceof Map
        ? json(type, value, zone)
        : scalar(value, zone);
  }

  static String scalar(Object value, ZoneId zone) {
    if (value instanceof BigDecimal) {
      return ((BigDecimal) value).toPlainString();
    } else if (value instanceof Instant) {
      return TIMESTAMP.format(((Instant) value).atZone(zone));
    } else if (value instanceof LocalDateTime) {
      return TIMESTAMP.format((LocalDateTime) value);
    } else if (value instanceof byte[]) {
      return hex((byte[]) value);
    } else if (value instanceof Period) {
      long months = ((Period) value).toTotalMonths();
      return (months < 0 ? "-" : "") + Math.abs(months) / 12 + "-" + Math.abs(months) % 12;
    } else if (value instanceof Duration) {
      Duration length = ((Duration) value).abs();
      LocalTime rest = LocalTime.MIDNIGHT.plus(length);
      return (((Duration) value).isNegative() ? "-" : "")
          + length.toDays()
          + " "
          + DateTimeFormatter.ISO_LOCAL_TIME.format(rest);
    }
    return value.toString();
  }

  static String array(ColumnType elementType, List<?> elements, ZoneId zone) {
    return elements.stream()
        .map(element -> json(elementType, element, zone))
        .collect(Collectors.joining(",", "[", "]"));
  }

  static String struct(ColumnType type, List<?> fields, ZoneId zone) {
    StringJoiner text = new StringJoiner(",", "{", "}");
    for (int i = 0; i < fields.size(); i++) {
      String name = i < type.parts.size() ? type.parts.get(i).name : "col" + (i + 1);
      text.add(quote(name) + ":" + json(type.part(i), fields.get(i), zone));
    }
    return text.toString();
  }

  private static String json(ColumnType type, @Nullable Object value, ZoneId zone) {
    if (value == null) {
      return "null";
    } else if (value instanceof List) {
      return type.jdbcType == Types.STRUCT
          ? struct(type, (List<?>) value, zone)
          : array(type.part(0), (List<?>) value, zone);
    } else if (value instanceof Map) {
      StringJoiner text = new StringJoiner(",", "{", "}");
      ((Map<?, ?>) value)
          .forEach(
              (key, item) ->
                  text.add(
                      quote(of(type.part(0), key, zone)) + ":" + json(type.part(1), item, zone)));
      return text.toString();
    }
    boolean bare =
        value instanceof Boolean
            || (value instanceof Number && Double.isFinite(((Number) value).doubleValue()));
    return bare ? scalar(value, zone) : quote(scalar(value, zone));
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ') {
        quoted.append(String.format("\\u%04x", (int) c));
      } else {
        quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
      }
    }
    return quoted.append('"').toString();
  }

  private static String hex(byte[] bytes) {
    return ByteString.toString(bytes, 16).toUpperCase(Locale.ROOT);
  }
}
