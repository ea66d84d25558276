package dev.tarn.jdbc;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** Converts scalar values of the wire to the class that is asked for. Overflow is an error. */
final class Conversions {
  private static final Map<Class<?>, Class<?>> BOXES =
      Map.of(
          boolean.class, Boolean.class,
          byte.class, Byte.class,
          short.class, Short.class,
          int.class, Integer.class,
          long.class, Long.class,
          float.class, Float.class,
          double.class, Double.class);

  private Conversions() {}

  /** The zone links instants with dates and local times. */
  @SuppressWarnings("unchecked")
  static <T> T to(Class<T> target, Object value, ZoneId zone) throws SQLException {
    if (target.isInstance(value)) {
      return (T) value;
    }
    try {
      return (T) convert(BOXES.getOrDefault(target, target), value, zone);
    } catch (ArithmeticException e) {
      throw DriverError.CAST_OVERFLOW.with(value + " does not fit " + target.getName() + ".", e);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw DriverError.CAST_INVALID_INPUT.with(
          "The value " + ValueText.scalar(value, zone) + " is no " + target.getName() + ".", e);
    }
  }

  private static Object convert(Class<?> target, Object value, ZoneId zone) {
    if (target == String.class) {
      return ValueText.scalar(value, zone);
    } else if (target == Boolean.class) {
      return truth(value);
    } else if (Number.class.isAssignableFrom(target)) {
      return number(target, value);
    } else if (target == byte[].class && value instanceof String) {
      return ((String) value).getBytes(StandardCharsets.UTF_8);
    } else if (target == UUID.class && value instanceof String) {
      return UUID.fromString((String) value);
    }
    return temporal(target, value instanceof String ? parseTime((String) value) : value, zone);
  }

  private static boolean truth(Object value) {
    String text = value.toString().strip().toLowerCase(Locale.ROOT);
    return text.equals("true") || (!text.equals("false") && decimal(value).signum() != 0);
  }

  private static Number number(Class<?> target, Object value) {
    if (target == Double.class || target == Float.class) {
      Number number = value instanceof Number ? (Number) value : parseFloating(value);
      if (target == Double.class) {
        return number.doubleValue();
      } else if (Float.isInfinite(number.floatValue()) && Double.isFinite(number.doubleValue())) {
        throw new ArithmeticException();
      }
      return number.floatValue();
    } else if (target == BigDecimal.class) {
      return decimal(value);
    }
    if (value instanceof Integer && target == Long.class) {
      return ((Integer) value).longValue();
    }
    BigInteger whole = decimal(value).toBigInteger();
    if (target == Long.class) {
      return whole.longValueExact();
    } else if (target == Integer.class) {
      return whole.intValueExact();
    } else if (target == Short.class) {
      return whole.shortValueExact();
    } else if (target == Byte.class) {
      return whole.byteValueExact();
    } else if (target == BigInteger.class) {
      return whole;
    }
    throw new IllegalArgumentException();
  }

  private static Number parseFloating(Object value) {
    return value instanceof String ? Double.valueOf((String) value) : decimal(value);
  }

  private static BigDecimal decimal(Object value) {
    if (value instanceof BigDecimal) {
      return (BigDecimal) value;
    } else if (value instanceof Boolean) {
      return (Boolean) value ? BigDecimal.ONE : BigDecimal.ZERO;
    } else if (value instanceof Double || value instanceof Float || value instanceof String) {
      return new BigDecimal(value.toString().strip());
    } else if (value instanceof Number) {
      return BigDecimal.valueOf(((Number) value).longValue());
    }
    throw new IllegalArgumentException();
  }

  private static Object parseTime(String text) {
    String iso = text.strip().replace(' ', 'T');
    if (!iso.contains("T")) {
      return LocalDate.parse(iso);
    }
    return DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, Instant::from, LocalDateTime::from);
  }

  private static Object temporal(Class<?> target, Object value, ZoneId zone) {
    if (target == LocalDateTime.class) {
      return local(value, zone);
    } else if (target == LocalDate.class) {
      return local(value, zone).toLocalDate();
    } else if (target == LocalTime.class) {
      return local(value, zone).toLocalTime();
    } else if (target == Instant.class) {
      return instant(value, zone);
    } else if (target == OffsetDateTime.class) {
      return instant(value, zone).atZone(zone).toOffsetDateTime();
    } else if (target == ZonedDateTime.class) {
      return instant(value, zone).atZone(zone);
    }
    throw new IllegalArgumentException();
  }

  private static LocalDateTime local(Object value, ZoneId zone) {
    if (value instanceof Instant) {
      return LocalDateTime.ofInstant((Instant) value, zone);
    } else if (value instanceof LocalDate) {
      return ((LocalDate) value).atStartOfDay();
    } else if (value instanceof LocalDateTime) {
      return (LocalDateTime) value;
    }
    throw new IllegalArgumentException();
  }

  private static Instant instant(Object value, ZoneId zone) {
    return value instanceof Instant ? (Instant) value : local(value, zone).atZone(zone).toInstant();
  }
}
