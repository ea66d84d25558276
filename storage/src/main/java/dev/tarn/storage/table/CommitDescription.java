package dev.tarn.storage.table;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What a commit tells the table's history.
 *
 * @param operation Delta's name for it, such as {@code WRITE} or {@code CREATE TABLE}
 */
public record CommitDescription(
    String operation, String user, Map<String, String> parameters, Map<String, String> metrics) {
  public static CommitDescription of(String operation, String user) {
    return new CommitDescription(operation, user, Map.of(), Map.of());
  }

  public CommitDescription withParameter(String name, Object value) {
    return new CommitDescription(operation, user, plus(parameters, name, value), metrics);
  }

  public CommitDescription withMetric(String name, long value) {
    return new CommitDescription(operation, user, parameters, plus(metrics, name, value));
  }

  private static Map<String, String> plus(Map<String, String> map, String name, Object value) {
    Map<String, String> larger = new LinkedHashMap<>(map);
    larger.put(name, value.toString());
    return larger;
  }
}
