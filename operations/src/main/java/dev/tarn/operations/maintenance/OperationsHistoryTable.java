package dev.tarn.operations.maintenance;

import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.policies.maintenance.Evaluation;
import dev.tarn.policies.maintenance.QueryCost;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code system.storage.predictive_optimization_operations_history}. */
final class OperationsHistoryTable {
  static final ObjectName NAME =
      ObjectName.of(Access.SYSTEM_CATALOG, "storage", "predictive_optimization_operations_history");

  private static final double MILLIS_PER_HOUR = 3_600_000;

  private OperationsHistoryTable() {}

  static Columns<ActionHistory.Row> columns(String metastoreId) {
    return new Columns<ActionHistory.Row>()
        .text("account_id", row -> metastoreId)
        .text("workspace_id", row -> metastoreId)
        .time("start_time", row -> row.action().start())
        .time("end_time", row -> row.ending().at())
        .text("metastore_name", row -> "tarn")
        .text("metastore_id", row -> metastoreId)
        .table(row -> row.action().table(), ActionHistory.Row::tableId)
        .text("operation_type", row -> row.action().type())
        .text("operation_id", row -> row.action().id())
        .text("operation_status", row -> row.ending().status())
        .map("operation_metrics", row -> row.ending().outcome().metrics())
        .text("usage_unit", row -> "ESTIMATED_DBU")
        .real(
            "usage_quantity",
            row ->
                Duration.between(row.action().start(), row.ending().at()).toMillis()
                    / MILLIS_PER_HOUR)
        .text("requested_by", row -> row.action().requestedBy())
        .text("reason", row -> evaluation(row).code() + ": " + evaluation(row).reason())
        .map("figures", row -> evaluation(row).figures())
        .count("predicted_cost_bytes", row -> evaluation(row).estimate().costBytes())
        .count(
            "measured_cost_bytes",
            row -> row.ending().error() == null ? row.ending().outcome().costBytes() : null)
        .count("predicted_benefit_bytes", row -> evaluation(row).estimate().benefitBytes())
        .count("measured_benefit_bytes", ActionHistory.Row::measuredBenefitBytes)
        .count("queries_before", row -> row.effect().before().queries())
        .count("queries_after", row -> row.effect().after().queries())
        .real("bytes_per_query_before", row -> known(row.effect().before(), QueryCost::bytes))
        .real(
            "predicted_bytes_per_query_after",
            row ->
                known(
                    row.effect().before(),
                    cost -> cost.bytes() * evaluation(row).estimate().readShare()))
        .real(
            "measured_bytes_per_query_after", row -> known(row.effect().after(), QueryCost::bytes))
        .real("query_ms_before", row -> known(row.effect().before(), QueryCost::millis))
        .real(
            "predicted_query_ms_after",
            row ->
                known(
                    row.effect().before(),
                    cost -> cost.millis() * row.action().forecast().timeShare()))
        .real("measured_query_ms_after", row -> known(row.effect().after(), QueryCost::millis));
  }

  private static Evaluation evaluation(ActionHistory.Row row) {
    return row.action().forecast().evaluation();
  }

  private static @Nullable Double known(QueryCost cost, Function<QueryCost, Double> figure) {
    return cost.queries() == 0 ? null : figure.apply(cost);
  }
}
