package dev.tarn.policies.maintenance;

import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Whether one kind of maintenance is worth doing on one table, and why. It is stored and shown, so
 * it holds no values of rows.
 *
 * @param code stable, such as {@code TABLE_TOO_SMALL}
 * @param reason a sentence with the figures that decided
 * @param figures the same for programs
 * @param deadline when the action must be done by. An action that has one is owed: it runs whatever
 *     its benefit, the budget, the quiet windows and DISABLE PREDICTIVE OPTIMIZATION say.
 * @param recheckAt when time alone may change the answer
 */
public record Evaluation(
    boolean worthRunning,
    String code,
    String reason,
    Map<String, String> figures,
    Estimate estimate,
    @Nullable Instant deadline,
    @Nullable Instant recheckAt) {
  public Evaluation {
    figures = Collections.unmodifiableMap(new TreeMap<>(figures));
  }

  public static Evaluation run(String code, String reason, Estimate estimate) {
    return new Evaluation(true, code, reason, Map.of(), estimate, null, null);
  }

  public static Evaluation skip(String code, String reason) {
    return new Evaluation(false, code, reason, Map.of(), Estimate.NONE, null, null);
  }

  public Evaluation withFigure(String name, Object value) {
    Map<String, String> more = new TreeMap<>(figures);
    more.put(name, value.toString());
    return new Evaluation(worthRunning, code, reason, more, estimate, deadline, recheckAt);
  }

  public Evaluation withEstimate(Estimate newEstimate) {
    return new Evaluation(worthRunning, code, reason, figures, newEstimate, deadline, recheckAt);
  }

  public Evaluation withDeadline(Instant time) {
    return new Evaluation(worthRunning, code, reason, figures, estimate, time, recheckAt);
  }

  public Evaluation withRecheckAt(Instant time) {
    return new Evaluation(worthRunning, code, reason, figures, estimate, deadline, time);
  }

  /** The same figures, with another reason not to run. */
  public Evaluation overruled(String newCode, String newReason) {
    return new Evaluation(false, newCode, newReason, figures, estimate, deadline, recheckAt);
  }
}
