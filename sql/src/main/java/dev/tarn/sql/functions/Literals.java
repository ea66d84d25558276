package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.FLOAT;
import static dev.tarn.sql.functions.FunctionError.INVALID_TIMEZONE;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads values from text as Spark's casts do. Text that is malformed gives an empty result. */
public final class Literals {
  private static final Pattern INTEGER = Pattern.compile("([+-]?)0*(\\d{1,19})");
  private static final Pattern DATE_TEXT =
      Pattern.compile("([+-]?\\d{4,7})(?:-(\\d\\d?)(?:-(\\d\\d?)(?:[ T].*)?)?)?", Pattern.DOTALL);
  private static final Pattern TIMESTAMP_TEXT =
      Pattern.compile(
          "([+-]?\\d{4,6})(?:-(\\d\\d?)(?:-(\\d\\d?)"
              + "(?:[ T](\\d\\d?)(?::(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d*))?(\\D.*)?)?)?)?)?)?");
  private static final int FRACTION = 7;
  private static final int ZONE = 8;
  private static final Memo<ZoneId> ZONES = new Memo<>(Literals::zone);

  private Literals() {}

  public static Optional<LocalDate> parseDate(String text) {
    Matcher parts = DATE_TEXT.matcher(text.trim());
    try {
      return Optional.ofNullable(parts.matches() ? date(parts) : null)
          .filter(date -> Math.abs(date.toEpochDay()) < Integer.MAX_VALUE);
    } catch (DateTimeException invalid) {
      return Optional.empty();
    }
  }

  /** Reads a timestamp in the zone that the text names, or else in this one. */
  public static Optional<Instant> parseTimestamp(String text, ZoneId zone) {
    return timestamp(text, zone).map(ZonedDateTime::toInstant);
  }

  /** Reads a timestamp, ignoring a zone that the text names. */
  public static Optional<LocalDateTime> parseTimestampNtz(String text) {
    Matcher parts = TIMESTAMP_TEXT.matcher(text.trim());
    return parts.matches()
        ? timestamp(text, ZoneOffset.UTC).map(valid -> local(parts))
        : Optional.empty();
  }

  /** A region, an offset or a three-letter abbreviation. */
  public static ZoneId parseZone(String text) {
    return ZONES.get(text);
  }

  private static ZoneId zone(String text) {
    String padded =
        text.replaceFirst("([+-])(\\d):", "$10$2:").replaceFirst("([+-]\\d\\d):(\\d)$", "$1:0$2");
    try {
      return ZoneId.of(padded, ZoneId.SHORT_IDS);
    } catch (DateTimeException invalid) {
      throw INVALID_TIMEZONE.with(
          "'" + text + "' is neither a region, such as 'Europe/Oslo', nor an offset.", invalid);
    }
  }

  public static Optional<Boolean> parseBoolean(String text) {
    return switch (text.trim().toLowerCase(Locale.ROOT)) {
      case "t", "true", "y", "yes", "1" -> Optional.of(true);
      case "f", "false", "n", "no", "0" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  static Optional<Object> parseInteger(String text, DataType type) {
    Matcher parts = INTEGER.matcher(text.trim());
    return parts.matches()
        ? NumericCasts.integer(new BigInteger(parts.group(1) + parts.group(2)), type)
        : Optional.empty();
  }

  static Optional<Object> parseFloating(String text, DataType type) {
    String spelled =
        switch (text.trim().toLowerCase(Locale.ROOT)) {
          case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
          case "-inf", "-infinity" -> "-Infinity";
          case "nan" -> "NaN";
          default -> text;
        };
    try {
      return Optional.of(type == FLOAT ? (Object) Float.valueOf(spelled) : Double.valueOf(spelled));
    } catch (NumberFormatException malformed) {
      return Optional.empty();
    }
  }

  static Optional<BigDecimal> parseDecimal(String text) {
    try {
      return Optional.of(new BigDecimal(text.trim()));
    } catch (NumberFormatException malformed) {
      return Optional.empty();
    }
  }

  private static Optional<ZonedDateTime> timestamp(String text, ZoneId zone) {
    Matcher parts = TIMESTAMP_TEXT.matcher(text.trim());
    if (!parts.matches()) {
      return Optional.empty();
    }
    try {
      String named = parts.group(ZONE);
      ZonedDateTime time = local(parts).atZone(named == null ? zone : parseZone(named.trim()));
      boolean fits = Math.abs(time.toEpochSecond()) < Long.MAX_VALUE / 1_000_000;
      return fits ? Optional.of(time) : Optional.empty();
    } catch (DateTimeException | TarnException invalid) {
      return Optional.empty();
    }
  }

  private static LocalDateTime local(Matcher parts) {
    String fraction = Objects.requireNonNullElse(parts.group(FRACTION), "") + "000000";
    int nanos = Integer.parseInt(fraction.substring(0, 6)) * 1000;
    return date(parts).atTime(part(parts, 4, 0), part(parts, 5, 0), part(parts, 6, 0), nanos);
  }

  private static LocalDate date(Matcher parts) {
    return LocalDate.of(part(parts, 1, 0), part(parts, 2, 1), part(parts, 3, 1));
  }

  private static int part(Matcher parts, int group, int absent) {
    String digits = parts.group(group);
    return digits == null ? absent : Integer.parseInt(digits);
  }
}
