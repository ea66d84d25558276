package dev.tarn.operations.maintenance;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What an action did.
 *
 * @param costBytes in the terms of {@link Estimate#costBytes}
 * @param metrics the history's {@code operation_metrics}
 */
public record Outcome(long costBytes, Map<String, String> metrics) {
  public Outcome {
    metrics = Collections.unmodifiableMap(new TreeMap<>(metrics));
  }

  public static Outcome of(long costBytes) {
    return new Outcome(costBytes, Map.of());
  }

  public Outcome withMetric(String name, Object value) {
    Map<String, String> more = new TreeMap<>(metrics);
    more.put(name, value.toString());
    return new Outcome(costBytes, more);
  }
}
