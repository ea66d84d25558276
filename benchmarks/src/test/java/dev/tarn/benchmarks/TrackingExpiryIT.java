package dev.tarn.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;

/**
 * Expiry on the tracking table, at a small size with files as many as the full size has at 1 MiB.
 */
class TrackingExpiryIT {
  private static final TrackingWorkload WORKLOAD =
      new TrackingWorkload(Integer.getInteger("frames", 60));

  @Test
  void expiringAMonthOpensAtMostTwoFiles() throws SQLException, IOException {
    try (BenchServer bench = new BenchServer(WORKLOAD)) {
      bench.requireOptimized(
          WORKLOAD.target(1) + ", 'delta.liquid.hierarchicalClusteringColumns' = 'match_date'");
      long days = ChronoUnit.DAYS.between(LocalDate.of(2026, 2, 1), LocalDate.now(ZoneOffset.UTC));
      bench.run("ALTER TABLE tracking DELETE ROWS " + days + " DAYS AFTER match_date");
      bench.run("RUN PREDICTIVE OPTIMIZATION FOR TABLE tracking");

      String summary = "SELECT min(match_date), count(*) FROM ";
      assertThat(bench.rows(summary + "tracking"))
          .isEqualTo(bench.rows(summary + "source WHERE match_date >= DATE '2026-02-01'"));
      assertThat(
              bench.number(
                  "SELECT operation_metrics['number_of_read_files'] FROM system.storage.predictive_optimization_operations_history WHERE operation_type = 'DELETE'"))
          .isLessThanOrEqualTo(2);
    }
  }
}
