package dev.tarn.operations.maintenance;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What an action did.
 *
 * @param costBytes in the terms of {@link Estimate#costBytes}
 * @param metrics the history's {@code operation_metrics}
 * @param benefitBytes if it is known at once; otherwise later queries show it
 */
public record Outcome(long costBytes, Map<String, String> metrics, @Nullable Long benefitBytes) {
  public Outcome {
    metrics = Collections.unmodifiableMap(new TreeMap<>(metrics));
  }

  public Outcome(long costBytes, Map<String, String> metrics) {
    this(costBytes, metrics, null);
  }

  public static Outcome of(long costBytes) {
    return new Outcome(costBytes, Map.of());
  }

  public Outcome withMetric(String name, Object value) {
    Map<String, String> more = new TreeMap<>(metrics);
    more.put(name, value.toString());
    return new Outcome(costBytes, more, benefitBytes);
  }

  public Outcome withBenefit(long bytes) {
    return new Outcome(costBytes, metrics, bytes);
  }
}
