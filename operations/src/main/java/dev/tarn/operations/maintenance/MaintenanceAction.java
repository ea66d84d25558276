package dev.tarn.operations.maintenance;

import dev.tarn.model.names.ObjectName;
import dev.tarn.policies.maintenance.Estimate;
import dev.tarn.policies.maintenance.Evaluation;
import dev.tarn.policies.maintenance.OperationType;
import dev.tarn.policies.maintenance.QueryCost;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One action of predictive optimization: a row of its history.
 *
 * @param table its name at the time
 * @param requestedBy who ran RUN PREDICTIVE OPTIMIZATION; null for the background loop
 * @param ending null while it runs, and after a crash
 */
public record MaintenanceAction(
    UUID id,
    ObjectName table,
    OperationType type,
    @Nullable String requestedBy,
    Instant start,
    Forecast forecast,
    @Nullable Ending ending) {
  /**
   * Why it ran, and what was expected of it.
   *
   * @param uncorrected the estimate before earlier outcomes corrected it
   * @param timeShare what a query should take afterwards, as a share of its time before
   * @param before the latest scans, by the columns that they filter on
   */
  public record Forecast(
      Evaluation evaluation,
      Estimate uncorrected,
      double timeShare,
      Map<String, QueryCost> before) {}

  /**
   * How it ended.
   *
   * @param version the table's when it ended
   * @param error the class of the error that ended it. Its text might quote a row.
   */
  public record Ending(Instant at, long version, @Nullable String error, Outcome outcome) {
    public String status() {
      return error == null ? "SUCCESSFUL" : "FAILED: " + error;
    }
  }

  MaintenanceAction ended(Instant at, long version, @Nullable String error, Outcome outcome) {
    return new MaintenanceAction(
        id, table, type, requestedBy, start, forecast, new Ending(at, version, error, outcome));
  }

  /** What it takes from the budget. A failure may have done nearly all of its work. */
  long spentBytes() {
    return ending == null || ending.error() != null
        ? forecast.evaluation().estimate().costBytes()
        : ending.outcome().costBytes();
  }
}
