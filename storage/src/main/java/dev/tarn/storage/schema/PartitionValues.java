package dev.tarn.storage.schema;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.storage.errors.StorageError;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Partition values, which the log holds as text. */
public final class PartitionValues {
  private static final DateTimeFormatter INSTANT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'").withZone(ZoneOffset.UTC);
  private static final DateTimeFormatter LOCAL =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS");

  private PartitionValues() {}

  /** The value in the Java class of its type. The format makes no difference of '' and NULL. */
  public static @Nullable Object parse(@Nullable String text, DataType type) {
    if (text == null || text.isEmpty()) {
      return null;
    }
    try {
      return LogValues.parse(text, type);
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw StorageError.DELTA_LOG_CORRUPT.with(
          "The partition value '%s' is no %s.".formatted(text, type), e);
    }
  }

  public static @Nullable String format(@Nullable Object value) {
    if (value instanceof Instant instant) {
      return INSTANT.format(instant);
    }
    if (value instanceof LocalDateTime local) {
      return LOCAL.format(local);
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    if (value instanceof byte[] bytes) {
      String text = new String(bytes, StandardCharsets.UTF_8);
      if (!Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8))) {
        throw GeneralError.INVALID_PARAMETER_VALUE.with(
            "A binary partition value must be valid UTF-8, because the log holds it as text.");
      }
      return format(text);
    }
    return value == null || value.equals("") ? null : value.toString();
  }

  /** What a data file records, given one value for each of the table's partition columns. */
  public static Map<String, @Nullable String> of(
      TableMetadata metadata, List<? extends @Nullable Object> values) {
    Map<String, @Nullable String> texts = new LinkedHashMap<>();
    List<Field> fields = metadata.partitionFields();
    for (int i = 0; i < fields.size(); i++) {
      texts.put(metadata.columnMapping().physicalName(fields.get(i)), format(values.get(i)));
    }
    return texts;
  }
}
