package dev.tarn.policies.maintenance;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What predictive optimization made of one kind of maintenance on one table.
 *
 * @param since when it first decided so, in an unbroken run of such decisions
 * @param metrics what the action did, if it ran
 */
public record Decision(
    OperationType type,
    Verdict verdict,
    Evaluation evaluation,
    Instant at,
    Instant since,
    Map<String, String> metrics) {
  public static Decision of(
      OperationType type, Verdict verdict, Evaluation evaluation, Instant at) {
    return new Decision(type, verdict, evaluation, at, at, Map.of());
  }

  public Decision following(@Nullable Decision last) {
    return last != null && last.verdict == verdict && last.code().equals(code())
        ? new Decision(type, verdict, evaluation, at, last.since, metrics)
        : this;
  }

  public Decision withMetrics(Map<String, String> measured) {
    return new Decision(type, verdict, evaluation, at, since, measured);
  }

  /** For a reader who may not know how many rows or bytes the table holds. */
  public Decision withoutFigures() {
    Evaluation bare = Evaluation.skip(code(), "The figures are for those who may read every row.");
    return new Decision(type, verdict, bare, at, since, Map.of());
  }

  public String code() {
    return evaluation.code();
  }

  /** The code, then the sentence. */
  public String reason() {
    return code() + ": " + evaluation.reason();
  }
}
