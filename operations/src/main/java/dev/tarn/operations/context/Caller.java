package dev.tarn.operations.context;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Who runs a statement, and the state of their session.
 *
 * @param settings what SET has set; keys ignore case
 */
public record Caller(String user, ZoneId zone, Map<String, String> settings) {
  public Caller {
    Map<String, String> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    copy.putAll(settings);
    settings = Collections.unmodifiableMap(copy);
  }

  public static Caller of(String user) {
    return new Caller(user, ZoneOffset.UTC, Map.of());
  }
}
