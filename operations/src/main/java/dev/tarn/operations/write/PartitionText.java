package dev.tarn.operations.write;

import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Carries partition values exactly through COPY, which reports them only as text. */
final class PartitionText {
  private static final String NULL = "none";

  private PartitionText() {}

  /** The log cannot tell an empty value from NULL, and a file must agree with the log. */
  static String asLogged(String column, DataType type) {
    return type == Primitive.STRING || type == Primitive.BINARY
        ? "nullif(" + column + ", '')"
        : column;
  }

  static String sql(String column, DataType type) {
    String text = column;
    if (type == Primitive.STRING || type == Primitive.BINARY) {
      text = "hex(" + asLogged(column, type) + ")";
    } else if (type == Primitive.DATE) {
      text = column + " - DATE '1970-01-01'";
    } else if (type.isDatetime()) {
      text = "epoch_us(" + column + ")";
    }
    return "coalesce(CAST(" + text + " AS VARCHAR), '" + NULL + "')";
  }

  static @Nullable Object parse(String text, DataType type) {
    if (text.equals(NULL)) {
      return null;
    }
    if (type == Primitive.STRING || type == Primitive.BINARY) {
      byte[] bytes = HexFormat.of().parseHex(text);
      return type == Primitive.BINARY ? bytes : new String(bytes, StandardCharsets.UTF_8);
    }
    if (type == Primitive.DATE) {
      return LocalDate.ofEpochDay(Long.parseLong(text));
    }
    if (type.isDatetime()) {
      Instant instant = Instant.EPOCH.plus(Long.parseLong(text), ChronoUnit.MICROS);
      return type == Primitive.TIMESTAMP
          ? instant
          : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    }
    return ValueText.parse(text, type);
  }
}
