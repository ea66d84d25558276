package dev.tarn.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What predictive optimization leaves alone, what it merges, and what it costs other queries. */
record UpkeepCases(BenchServer bench, Scorecard card) {
  private static final int INSERTS = 1000;
  private static final int IDLE_QUERIES = 300;

  void inserts() throws SQLException {
    bench.create("tracking", "", bench.workload().target(4), "SELECT 0 AS n WHERE false");
    try (Connection connection = bench.connect();
        java.sql.Statement insert = connection.createStatement()) {
      for (int i = 0; i < INSERTS; i++) {
        insert.execute("INSERT INTO tracking VALUES (" + i + ")");
      }
    }
    bench.run(KeyCases.MAINTAIN);
    assertThat(bench.number("SELECT count(DISTINCT n) FROM tracking")).isEqualTo(INSERTS);
    card.atMost(
        "files after 1,000 one-row inserts",
        bench.number("SELECT numFiles FROM (DESCRIBE DETAIL tracking)"),
        1);
  }

  void skips() throws SQLException {
    skipped("a tiny table", "SELECT * FROM source LIMIT 100", "TABLE_TOO_SMALL");
    skipped("an unqueried table", "SELECT * FROM source", "TOO_FEW_QUERIES");
  }

  private void skipped(String label, String rows, String code) throws SQLException {
    bench.create("tracking", "", bench.workload().target(4), rows);
    long reasons =
        bench.rows(KeyCases.MAINTAIN).stream()
            .filter(row -> row.contains("AUTO_CLUSTERING_COLUMN_SELECTION") && row.contains(code))
            .count();
    card.atLeast(label + ", skips for " + code, (double) reasons, 1);
  }

  /** A selective query on one table, while the background loop clusters another. */
  void latency() throws Exception {
    bench.create(
        "lookups",
        "CLUSTER BY (player)",
        bench.workload().target(4),
        "SELECT * FROM source WHERE match_date < DATE '2026-02-01'");
    bench.run("ALTER TABLE lookups DISABLE PREDICTIVE OPTIMIZATION");
    bench.run("OPTIMIZE lookups");
    bench.run("DROP TABLE IF EXISTS tracking");
    TrackingQueries queries = new TrackingQueries();
    Supplier<String> query =
        () -> queries.byPlayerAndDate(31).replace("FROM tracking", "FROM lookups");
    List<Timed> idle = new ArrayList<>();
    for (int i = 0; i < 2 * IDLE_QUERIES; i++) {
      idle.add(timed(query.get()));
    }
    bench.create(
        "tracking", TrackingWorkload.KEYS, bench.workload().target(4), "SELECT * FROM source");
    String action =
        """
        SELECT unix_millis(start_time), unix_millis(end_time) FROM system.storage.predictive_optimization_operations_history
        WHERE table_name = 'tracking' AND operation_type = 'CLUSTERING' AND operation_status = 'SUCCESSFUL' AND start_time >= TIMESTAMP '%s'"""
            .formatted(Instant.now());
    List<Timed> later = new ArrayList<>();
    Instant giveUp = Instant.now().plus(Duration.ofMinutes(15));
    while (bench.rows(action).isEmpty()) {
      assertThat(Instant.now()).as("the end of the background clustering").isBefore(giveUp);
      for (int i = 0; i < 50; i++) {
        later.add(timed(query.get()));
      }
    }
    long[] span =
        Stream.of(bench.rows(action).get(0).split("\\|")).mapToLong(Long::parseLong).toArray();
    List<Timed> during =
        later.stream().filter(each -> each.start() >= span[0] && each.start() < span[1]).toList();
    double idleP95 = p95(idle.subList(IDLE_QUERIES, idle.size()));
    card.note("the background clustering, ms", (double) (span[1] - span[0]));
    card.note("queries during it", during.size());
    card.note("p95 when idle, ms", idleP95);
    card.atMost("p95 during maintenance, ms", p95(during), 2 * idleP95);
  }

  private record Timed(long start, double millis) {}

  /** Then pauses for as long as the query took, as a client that does something with its rows. */
  private Timed timed(String query) throws SQLException, InterruptedException {
    long start = System.currentTimeMillis();
    long before = System.nanoTime();
    bench.rows(query);
    long nanos = System.nanoTime() - before;
    TimeUnit.NANOSECONDS.sleep(nanos);
    return new Timed(start, nanos / 1e6);
  }

  private static double p95(List<Timed> runs) {
    return runs.stream()
        .mapToDouble(Timed::millis)
        .sorted()
        .skip((long) (runs.size() * 0.95))
        .findFirst()
        .orElseThrow();
  }
}
