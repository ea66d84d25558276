package dev.tarn.sql.functions;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes JSON text with the leniency and spelling that Spark has. */
final class Json {
  static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final JsonMapper PATHS =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .build();
  private static final JsonMapper RECORDS =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  private Json() {}

  /**
   * The first value in the text: a missing node if there is none, a null node if it is malformed.
   */
  static JsonNode read(String text) {
    return read(PATHS, text);
  }

  /** As {@link #read}, but keeping every digit of a number. */
  static JsonNode readExactly(String text) {
    return read(RECORDS, text);
  }

  /** A string's own text, and any other value as JSON. */
  static String text(JsonNode node) {
    return node.isTextual() ? node.textValue() : node.toString();
  }

  static String write(List<?> strings) {
    return PATHS.valueToTree(strings).toString();
  }

  static List<@Nullable String> strings(String array) {
    List<@Nullable String> strings = new ArrayList<>();
    read(array).forEach(element -> strings.add(element.textValue()));
    return strings;
  }

  private static JsonNode read(JsonMapper mapper, String text) {
    try {
      return mapper.readTree(text);
    } catch (JsonProcessingException | NumberFormatException malformed) {
      return NullNode.getInstance();
    }
  }
}
