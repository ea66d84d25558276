package dev.tarn.server.statements;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values as the format JSON_ARRAY has them: every cell is a string or null. */
public final class CellText {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd'T'HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 3, 6, true)
          .toFormatter(Locale.ROOT);

  private CellText() {}

  public static String row(StructType columns, List<@Nullable Object> row) {
    List<@Nullable String> cells = new ArrayList<>(row.size());
    for (Object value : row) {
      cells.add(value == null ? null : text(columns.field(cells.size()).type(), value));
    }
    return json(cells);
  }

  private static String text(DataType type, Object value) {
    if (type.isNested()) {
      return json(tree(type, value));
    } else if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    } else if (value instanceof Instant instant) {
      return TIME.format(instant.atOffset(ZoneOffset.UTC)) + "Z";
    } else if (value instanceof LocalDateTime time) {
      return TIME.format(time);
    }
    return value.toString();
  }

  /** Lists and maps whose leaves are strings. */
  private static @Nullable Object tree(DataType type, @Nullable Object value) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    if (value instanceof List<?> elements && type instanceof ArrayType array) {
      return elements.stream().map(element -> tree(array.element(), element)).toList();
    } else if (value instanceof List<?> fields && type instanceof StructType struct) {
      for (int i = 0; i < struct.size(); i++) {
        members.put(struct.field(i).name(), tree(struct.field(i).type(), fields.get(i)));
      }
      return members;
    } else if (value instanceof Map<?, ?> entries && type instanceof MapType map) {
      entries.forEach((key, item) -> members.put(text(map.key(), key), tree(map.value(), item)));
      return members;
    }
    return value == null ? null : text(type, value);
  }

  private static String json(@Nullable Object value) {
    try {
      return JSON.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
