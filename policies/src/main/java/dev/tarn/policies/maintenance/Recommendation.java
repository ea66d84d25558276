package dev.tarn.policies.maintenance;

import java.util.Map;
import java.util.TreeMap;

/**
 * Something that a person could improve about a table.
 *
 * @param evidence a sentence with the figures
 * @param statement the SQL that fixes it
 */
public record Recommendation(
    Type type, String evidence, Map<String, String> figures, String statement) {
  /** What is wrong. */
  public enum Type {
    BETTER_CLUSTERING_KEYS,
    SMALL_FILES,
    OVER_PARTITIONED,
    UNUSED_PARTITION_COLUMNS,
    UNUSED_HISTORY,
    OPTIMIZATION_DISABLED,
    UNNEEDED_MANUAL_OPTIMIZE
  }

  public static Recommendation of(Type type, String evidence, String statement) {
    return new Recommendation(type, evidence, Map.of(), statement);
  }

  public Recommendation withFigure(String name, Object value) {
    Map<String, String> more = new TreeMap<>(figures);
    more.put(name, value.toString());
    return new Recommendation(type, evidence, more, statement);
  }
}
