package dev.tarn.operations.write;

import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads values as the executor prints them. */
final class ValueText {
  private static final Pattern PLAIN_DATETIME =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?: ([\\d:.]+)(?:\\+00)?)?");

  private ValueText() {}

  /** Null for binary and nested values, and for years outside 1 to 9999. */
  static @Nullable Object parse(String text, DataType type) {
    if (!(type instanceof Primitive primitive)) {
      return type instanceof DecimalType decimal
          ? new BigDecimal(text).setScale(decimal.scale(), RoundingMode.UNNECESSARY)
          : null;
    }
    return switch (primitive) {
      case BOOLEAN -> text.equals("1") || text.equals("true");
      case BYTE -> Byte.valueOf(text);
      case SHORT -> Short.valueOf(text);
      case INT -> Integer.valueOf(text);
      case LONG -> Long.valueOf(text);
      case FLOAT -> Float.valueOf(floating(text));
      case DOUBLE -> Double.valueOf(floating(text));
      case STRING -> text;
      case DATE, TIMESTAMP, TIMESTAMP_NTZ -> datetime(text, primitive);
      default -> null;
    };
  }

  private static String floating(String text) {
    return text.replace("inf", "Infinity").replace("nan", "NaN");
  }

  private static @Nullable Object datetime(String text, Primitive type) {
    Matcher parts = PLAIN_DATETIME.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    LocalDate date = LocalDate.parse(parts.group(1));
    if (type == Primitive.DATE) {
      return date;
    }
    LocalDateTime local = date.atTime(LocalTime.parse(parts.group(2)));
    return type == Primitive.TIMESTAMP ? local.toInstant(ZoneOffset.UTC) : local;
  }
}
