package dev.tarn.operations.records;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;

/** A Java record's stored form: {@code {"version": 1, "value": {…}}}. */
record StoredRecord<T>(String kind, int version, Class<T> type) {
  static final JsonMapper JSON =
      JsonMapper.builder()
          .addModules(new JavaTimeModule(), new Jdk8Module())
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  ObjectNode write(T value) {
    return JSON.createObjectNode().put("version", version).set("value", JSON.valueToTree(value));
  }

  T read(String text) {
    JsonNode stored = parse(text);
    if (stored.path("version").asInt() > version) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "The metastore holds a %s that a newer version of Tarn wrote.".formatted(kind));
    }
    try {
      return JSON.treeToValue(stored.required("value"), type);
    } catch (JsonProcessingException e) {
      throw damaged(e);
    }
  }

  static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      throw damaged(e);
    }
  }

  private static TarnException damaged(JsonProcessingException cause) {
    return GeneralError.INTERNAL_ERROR.with("The metastore holds a damaged record.", cause);
  }
}
