package dev.tarn.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** What expiry opens and what archival saves, on the table that is separated by date. */
record LifecycleCases(BenchServer bench, Scorecard card) {
  private static final String RUN = "RUN PREDICTIVE OPTIMIZATION FOR TABLE tracking";
  private static final String CHECK =
      "SELECT count(*), sum(clock_ms), bit_xor(reading_id), count(threat) FROM tracking";

  void archiveAndExpire() throws SQLException {
    bench.loadAndOptimize(bench.workload().target(1));
    bench.run(rule("DELETE", LocalDate.of(2026, 2, 1)));
    bench.run(RUN);
    card.atMost(
        "expiring January, files opened",
        bench.number(
            "SELECT operation_metrics['number_of_read_files'] FROM system.storage.predictive_optimization_operations_history WHERE operation_type = 'DELETE'"),
        2);
    assertThat(bench.rows("SELECT min(match_date) FROM tracking")).containsExactly("2026-02-01");

    List<String> rows = bench.rows(CHECK);
    double before = bench.tableBytes();
    bench.run(rule("ARCHIVE", LocalDate.of(2026, 4, 1)));
    card.note("archiving February and March, ms", bench.run(RUN).millis());
    String archive = "SELECT %s FROM (SHOW ARCHIVED FILES FOR tracking)";
    double archived = bench.number(archive.formatted("sum(size_in_bytes)"));
    double saved = before - bench.tableBytes();
    card.note("archived files", bench.number(archive.formatted("count(*)")));
    card.note("bytes of those rows before", archived + saved);
    card.note("bytes saved", saved);
    card.note("bytes saved, %", 100 * saved / (archived + saved));
    assertThat(bench.rows(CHECK)).isEqualTo(rows);
    bench.run("DROP TABLE IF EXISTS tracking");
  }

  private static String rule(String effect, LocalDate firstKept) {
    return "ALTER TABLE tracking %s ROWS %d DAYS AFTER match_date"
        .formatted(effect, ChronoUnit.DAYS.between(firstKept, LocalDate.now(ZoneOffset.UTC)));
  }
}
