package dev.tarn.storage.schema;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;

/** Reads the values that statistics and partition values spell as text. */
public final class LogValues {
  private static final DateTimeFormatter DATE_AND_TIME =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .optionalStart()
          .parseLenient()
          .appendOffset("+HH", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private LogValues() {}

  /**
   * A timestamp without an offset is taken as UTC. Text that does not fit the type throws the
   * exception of the JDK's parser.
   */
  public static Object parse(String text, DataType type) {
    if (type instanceof DecimalType decimal) {
      return new BigDecimal(text).setScale(decimal.scale(), RoundingMode.HALF_UP);
    }
    if (!(type instanceof Primitive primitive)) {
      throw new IllegalArgumentException("No text stands for a " + type);
    }
    return switch (primitive) {
      case STRING -> text;
      case BINARY -> text.getBytes(StandardCharsets.UTF_8);
      case BOOLEAN -> truth(text);
      case BYTE -> Byte.valueOf(text);
      case SHORT -> Short.valueOf(text);
      case INT -> Integer.valueOf(text);
      case LONG -> Long.valueOf(text);
      case FLOAT -> Float.valueOf(javaFloat(text));
      case DOUBLE -> Double.valueOf(javaFloat(text));
      case DATE -> LocalDate.parse(text);
      case TIMESTAMP -> timestamp(text).toInstant();
      case TIMESTAMP_NTZ -> timestamp(text).toLocalDateTime();
      default -> throw new IllegalArgumentException("No text stands for a " + type);
    };
  }

  private static Boolean truth(String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException(text);
    }
    return Boolean.valueOf(text);
  }

  private static String javaFloat(String text) {
    return switch (Names.fold(text)) {
      case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
      case "-inf", "-infinity" -> "-Infinity";
      case "nan" -> "NaN";
      default -> text;
    };
  }

  private static OffsetDateTime timestamp(String text) {
    TemporalAccessor parts = DATE_AND_TIME.parse(text.replace(' ', 'T'));
    return OffsetDateTime.of(
            LocalDate.from(parts),
            Objects.requireNonNullElse(
                parts.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT),
            Objects.requireNonNullElse(parts.query(TemporalQueries.offset()), ZoneOffset.UTC))
        .truncatedTo(ChronoUnit.MICROS);
  }
}
